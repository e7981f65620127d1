"""Audio in, timed sentences out. Importing this package loads no audio or speech library."""

from asr.errors import AsrError, AudioError
from asr.media import MEDIA_SUFFIXES, probe
from asr.recogniser import Recogniser
from asr.records import DEVICES, ENGINES, Job, Problem, Recording, Sentence, Settings, Transcript
from asr.weights import fetch_weights
from pretrained import WeightsError

__all__ = [
    "DEVICES",
    "ENGINES",
    "MEDIA_SUFFIXES",
    "AsrError",
    "AudioError",
    "Job",
    "Problem",
    "Recogniser",
    "Recording",
    "Sentence",
    "Settings",
    "Transcript",
    "WeightsError",
    "fetch_weights",
    "probe",
]
