"""Invented news for the splitter's tests: any number of stories, each on a subject of its own."""

import random

from textproc.segments import Cue

OPENINGS = ("记者今天从{0}了解到，{1}{2}", "日前，{0}发布消息，{1}{2}")
MIDDLES = ("其中，{1}和{2}都在{0}", "与此同时，{0}的{2}有了{1}", "{0}表示，{2}离不开{1}")
ENGLISH_OPENINGS = ("Officials in {0} said today that {1} {2}",)
ENGLISH_MIDDLES = ("It added that {1} and {2} are in {0}", "Meanwhile the {2} of {0} had {1}")


def invented_stories(count, seed=0, sentences=(2, 5), language="zh", openings=None):
    """Each story is a list of sentences."""
    rng = random.Random(seed)
    chinese = language == "zh"
    openings = openings or (OPENINGS if chinese else ENGLISH_OPENINGS)
    middles, stop = (MIDDLES, "。") if chinese else (ENGLISH_MIDDLES, ".")

    def word():
        if chinese:
            return "".join(chr(0x5400 + rng.randrange(1500)) for _ in range(4))
        return " ".join("".join(rng.choices("bdklmaeiou", k=6)) for _ in range(2))

    stories = []
    for _ in range(count):
        words = [word() for _ in range(4)]
        frames = [rng.choice(openings), *rng.choices(middles, k=rng.randint(*sentences) - 1)]
        stories.append([frame.format(*rng.sample(words, 3)) + stop for frame in frames])
    return stories


def flatten(stories):
    return [sentence for story in stories for sentence in story]


def story_starts(stories):
    return [len(flatten(stories[:number])) for number in range(len(stories))]


def timed(pauses, **cues):
    """A cue for each pause, with the values of any other cues."""
    return [
        Cue(pause, **{name: values[index] for name, values in cues.items()})
        for index, pause in enumerate(pauses)
    ]


def split(splitter, lines, cues=None, bert=None):
    return splitter.split(splitter.read(lines, bert), cues)


def gap_starts(splitter, lines):
    """Where the part that `train` fits would start stories."""
    return [0, *(gap + 1 for gap, odds in enumerate(splitter.gap_log_odds(lines)) if odds > 0)]
