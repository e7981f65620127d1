"""Where the title methods' heads are."""

from pathlib import Path

from pretrained.heads import Heads

HEADS = Heads(Path(__file__).with_name("heads"))
