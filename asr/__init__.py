"""Audio in, timed sentences out. Importing this package loads no audio or speech library."""

from asr.errors import AsrError, AudioError
from asr.recogniser import Recogniser
from asr.settings import DEVICES, ENGINES, Choice, Job, Settings
from asr.sound.media import MEDIA_SUFFIXES, Recording, probe
from asr.transcript import Letter, Problem, Sentence, Transcript
from asr.whisper.weights import fetch_weights
from pretrained import WeightsError

__all__ = [
    "DEVICES",
    "ENGINES",
    "MEDIA_SUFFIXES",
    "AsrError",
    "AudioError",
    "Choice",
    "Job",
    "Letter",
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
