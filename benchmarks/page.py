"""How fast the static page and the desk are with a large catalogue, in Chromium.

    python benchmarks/page.py DATA [--stories N] [--keep FOLDER]

The stories are those of corpus/train/cctv, repeated as needed, twenty to a recording. Their names,
subjects and confidences are drawn at random. With --keep, a later run reuses the catalogues.
"""

import argparse
import random
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import psutil

from speech2title.cache import Fingerprint
from speech2title.catalogue.catalogue import Catalogue
from speech2title.catalogue.ledger import Entry
from speech2title.catalogue.operations import Operations
from speech2title.inputs.corpus import Row, read_corpus
from speech2title.observer import Observer
from speech2title.records import Result, Sentence, Story, Subject
from speech2title.storage import short_hash
from tests.support.browser import running_browser
from tests.support.desk import Served
from textproc.media_topics import MEDIA_TOPICS
from textproc.sentences import split_sentences

STORIES_A_RECORDING = 20
SMALL_CATALOGUE = 2000
SAVES = 60
SEARCHES = 5
QUERIES = ("经济", "疫苗", "國務院 會議", "的")
# From the key to the frame that shows the whole result.
SEARCH = """async ([query, list]) => {
  const started = performance.now();
  const box = document.getElementById("query");
  box.value = query;
  const enter = new KeyboardEvent("keydown", { key: "Enter" });
  box.dispatchEvent(list === "main" ? enter : new Event("input"));
  do await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  while (document.querySelector(list).ariaBusy === "true");
  return (performance.now() - started) / 1000;
}"""


def invented_names(chance: random.Random, ending: str) -> tuple[str, ...]:
    """A few are common, and most are rare."""
    return tuple({chr(0x5000 + int(5000 ** chance.random())) + ending: 0 for _ in range(2)})


def story(row: Row, source: str, number: int, chance: random.Random) -> Story:
    texts = split_sentences(row.text)
    start, length = 90.0 * number, 85 / len(texts)
    times = [round(start + length * index, 2) for index in range(len(texts) + 1)]
    code = chance.choice([*MEDIA_TOPICS])
    return Story(
        source=source,
        id=f"{source}#{number + 1}",
        start=start,
        end=times[-1],
        date=row.date,
        title=row.title or "",
        method="headline",
        confidence=round(chance.random(), 3),
        topic="时政",
        text="".join(texts),
        sentences=tuple(map(Sentence, times, times[1:], texts)),
        summary=texts[0][:160],
        people=invented_names(chance, "某"),
        places=invented_names(chance, "市"),
        organisations=invented_names(chance, "局"),
        subjects=(Subject(code=code, name=MEDIA_TOPICS[code].chinese),),
    )


def write_catalogue(data: Path, stories: int, folder: Path) -> None:
    """The machine's results go straight in, which spares a day of titling."""
    if (folder / "index.html").exists():
        return
    rows, chance = cycle(read_corpus(data / "corpus/train/cctv.jsonl.xz")), random.Random(0)
    catalogue = Catalogue(folder, Observer())
    with catalogue.locked(), catalogue.changing():
        for number in range(stories // STORIES_A_RECORDING):
            source = f"{number // 30:03}/{number}.mp3"
            told = enumerate(islice(rows, STORIES_A_RECORDING))
            parts = tuple(story(row, source, place, chance) for place, row in told)
            catalogue.results.keep(Result(source=source, duration=1800, stories=parts))
            content = Fingerprint(1, 1, short_hash(source))
            catalogue.ledger.add(Entry(source, str(folder / source), content, "", 1800, ""))
    Operations(folder).refresh()


def started(folder: Path) -> Served:
    before, desk = time.monotonic(), Served(folder)
    while desk.ask("catalogue")["indexed"] < 1:
        time.sleep(0.5)
    used = sum(psutil.Process(desk.process.pid).cpu_times()[:2])
    print(f"  indexed after {time.monotonic() - before:.1f} s ({used:.1f} CPU s)")
    return desk


def peak_megabytes(process: int) -> float:
    """Linux keeps the peak. Elsewhere this is the present size."""
    status = Path(f"/proc/{process}/status")
    if not status.exists():
        return psutil.Process(process).memory_info().rss / 1e6
    return int(status.read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def open_static_page(page: Any, folder: Path) -> None:
    before = time.monotonic()
    page.goto((folder / "index.html").as_uri(), wait_until="commit")
    page.wait_for_selector("#rows tr")
    print(f"Static page: first rows in {time.monotonic() - before:.1f} s", end=", ")
    page.wait_for_selector("#list[aria-busy=false]")
    print(f"all titles in {time.monotonic() - before:.1f} s", end=", ")
    page.uncheck("#transcripts")
    print(f"a search of titles in {page.evaluate(SEARCH, [QUERIES[0], '#list']):.2f} s")
    page.check("#transcripts")


def compare_searches(folder: Path, desk: Served) -> None:
    with running_browser() as browser:
        static, served = browser.new_page(), browser.new_page()
        static.set_default_timeout(0)
        open_static_page(static, folder)
        served.goto(desk.address)
        served.wait_for_selector("main[aria-busy=false]")
        for query in QUERIES:
            slow = static.evaluate(SEARCH, [query, "#list"])
            fast = median(served.evaluate(SEARCH, [query, "main"]) for _ in range(SEARCHES))
            counts = " and ".join(page.inner_text("#count").split()[0] for page in (static, served))
            print(
                f"Every transcript for {query}: static {slow:.1f} s, desk {fast:.3f} s, "
                f"{slow / fast:.0f} times as fast ({counts} found)"
            )


def compare_saving(small: Served, large: Served) -> None:
    """By turns, so that both meet the same load, with the tables being written meanwhile."""
    seconds: dict[Served, list[float]] = {small: [], large: []}
    for number in range(SAVES):
        for desk, own in seconds.items():
            [story] = desk.ask("stories", rows=1, page=1 + number * 31)["stories"]
            before = time.perf_counter()
            assert desk.retitle(story, f"{story['title']}。").json["applied"] == 1
            own.append(time.perf_counter() - before)
    few, many = map(median, seconds.values())
    print(
        f"Saving a title: {few * 1000:.0f} ms with {SMALL_CATALOGUE:,} stories, "
        f"{many * 1000:.0f} ms with all, {many / few:.2f} times as long"
    )


def measure(data: Path, stories: int, scratch: Path) -> None:
    small_folder, folder = scratch / "small", scratch / str(stories)
    write_catalogue(data, SMALL_CATALOGUE, small_folder)
    write_catalogue(data, stories, folder)
    print("First start:")
    desk = started(folder)
    generation, peak = desk.ask("catalogue")["generation"], peak_megabytes(desk.process.pid)
    desk.stop()
    print("Second start:")
    desk = started(folder)
    is_kept = desk.ask("catalogue")["generation"] == generation
    print(f"  the index was {'kept' if is_kept else 'changed'}")
    compare_searches(folder, desk)
    small = Served(small_folder).indexed()
    compare_saving(small, desk)
    print(f"The server's peak: {max(peak, peak_megabytes(desk.process.pid)):.0f} MB")
    small.stop()
    watch_tables(desk)
    desk.stop()


def watch_tables(desk: Served) -> None:
    before, peak, used = time.monotonic(), 0.0, 0.0
    while not desk.ask("catalogue")["tables_are_current"]:
        for child in psutil.Process(desk.process.pid).children():
            with suppress(OSError, IndexError, psutil.Error):
                peak = max(peak, peak_megabytes(child.pid))
                used = max(used, sum(child.cpu_times()[:2]))
        time.sleep(0.5)
    print(
        f"The tables followed in {time.monotonic() - before:.0f} s "
        f"({used:.0f} CPU s a writing), in a process of {peak:.0f} MB"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--stories", type=int, default=200_000)
    parser.add_argument("--keep", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        measure(options.data, options.stories, (options.keep or Path(scratch)).resolve())


if __name__ == "__main__":
    main()
