"""A fictional programme with every kind of segment, in words that no recipe trains on."""

import re

from tests.support.commands import BRIDGE, FOOTBALL

FRAUD = (
    "记者从青禾县公安局了解到，警方近日破获一起电信诈骗案，抓获嫌疑人十二名。"
    "这个诈骗团伙冒充网店客服，半年内骗走三百多万元。目前，案件正在进一步侦办中。"
)
HEADLINES = ("云溪市第一座跨江大桥通车", "警方破获电信诈骗案", "星海队夺得青年足球联赛冠军")
PROGRAMME = (
    ("formula", "各位听众，早上好，欢迎收听今天的新闻。"),
    ("headlines", f"先来听今天的主要内容。{'。'.join(HEADLINES)}。"),
    ("story", BRIDGE),
    ("story", FRAUD),
    ("teaser", "稍后请听，星海队夺得青年足球联赛冠军。不要走开，我们马上回来。"),
    (
        "advert",
        "想给家里换台新冰箱吗？白山电器城全场七折，买就送电饭锅，数量有限，先到先得。"
        "白山电器，您的放心之选。电话，八八二三四五六。",
    ),
    ("story", FOOTBALL),
    ("traffic", "再来看看路况。现在南岭路往西车多拥堵，松川大道通行顺畅，请司机朋友提前绕行。"),
    ("weather", "最后来看天气。明天白天晴转多云，北风三级，最高气温二十度，最低气温九度。"),
    ("formula", "今天的新闻播送完了，感谢收听，再见。"),
)


def clauses_of(text):
    return re.findall("[^，。？]+[，。？]?", text)
