"""BERT's states for each clause of a programme."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from lm.bert import Bert

_WINDOW = 300
_MARGIN = 20


def clause_states(spoken: Sequence[str], bert: "Bert") -> np.ndarray:
    """For each clause: the mean of its characters' states, and the state of the gap before it.

    Every gap is shown to BERT as a comma, so that no way of punctuating is favoured.
    """
    text = "".join(f",{clause}" for clause in spoken)
    sizes = np.array([len(clause) + 1 for clause in spoken])
    clause_of = np.repeat(np.arange(len(spoken)), sizes)
    is_gap = np.diff(clause_of, prepend=-1) > 0
    pooled = None
    for start in range(0, len(text), _WINDOW):
        first, stop = max(start - _MARGIN, 0), start + _WINDOW
        states = bert.states(text[first : stop + _MARGIN])[start - first :][:_WINDOW]
        if pooled is None:
            pooled = np.zeros((len(spoken), 2, states.shape[1]), np.float32)
        clauses, runs = np.unique(clause_of[start:stop], return_index=True)
        pooled[clauses, 0] += np.add.reduceat(states, runs) / sizes[clauses, None]
        pooled[clause_of[start:stop][is_gap[start:stop]], 1] = states[is_gap[start:stop]]
    assert pooled is not None
    return pooled
