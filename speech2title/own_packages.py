"""Our packages have short names, so a user's own asr.py or lm.py can be imported in their place."""

from importlib.util import find_spec
from pathlib import Path

_BESIDE_THIS_ONE = ("pretrained", "asr", "lm", "textproc", "titling")


def _check() -> None:
    for name in _BESIDE_THIS_ONE:
        spec, ours = find_spec(name), Path(__file__).parents[1] / name / "__init__.py"
        if spec and spec.origin and ours.exists() and not ours.samefile(spec.origin):
            raise ImportError(
                f"{spec.origin} hides speech2title's own package {name!r}; rename or move it"
            )


_check()
