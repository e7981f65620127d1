"""Training stories with a last sentence that overturns them, and twins with one that doesn't.

The fictional stories are too few to teach that any news, however long, can be taken back.
Briefs are the same stories with no such sentence, since most short stories are plain fact.
"""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from recipes.labelled import DATA, FALSE, FIT, UNFIT, LabelledStory, corpus_labels
from textproc.sentences import split_sentences
from titling.excerpt import labelled_body, opening

_OFFICES = "警方 官方 有关部门 当地政府 市网信办 主管单位 相关负责人 调查组 业者 公司方面".split()
_PARTIES = "家属 原告 一名前员工 反对派 住户 一位议员 消费者 工会 当事人的邻居".split()
_LETTERS, _WEIGHTS = "DCR", (6, 2, 1)
_TRUE_TITLES = {
    "D": [(FIT, "{}系谣言"), (FIT, "网传{} {office}辟谣"), (FIT, "{}消息不实"), (UNFIT, "传{}")],
    "C": [(FIT, "{party}称{}"), (FIT, "{party}：{}")],
    "R": [(FIT, "传{}"), (FIT, "网传{}")],
    "X": [(FIT, "原定{} 计划取消")],
    "F": [(FALSE, "{}系谣言"), (FALSE, "{}消息不实"), (FALSE, "{}计划取消")],
}
_LEAST_FOUND = 0.9


def _holds(text: str, title: str) -> bool:
    letters = list(filter(str.isalnum, title))
    return sum(letter in text for letter in letters) >= _LEAST_FOUND * len(letters)


def _beginning(labelled: LabelledStory, title: str, chance: random.Random) -> str:
    """Whole sentences, enough to hold the title's words and often more."""
    read = opening(labelled_body(labelled.story.text), labelled.opening)
    beginnings = accumulate(split_sentences(read))
    enough = [text for text in beginnings if text[-1] in "。！" and _holds(text, title)]
    return chance.choice(enough) if enough else ""


def _ended(
    labelled: LabelledStory, beginning: str, letter: str, ending: str, chance: random.Random
) -> LabelledStory:
    names = {"office": chance.choice(_OFFICES), "party": chance.choice(_PARTIES)}
    title, text = labelled.with_verdict(FIT)[0], beginning + ending.format(**names)
    titles = [(FIT if letter == "F" else FALSE, title)]
    framed = [
        (verdict, frame.format(title.split()[0], **names))
        for verdict, frame in _TRUE_TITLES[letter]
        if all(f"{{{name}}}" in ending for name in names if f"{{{name}}}" in frame)
    ]
    titles += chance.sample(framed, min(len(framed), 1))
    clause = chance.choice(beginning.rstrip("。！").replace("。", "，").split("，"))
    if letter != "F" and 6 <= len(clause) <= 24 and len(set(clause) & set(title)) >= 4:
        titles.append((FALSE, clause))
    marks = labelled.marks if letter == "F" else ((letter, beginning),)
    return LabelledStory(replace(labelled.story, text=text), tuple(titles), marks, len(text))


def ended_stories(data: Path) -> Iterator[LabelledStory]:
    lines = (DATA / "endings.txt").read_text("utf-8").splitlines()
    endings = {letter: [line[2:] for line in lines if line[0] == letter] for letter in _TRUE_TITLES}
    for labelled in corpus_labels(data, "written_titles"):
        titles, chance = labelled.with_verdict(FIT), random.Random(labelled.story.id)
        is_plain = all(letter == "B" for letter, _ in labelled.marks or ())
        if titles and is_plain and (beginning := _beginning(labelled, titles[0], chance)):
            is_plan = any(word in titles[0] for word in "将將拟擬")
            [letter] = "X" if is_plan else chance.choices(_LETTERS, _WEIGHTS)
            for each in (letter, "F"):
                yield _ended(labelled, beginning, each, chance.choice(endings[each]), chance)


def briefs(data: Path) -> Iterator[LabelledStory]:
    for labelled in corpus_labels(data, "written_titles"):
        fit, chance = labelled.with_verdict(FIT), random.Random(f"{labelled.story.id} brief")
        may_lose_its_outcome = any(letter in "DX" for letter, _ in labelled.marks or ())
        if fit and not may_lose_its_outcome and (text := _beginning(labelled, fit[0], chance)):
            titles = tuple(each for each in labelled.titles if _holds(text, each[1]))[:3]
            yield LabelledStory(
                replace(labelled.story, text=text), titles, labelled.marks, len(text)
            )
