import pytest

import asr
from asr.transcript import FOREIGN
from speech2title.recognition_warnings import GARBLED, with_recognition_warnings
from speech2title.records import Result, Sentence, Story

TEXTS = ("云溪市跨江大桥今天通车，总投资20亿元。", "两岸居民过江的时间将缩短到十分钟。")
TITLE = "云溪市跨江大桥通车 投资20亿元"


def judged(unsure="", texts=TEXTS, problems=(), glossary=(), rival="另"):
    """Each sentence lasts ten seconds. Whisper is unsure of these characters in the first two."""
    heard = [
        asr.Sentence(
            10 * number,
            10 * number + 10,
            text,
            letters=tuple(
                asr.Letter(0.3, ((rival, 0.6),)) if c in unsure and number < 2 else asr.Letter()
                for c in filter(str.isalnum, text)
            ),
        )
        for number, text in enumerate(texts)
    ]
    story = Story(
        source="a",
        id="a#1",
        start=0,
        end=heard[-1].end,
        title=TITLE,
        method="headline",
        confidence=0.5,
        text="".join(texts),
        sentences=tuple(Sentence(s.start, s.end, s.text) for s in heard),
    )
    transcript = asr.Transcript(tuple(heard), problems, story.end, "zh")
    result = Result(source="a", stories=(story,))
    return with_recognition_warnings(result, transcript, glossary).stories[0]


@pytest.mark.parametrize("unsure", ["", "通"])
def test_clear_speech_keeps_its_confidence(unsure):
    assert (judged(unsure).warnings, judged(unsure).confidence) == ((), 0.5)


def test_garbled_speech_has_its_times_and_counts_most_in_the_title():
    beside, within = judged("两岸居民过的时间将缩短"), judged("大桥今天通车总投资")
    assert beside.warnings == (f"0:10-0:20: {GARBLED}",)
    assert within.warnings == (f"0:00-0:10: {GARBLED}",)
    assert within.confidence < beside.confidence < 0.5


def test_another_language_lowers_confidence_with_one_warning():
    story = judged("两岸居民过的时间将缩短", problems=(asr.Problem(10, 20, FOREIGN.format("en")),))
    assert story.warnings == (f"0:10-0:20: {FOREIGN.format('en')}",)
    assert story.confidence < 0.5


@pytest.mark.parametrize(("unsure", "word"), [("溪", "云溪市"), ("2", "20亿")])
def test_a_doubtful_name_or_number_in_the_title_is_named(unsure, word):
    story = judged(unsure)
    assert story.warnings == (f"the title's {word} may be misheard; listen to check",)
    assert story.confidence == 0.4


def test_a_name_is_not_doubted_if_it_is_listed_or_heard_clearly_or_only_its_script_is_unsure():
    assert judged("溪", glossary=["云溪市"]).warnings == ()
    assert judged("溪", texts=(*TEXTS, "云溪市还将再建一座。")).warnings == ()
    assert judged("云", rival="雲").warnings == ()
