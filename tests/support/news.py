"""Made-up titled stories, in any number."""

import random

from titling import Example

_PLACES = ["云溪市", "青禾县", "白鹭镇", "星海市", "松岭县", "望江区"]
_KINDS = {
    "交通": (
        "{place}{thing}正式通车",
        "{place}{thing}{day}日正式通车，全长{n}公里。沿线居民出行时间大幅缩短。",
        ["跨江大桥", "环城公路", "山区隧道"],
    ),
    "农业": (
        "{place}{thing}喜获丰收",
        "今年{place}{thing}喜获丰收，产量达到{n}万吨。当地农民正在田间抢收。",
        ["水稻", "小麦", "玉米"],
    ),
    "赛事": (
        "{place}举办{thing}比赛",
        "{day}日，{place}举办{thing}比赛，{n}名选手参加。冠军将在周末产生。",
        ["游泳", "乒乓球", "围棋"],
    ),
}


def chinese_stories(count, seed=0, topics=True):
    chance, stories = random.Random(seed), []
    for number in range(count):
        topic = list(_KINDS)[number % len(_KINDS)]
        title, text, things = _KINDS[topic]
        blanks = {
            "place": chance.choice(_PLACES),
            "thing": chance.choice(things),
            "day": chance.randint(1, 28),
            "n": chance.randint(2, 900),
        }
        stories.append(
            Example(text.format(**blanks), title.format(**blanks), topic if topics else None)
        )
    return stories


def english_stories(count, seed=0):
    chance, stories = random.Random(seed), []
    for _ in range(count):
        firm = chance.choice(["Northwind", "Bluefield", "Eastmere", "Redgate"])
        verb, thing = chance.choice(
            [("opened", "factory"), ("closed", "mine"), ("acquired", "shipyard")]
        )
        text = (
            f"{firm} has {verb} a {thing} in the north. The {thing} is home to "
            f"{chance.randint(20, 900)} workers, and it was built by the town."
        )
        stories.append(Example(text, f"{firm} {verb} {thing}"))
    return stories
