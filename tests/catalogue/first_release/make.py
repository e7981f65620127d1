"""Make release-1.0.0.zip: a small archive, and the catalogue that release 1.0.0 makes of it.

python tests/catalogue/first_release/make.py CHECKOUT_OF_1.0.0
"""

import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import av

RECORDING = "早间/2025-03-04.opus"
TABLE = """id,text,索书号
1,青禾县今年水稻喜获丰收，总产量达到五十万吨。农民收入比去年增长百分之八。,A-1
2,星海队昨晚夺得全国青年足球联赛冠军。这是球队成立以来第一次赢得冠军。,A-2
"""


def encode(example: Path, target: Path) -> None:
    target.parent.mkdir(parents=True)
    with av.open(str(example)) as source, av.open(str(target), "w") as out:
        stream = out.add_stream("libopus", rate=16_000, layout="mono", bit_rate=16_000)
        for frame in source.decode(audio=0):
            out.mux(stream.encode(frame))
        out.mux(stream.encode())


def edited_copy(name: str, changes: dict[int, dict[str, str]]) -> str:
    with Path("catalogue/catalogue.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row | changes.get(number, {}) for number, row in enumerate(csv.DictReader(file))]
    with Path(name).open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return name


def page_file(name: str, number: int, title: str) -> None:
    """The line that the release's page saves, in its edits.js."""
    story = json.loads(Path("catalogue/catalogue.jsonl").read_text("utf-8").splitlines()[number])
    place = {key: story[key] for key in ("source", "id", "start", "end")}
    line = {"version": 1, **place, "title": title, "made": "2025-03-05T02:00:00.000Z"}
    Path(name).write_text(json.dumps(line, ensure_ascii=False) + "\n", "utf-8")


def make(release: Path) -> None:
    def run(*arguments: str) -> None:
        environment = os.environ | {"PYTHONPATH": str(release), "SPEECH2TITLE_CACHE": "cache"}
        command = [sys.executable, str(release / "pipeline.py"), *arguments]
        subprocess.run(command, env=environment, check=True)

    encode(release / "examples/news.wav", Path("archive", RECORDING))
    Path("archive/stories.csv").write_text(TABLE, "utf-8")
    run("archive", "archive/stories.csv", "--out", "catalogue", "--whisper", "tiny")
    changes = {0: {"title": "青禾水稻丰收"}, 2: {"title": "云溪跨江大桥通车", "topic": "交通"}}
    run("correct", "catalogue", edited_copy("taken.csv", changes))
    edited_copy("waiting.csv", {1: {"topic": "足球"}})
    page_file("page.jsonl", -1, "页面上改的标题")
    shutil.rmtree("cache")


if __name__ == "__main__":
    checkout, packed = Path(sys.argv[1]).resolve(), Path(__file__).resolve().parent
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        make(checkout)
        with zipfile.ZipFile(packed / "release-1.0.0.zip", "w", zipfile.ZIP_DEFLATED) as fixture:
            for path in sorted(filter(Path.is_file, Path().rglob("*"))):
                fixture.write(path)
        os.chdir(packed)
