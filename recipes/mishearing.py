"""Gives a written story, and its titles with it, a recogniser's faults."""

import random
import re
import warnings
from dataclasses import dataclass

from recipes.sources import CorpusStory
from textproc.script import to_simplified
from titling.model.training.noise import homophones

_SILENT_MARKS = re.compile('[“”‘’「」『』《》（）()【】"]')
_MARKS = re.compile(r"[，、；：。！？\n]+|(?<![0-9]),")
_HEARD_SHARE, _UNPUNCTUATED_SHARE = 0.14, 0.07
_LOST_MARK, _OTHER_MARK, _MISHEARD = 0.15, 0.15, 0.02


@dataclass(frozen=True)
class Mishearing:
    """One story's faults. A misheard character is misheard throughout, as a name is."""

    seed: str
    punctuation: str = "written"  # or "heard", "spaces" or "none"
    numbers_in_words: bool = False

    @classmethod
    def drawn(cls, story: CorpusStory) -> "Mishearing":
        seed, chance = story.id, random.Random(story.id)
        draw = chance.random() / story.times_as_misheard
        if draw > _HEARD_SHARE + _UNPUNCTUATED_SHARE:
            return cls(seed)
        punctuation = "heard" if draw < _HEARD_SHARE else chance.choice(["none", "none", "spaces"])
        return cls(seed, punctuation, numbers_in_words=chance.random() < 0.3)

    def in_words(self, text: str) -> str:
        """With the faults that a title shares with its story."""
        if self.punctuation == "written":
            return text
        if self.numbers_in_words:
            import cn2an

            with warnings.catch_warnings(action="ignore"):
                text = cn2an.transform(text, "an2cn")
        return "".join(map(self._as_heard, _SILENT_MARKS.sub("", to_simplified(text))))

    def in_story(self, text: str) -> str:
        if self.punctuation == "written":
            return text
        chance = random.Random(f"{self.seed} marks")

        def heard(marks: re.Match[str]) -> str:
            if self.punctuation != "heard":
                return " " * (self.punctuation == "spaces")
            draw, is_stop = chance.random(), marks[0][0] in "。！？\n"
            if draw < _LOST_MARK * (not is_stop):
                return ""
            return "。" if is_stop != (draw > 1 - _OTHER_MARK) else "，"

        return _MARKS.sub(heard, self.in_words(text))

    def _as_heard(self, character: str) -> str:
        chance = random.Random(self.seed + character)
        is_misheard = chance.random() < _MISHEARD
        return chance.choice(homophones().get(character, character)) if is_misheard else character
