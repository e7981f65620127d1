import wave

import numpy as np
import pytest

import speech2title
from speech2title import InputError, ModelError, Options, Speech2TitleError, Story
from speech2title.samples import prepare_samples
from tests.support.commands import BRIDGE, GREETING, recorded, resembles, spoken, write_corpus

pytestmark = pytest.mark.usefixtures("workplace")
TINY = Options(whisper="tiny", method="lead")


@pytest.fixture(autouse=True)
def prints_nothing(capfd):
    yield
    assert capfd.readouterr() == ("", "")


def test_the_promised_names_stay():
    assert set(speech2title.__all__) == {
        *("title_file", "title_audio", "title_text", "train", "evaluate"),
        "title_rows",
        *("Options", "Result", "Story", "Speech2TitleError", "InputError", "ModelError"),
        "search_catalogue",
    }


def test_a_string_gives_a_story():
    story = speech2title.title_text(BRIDGE, options=TINY)
    assert (story.title, story.start) == ("云溪市第一座跨江大桥今天正式通车", None)
    assert Story.from_dict(story.to_dict()) == story


def test_a_file_gives_its_stories_and_its_other_speech():
    result = speech2title.title_file(recorded("news.wav"), options=TINY)
    assert len(result.stories) == 3
    assert [sentence.text for sentence in result.other_speech] == [GREETING]


def test_a_bad_row_does_not_cost_the_table(workplace):
    (workplace / "t.csv").write_text(f"text,audio\n{BRIDGE},\n,lost.wav\n", "utf-8")
    result = speech2title.title_file("t.csv", options=TINY)
    assert len(result.stories) == 1 and "line 3" in result.warnings[0]


def test_an_array_of_stereo_integers_is_heard():
    with wave.open(str(spoken("b.wav", 4, 14))) as file:
        samples, rate = np.frombuffer(file.readframes(10**7), "<i2"), file.getframerate()
    stereo = np.stack([samples.repeat(3)] * 2, axis=1)
    result = speech2title.title_audio(stereo, sample_rate=3 * rate, options=TINY)
    assert resembles(result.stories[0].text, BRIDGE)
    assert result.duration == pytest.approx(10, abs=0.1)


def test_samples_are_scaled_and_opposed_channels_do_not_cancel():
    tone = np.array([0.5, -0.5] * 8)
    for form in (tone, (tone * 32768).astype("i2"), (tone * 128 + 128).astype("u1"), [tone, -tone]):
        assert prepare_samples(form, 16_000).tolist() == tone.tolist()


def test_a_changed_glossary_is_noticed(workplace):
    options = Options(method="lead", glossary=workplace / "g.txt")
    for name in ("云西市", "芸溪市\n"):
        options.glossary.write_text(name, "utf-8")
        assert speech2title.title_text(BRIDGE, options=options).title.startswith(name.strip())


def test_training_and_evaluating():
    model = speech2title.train(write_corpus("corpus.csv"), out="model", jobs=1)
    assert (model.stories, set(model.topics)) == (24, {"交通", "农业", "体育"})
    found = speech2title.evaluate("corpus.csv", options=Options(model=model.folder, method="knn"))
    assert found.scores[0].f1 > 0.9 and "training set" in found.warnings[0]


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: speech2title.title_file("lost.wav"), InputError),
        (lambda: speech2title.title_file("."), InputError),
        (lambda: speech2title.title_text("。"), InputError),
        (lambda: speech2title.title_text(float("nan")), Speech2TitleError),
        (lambda: speech2title.title_audio([np.nan], sample_rate=16_000), InputError),
        (lambda: speech2title.title_audio([0.0], sample_rate=16), Speech2TitleError),
        (lambda: speech2title.title_text(BRIDGE, options=Options(model="lost")), ModelError),
        (lambda: speech2title.train("lost.csv", out="model"), InputError),
        (lambda: speech2title.train(write_corpus("few.csv", 2), out="model"), ModelError),
        (lambda: speech2title.train(["a.csv"], out="model"), Speech2TitleError),
        (lambda: speech2title.evaluate(), Speech2TitleError),
        (lambda: Options(method="best"), Speech2TitleError),
    ],
)
def test_mistakes_raise_our_own_errors(call, error):
    with pytest.raises(error):
        call()
