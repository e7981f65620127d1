"""Parts of speech and kinds of name, from jieba's dictionary and its guess for unknown words."""

from functools import lru_cache

PERSON, PLACE, ORGANISATION, NUMBER, WORD = "person", "place", "organisation", "number", "word"

_NAME_KINDS = {"nr": PERSON, "nrt": PERSON, "nrfg": PERSON, "ns": PLACE, "nt": ORGANISATION}

# Common news words that jieba's dictionary files as names.
_NOT_NAMES = frozenset(
    "高峰 高水平 高质量 高技术 高峰论坛 文明 青春 智慧 明白 明星 安全 安宁 安康 和平 和谐 友谊 "
    "丰收 光明 光荣 辉煌 清明 元宵 阳光 太阳 东西 东方 西方 南方 北方 东北 西北 东南 西南 城市 "
    "城乡 山区 海域 大城市 深度 长效 高达 高潮 高度 金融 金秋 金牌 黄金 白色 红利 胜利 顺利 致辞 "
    "贺电 贺信 祝福 宣言 博览会 博物馆 许可 须知 周密 周年 齐聚 荣获 荣誉 罗列 关爱 马上 时政 上市 "
    "上山 下乡 开幕 闭幕 入境 海洋 海军 海警 海外 沙漠 高原 大海 大桥 河流 山洪 山火 台风 洪水 "
    "雪山 湿地 森林 乡镇 新城 古城 老区 任命 连任 谢幕 施策 利好 向好 高效 高铁 高校 高温 高新 "
    "云端 云计算 孟子 夏粮 秋粮 秋收 冬奥 春运".split()
)


@lru_cache(maxsize=40_000)
def part_of_speech(word: str) -> str:
    """A tag from the ICTCLAS set that jieba uses; "eng" for foreign words, "x" for marks."""
    if word[0].isdigit():
        return "m"
    if not word[0].isalnum():
        return "x"
    if word[0] < "\u2e80":
        return "eng"
    import rjieba

    tags = [tag for _, tag in rjieba.tag(word)]
    tag: str = next((tag for tag in reversed(tags) if tag in _NAME_KINDS), tags[-1])
    if tag in _NAME_KINDS and (word in _NOT_NAMES or len(word) == 1):
        return "n"
    return "n" if tag == "x" else tag


def word_kind(word: str) -> str:
    """PERSON, PLACE, ORGANISATION, NUMBER or WORD."""
    return NUMBER if word[0].isdigit() else _NAME_KINDS.get(part_of_speech(word), WORD)


def is_name(word: str) -> bool:
    return bool(word) and word_kind(word) in (PERSON, PLACE, ORGANISATION)
