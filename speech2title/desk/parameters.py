"""What a request may say. Anything else is refused before it reaches the catalogue."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, StringConstraints, TypeAdapter

from speech2title.catalogue import requests
from speech2title.desk.lists import PAGE_ROWS
from speech2title.search.aliases import Aliases
from speech2title.search.conditions import Search, narrowed
from speech2title.search.counting import CountBy
from speech2title.search.finding import Column, Sorting
from speech2title.search.query import DATE, STATUSES, parse

LARGEST_BODY_BYTES = 2 * 1024 * 1024
REQUESTS_A_CHANGE = 100

_Date = Annotated[str, StringConstraints(pattern=f"^({DATE})?$")]
_Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]
_Page = Annotated[int, Field(ge=1, le=10_000_000)]
_ACTIONS: dict[str, TypeAdapter[Any]] = {
    "accept": TypeAdapter(requests.Accept),
    "correct": TypeAdapter(requests.Correct),
    "date_recording": TypeAdapter(requests.DateRecording),
    "mend": TypeAdapter(requests.Mend),
    "split": TypeAdapter(requests.Split),
    "merge": TypeAdapter(requests.Merge),
    "move_boundary": TypeAdapter(requests.MoveBoundary),
    "set_kind": TypeAdapter(requests.SetKind),
}


class StoriesQuery(BaseModel):
    q: str = ""
    only: Literal["", "titles"] = ""
    folder: str = ""
    recording: str = ""
    topic: str = ""
    subject: str = ""
    name: str = Field("", max_length=100)
    by: CountBy = "month"
    status: str = Field("", pattern=f"^({'|'.join(STATUSES)})?$")
    since: _Date = Field("", alias="from")
    until: _Date = Field("", alias="to")
    sort: Column = "source"
    order: Literal["up", "down"] = "up"
    page: _Page = 1
    rows: int = Field(PAGE_ROWS, ge=0, le=PAGE_ROWS)

    def search(self, aliases: Aliases) -> Search:
        fields = self.model_dump(include={"topic", "status", "subject"})
        query = narrowed(parse(self.q), name=self.name.strip(), **fields)
        bounds = (self.folder, self.since, self.until, self.recording)
        return Search(query, aliases, bool(self.only), *bounds)

    def ordering(self) -> Sorting:
        return Sorting(self.sort, self.order == "down")


class DownloadQuery(BaseModel):
    format: Literal["csv", "xlsx", "jsonl"] = "csv"


class RecordingsQuery(BaseModel):
    state: Literal["", "ok", "silent", "offline", "failed"] = ""
    page: _Page = 1


class RecordingQuery(BaseModel):
    source: str
    id: str = ""
    start: float = Field(0, ge=0, le=1e7)


class NameQuery(BaseModel):
    heard: _Name
    name: _Name
    source: str = ""


class SentRequest(BaseModel, extra="allow"):
    action: str = Field(pattern=f"^({'|'.join(_ACTIONS)})$")
    source: str
    digest: str | None = None

    def to_request(self, source: str) -> requests.Request:
        return _ACTIONS[self.action].validate_python(self.model_dump() | {"source": source})


class Change(BaseModel, extra="forbid"):
    catalogue: str
    """The key of the catalogue that the sender saw. Another may since have taken the port."""
    change: str
    """The sender's own name for it, by which a change that is sent twice is made once."""
    requests: list[SentRequest] = Field([], max_length=REQUESTS_A_CHANGE)
    undo: str | None = None
    glossary: _Name | None = None
