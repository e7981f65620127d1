"""Where the heads that read a text are kept. `recipes/` rebuilds them."""

from pathlib import Path

from pretrained.heads import Heads

HEADS = Heads(Path(__file__).with_name("heads"))
