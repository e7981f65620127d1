import numpy as np

from lm.arpa import arpa_lines
from lm.counting import END, MARKERS
from lm.estimation import Pruning, estimate


def arpa_text(sentences, pruning=None):
    """An ARPA model of word lists, each taken as a story."""
    words = [*MARKERS, *sorted({word for sentence in sentences for word in sentence})]
    numbers = {word: number for number, word in enumerate(words)}
    ids = np.array([n for sentence in sentences for n in [*map(numbers.get, sentence), END]])
    stories = np.repeat(np.arange(len(sentences)), [len(sentence) + 1 for sentence in sentences])
    return "".join(arpa_lines(estimate(ids, stories, len(words), pruning or Pruning()), words))
