"""The settings behind a score, short enough to quote beside it."""

from pathlib import Path

from speech2title.evaluation.statistics import RESAMPLES, SEED
from speech2title.pipeline import Pipeline
from speech2title.storage import file_digest
from speech2title.version import __version__
from titling.head_files import HEADS

_HASH_LENGTH = 10


def signature(pipeline: Pipeline, spoken: bool) -> str:
    """Scores with the same signature, on the same corpus, can be compared."""
    options, model = pipeline.options, pipeline.builder.model
    parts: dict[str, object] = {
        "version": __version__,
        "model": model.fingerprint[:_HASH_LENGTH],
        "language": model.language,
        "bert": pipeline.builder.bert_folder and HEADS.fingerprint()[:_HASH_LENGTH],
        "llm": options.llm_model,
        "segmenter": model.description.get("segmenter"),
        "phrases": model.description.get("key_phrases"),
        "topics": options.topic_models,
        "published": options.as_published,
        "variants": "+".join(sorted(options.variants)) or None,
        "max-length": options.max_length,
        "script": None if options.script == "auto" else options.script,
        "glossary": options.glossary and file_digest(Path(options.glossary))[:_HASH_LENGTH],
    }
    if spoken:
        parts |= {
            "whisper": Path(options.whisper).name,
            "engine": options.engine,
            "speech": options.language or model.language,
            "repair": options.repair,
            "stories": options.stories,
        }
    parts |= {"resamples": RESAMPLES, "seed": SEED}
    return "|".join(f"{name}:{_word(value)}" for name, value in parts.items() if value is not None)


def _word(value: object) -> object:
    return ("yes" if value else "no") if isinstance(value, bool) else value
