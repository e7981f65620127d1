"""Google's Chinese BERT, frozen: a state for each character, for the heads to share."""

from lm.bert.states import Bert
from lm.bert.weights import bert_at_hand, fetch_bert

__all__ = ["Bert", "bert_at_hand", "fetch_bert"]
