"""`trim` for English: the first sentence, up to the end that should score best.

Keeping its start keeps its subject, speaker and tense, with no need to parse it.
"""

import re
from collections.abc import Iterator

from textproc.language import ENGLISH_STOP_WORDS
from textproc.sentences import split_sentences
from titling.alternatives import distinct
from titling.story import AnalysedStory
from titling.title import Title

_OPENS_AN_EXTRA = frozenset(
    "in on at for from by with after before during since and or but".split()
)
_DROPPED = re.compile(
    r"^(?:The|An?) |(?<= )(?:the|an?|also) "
    r"|(?<! and)(?<! &) (?:Inc|Corp|Co|Ltd|Plc|PLC)\b(?![-.]\w)\.?"
)
_SAYING = frozenset("said says say told added stated".split())
_VERB = re.compile(
    "is|are|was|were|has|have|had|will|would|may|might|could|can|should|must|rose|fell|won|lost|"
    r"sold|bought|cut|set|met|made|took|gave|[a-z]+ed|plans?|expects?"
)
# What follows a negation can be its whole point, and so can a condition.
_NEGATION = re.compile(r"not|no|never|neither|nor|cannot|(?:den[yi]|refus|reject|fail)\w*|\w+n't")
_CONDITION = re.compile("if|unless|whether|provided")
_SPEAKER_LAST = re.compile(rf",\s([^,]+\s(?:{'|'.join(sorted(_SAYING))}))\b[^,]*$")
_LONGEST_LIST = 7  # words
_UNSEEN_RATE = 0.3  # a word that the model never met is most often a name
_EARLY_WORDS = 8  # a word this far into the sentence has half the weight of the first


def _bare(word: str) -> str:
    return re.sub(r"^\W+|\W+$", "", word)


def _ends(words: list[str]) -> Iterator[int]:
    """How many words make a whole statement."""
    bare = [_bare(word) for word in words]
    said = next((place for place, word in enumerate(bare) if word in _SAYING), -1)
    verb = next((p for p in range(said + 1, len(bare)) if _VERB.fullmatch(bare[p])), len(bare))
    if not any(_CONDITION.fullmatch(word.lower()) for word in bare):
        for end in range(verb + 2, len(words)):
            last, has_mark = bare[end - 1], words[end - 1][-1] in ",;"
            is_in_list = not {"and", "or"}.isdisjoint(bare[end + 1 : end + _LONGEST_LIST])
            may_stop = not is_in_list if has_mark else bare[end] in _OPENS_AN_EXTRA
            is_negated = any(map(_NEGATION.fullmatch, bare[:end])) and not has_mark
            is_open = last in ENGLISH_STOP_WORDS or _VERB.fullmatch(last)
            if may_stop and not (is_negated or is_open):
                yield end
    yield len(words)


def _written(words: list[str], speaker: str) -> str:
    whole = " ".join(words).rstrip(",;.") + (f", {speaker}" if speaker else "")
    text = _DROPPED.sub("", whole)
    return text[:1].upper() + text[1:]


def _expected_f1(text: str, story: AnalysedStory) -> float:
    rates = story.by_term(story.title_rates + _UNSEEN_RATE * (story.numbers < 0))
    rate_of = {word: rate for term, rate in rates.items() for word in term.split(" ")}
    words = [w for w in dict.fromkeys(re.findall(r"\w+", text.lower())) if w in rate_of]
    shared = sum(2 * rate_of[w] / (1 + place / _EARLY_WORDS) for place, w in enumerate(words))
    return min(2 * shared / (len(words) + story.model.title_terms_wanted), 1.0)


def title(story: AnalysedStory) -> Title:
    sentence = " ".join(split_sentences(story.body)[0].split())
    speaker = _SPEAKER_LAST.search(sentence)
    words = sentence[: speaker.start() if speaker else None].split()
    texts = [_written(words[:end], speaker[1] if speaker else "") for end in _ends(words)]
    longest = story.settings.max_length or len(sentence)
    scores = {text: _expected_f1(text, story) for text in texts if len(text) <= longest}
    best, *others = distinct(sorted(scores, key=lambda text: -scores[text])) or texts[:1]
    return Title(best, round(scores.get(best, 0), 2), tuple(others))
