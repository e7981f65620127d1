import json
from dataclasses import replace

import pytest

import asr
from speech2title.cache import TranscriptCache
from speech2title.storage import short_hash

DIGEST = "ab" * 32


@pytest.mark.parametrize(
    "change", [{"device": "cuda"}, {"choice": asr.Choice(track=2)}, {"choice": asr.Choice(None, 1)}]
)
def test_other_settings_do_not_share_a_transcript(tmp_path, change):
    usual = TranscriptCache([tmp_path], asr.Settings())
    usual.store(DIGEST, transcript := asr.Transcript((), (), 1, "zh"))
    assert usual.load(DIGEST) == transcript
    assert TranscriptCache([tmp_path], replace(asr.Settings(), **change)).load(DIGEST) is None


def test_a_transcript_of_release_1_is_used_unless_another_sound_is_asked_for(tmp_path):
    sentence = {"start": 0, "end": 2, "text": "大桥通车。"}
    stored = {
        "version": 1,
        "sentences": [sentence],
        "problems": [],
        "duration": 2,
        "language": "zh",
    }
    (tmp_path / "ab").mkdir()
    name = f"{DIGEST}-{short_hash('small', 'fast', 'zh')[:12]}.json"
    (tmp_path / "ab" / name).write_text(json.dumps(stored))
    found = TranscriptCache([tmp_path], asr.Settings()).load(DIGEST)
    assert found.sentences == (asr.Sentence(**sentence),)
    assert TranscriptCache([tmp_path], asr.Settings(choice=asr.Choice(2))).load(DIGEST) is None
