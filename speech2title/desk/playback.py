"""Serve a recording. It is asked for by its name in the catalogue, never by a path."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response, StreamingResponse

from asr import AudioError
from speech2title.catalogue.operations import Operations
from speech2title.catalogue.results import heard_sound
from speech2title.catalogue.view import ListedRecording
from speech2title.desk.parameters import RecordingQuery
from speech2title.errors import InputError
from speech2title.inputs.kinds import Kind, kind_of
from speech2title.media.formats import read_format
from speech2title.media.locating import Locator
from speech2title.search.index import Index

_RANGE = re.compile(r"bytes=([0-9]{0,15})-([0-9]{0,15})")


class Playback:
    def __init__(self, folder: Path, operations: Operations, index: Index) -> None:
        self._folder = folder
        self._operations = operations
        self._index = index

    def sources(self, recording: ListedRecording) -> dict[str, Any]:
        """The sources for a player to try in turn, or why there are none."""
        if not _has_sound(recording):
            return {"sources": [], "problem": None}
        try:
            heard = heard_sound(self._folder, recording.source)
            found = read_format(self._path(recording), recording.duration or 0, heard)
        except (AudioError, InputError) as error:
            return {"sources": [], "problem": str(error)}
        query = urlencode({"source": recording.source})
        sources: list[dict[str, Any]] = []
        if found.media_type:
            sources.append({"url": f"/media/original?{query}", "picture": found.has_picture})
        if found.has_picture:
            video = {"picture": True, "converted": True, "fromTime": True}
            sources.append({"url": f"/media/video?{query}"} | video)
        sources.append({"url": f"/media/sound?{query}", "picture": False, "converted": True})
        return {"sources": sources, "waveform": f"/media/waveform?{query}", "problem": None}

    def respond(self, request: Request) -> Response:
        from speech2title.media import sound, video, waveform

        query = RecordingQuery.model_validate(dict(request.query_params))
        recording = self._operations.recording(query.source)
        if recording is None or not _has_sound(recording):
            raise HTTPException(404, f"{query.source}: is no recording of this catalogue")
        path, duration = self._path(recording), recording.duration or 0
        heard = heard_sound(self._folder, recording.source)
        found = read_format(path, duration, heard)
        match request.path_params["form"]:
            case "original" if found.media_type:
                return FileResponse(path, media_type=found.media_type)
            case "video" if found.has_picture:
                stream = video.webm_bytes(path, query.start, found.has_true_clock, heard)
                return StreamingResponse(stream, media_type="video/webm")
            case "sound":
                size = sound.wav_size(duration)
                wanted, status, headers = _part(request.headers.get("range", ""), size)
                stream = sound.wav_bytes(path, size, wanted, found.has_true_clock, heard)
                return StreamingResponse(stream, status, headers, "audio/wav")
            case "waveform":
                key = f"{recording.digest} {heard}"
                levels = self._index.waveform(key, lambda: waveform.waveform(path, duration, heard))
                return Response(levels, media_type="application/octet-stream")
        raise HTTPException(404, f"{query.source}: can't be had in that form")

    def _path(self, recording: ListedRecording) -> Path:
        return Locator(self._folder).locate(Path(recording.path), recording.digest)


def _has_sound(recording: ListedRecording) -> bool:
    return recording.state != "failed" and kind_of(Path(recording.source)) is Kind.RECORDING


def _part(header: str, size: int) -> tuple[range, int, dict[str, str]]:
    """The bytes to send, with their status and headers. HTTP lets any other Range be ignored."""
    asked = _RANGE.fullmatch(header)
    headers = {"Accept-Ranges": "bytes", "Content-Length": str(size)}
    if not asked or not any(asked.groups()):
        return range(size), 200, headers
    if asked[1]:
        wanted = range(int(asked[1]), min(size, int(asked[2] or size) + 1))
    else:
        wanted = range(max(0, size - int(asked[2])), size)
    if not wanted:
        raise HTTPException(416, "no such bytes", {"Content-Range": f"bytes */{size}"})
    part = f"bytes {wanted.start}-{wanted.stop - 1}/{size}"
    return wanted, 206, headers | {"Content-Length": str(len(wanted)), "Content-Range": part}
