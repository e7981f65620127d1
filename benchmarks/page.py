"""How fast the catalogue page opens and searches, in Chromium, from disk.

    python benchmarks/page.py DATA [--stories N]

The stories are those of corpus/train/cctv, repeated as needed, twenty to a recording.
"""

import argparse
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from speech2title.page.writer import PageWriter
from speech2title.readers.corpus import Row, read_corpus
from speech2title.records import Result, Sentence, Story
from tests.support.browser import running_browser
from textproc.sentences import split_sentences

STORIES_A_RECORDING = 20
QUERIES = ("经济", "國務院 會議", "无此标题的词语")
# From the keystroke to the frame that shows its result.
SEARCH = """async (query) => {
  const started = performance.now();
  const box = document.getElementById("query");
  box.value = query;
  box.dispatchEvent(new Event("input"));
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return (performance.now() - started) / 1000;
}"""


def story(row: Row, source: str, number: int) -> Story:
    start, end = 90.0 * number, 90.0 * number + 85
    return Story(
        source=source,
        id=f"{source}#{number + 1}",
        start=start,
        end=end,
        date=row.date,
        title=row.title or "",
        method="headline",
        confidence=0.5,
        topic="时政",
        text=row.text,
        sentences=tuple(Sentence(start, end, text) for text in split_sentences(row.text)),
    )


def write_page(data: Path, stories: int, folder: Path) -> None:
    rows = cycle(read_corpus(data / "corpus" / "train" / "cctv.jsonl.xz"))
    page = PageWriter(folder)
    for number in range(stories // STORIES_A_RECORDING):
        source = f"{number // 30:03}/{number}.mp3"
        told = enumerate(islice(rows, STORIES_A_RECORDING))
        parts = tuple(story(row, source, place) for place, row in told)
        page.add(Result(source=source, duration=1800, stories=parts), folder / source)
    page.finish()


def measure(page: Any, folder: Path) -> None:
    idle = "#list[aria-busy=false]"
    started = time.monotonic()
    page.goto((folder / "index.html").as_uri())
    page.wait_for_selector("#rows tr")
    print(f"First rows: {time.monotonic() - started:.2f} s")
    page.wait_for_selector(idle)
    print(f"All titles loaded: {time.monotonic() - started:.2f} s ({page.inner_text('#count')})")
    page.uncheck("#transcripts")
    for query in QUERIES:
        seconds = page.evaluate(SEARCH, query)
        print(f"Titles with {query}: {seconds:.2f} s ({page.inner_text('#count')})")
    page.check("#transcripts")
    started = time.monotonic()
    page.evaluate(SEARCH, QUERIES[1])
    page.wait_for_selector(idle, timeout=0)
    print(f"Every transcript: {time.monotonic() - started:.1f} s ({page.inner_text('#count')})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--stories", type=int, default=200_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        write_page(options.data, options.stories, Path(scratch))
        with running_browser() as browser:
            measure(browser.new_page(), Path(scratch))


if __name__ == "__main__":
    main()
