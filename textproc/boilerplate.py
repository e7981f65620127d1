"""What surrounds the news: greetings, sign-offs, station announcements, datelines and bylines."""

import re

from textproc.normalise import align, normalise

_AUDIENCE = "(?:各位|亲爱的|全国的)*(?:观众|听众)(?:朋友)?们?|各位朋友|朋友们|大家|各位|您|你们?"
_PROGRAMME = r"[\w·]{0,10}?(?:新闻|联播|节目|播报|快讯|报道|时间|早报|晚报|广播|资讯)(?:节目)?"
_STATION = r"[\w.]{0,12}(?:电台|电视台|广播|频道|之声|卫视|新闻)"
_DATE = (
    r"(?:[\d〇零一二三四五六七八九十]+[年月日号]|(?:星期|礼拜|周)[一二三四五六日天]|农历\w{2,8})+"
)

# Each pattern covers a whole phrase, so that news which merely mentions 观众 or 收看 is kept.
_FORMULA = "|".join(
    [
        f"(?:{_AUDIENCE})*(?:早上|上午|中午|下午|晚上|晚间)好|(?:{_AUDIENCE})+好",
        f"(?:{_AUDIENCE})*(?:早安|午安|晚安)",
        f"(?:欢迎|感谢|谢谢|请)(?:{_AUDIENCE})?的?(?:继续|准时|再次)?(?:收看|收听|观看|锁定)"
        f"(?:{_PROGRAMME}|{_STATION})?",
        f"(?:这里是|您现在收[看听]的是|您正在收[看听]的是)(?:{_STATION})(?:{_PROGRAMME})?",
        f"现在(?:是|播送|为您播报){_PROGRAMME}(?:时间)?",
        r"(?:现在是北京时间[\d点时分整:]+|北京时间[\d一二两三四五六七八九十]+点整)",
        f"今天是{_DATE}",
        r"我是(?:主播|主持人)\w{2,4}",
        f"(?:今天|本次|这次|本期|以上|今晚)的?(?:就?是)?{_PROGRAMME}(?:就)?"
        "(?:到这里|到此|播送完|播报完|为您播报到这里)(?:结束|毕)?了?",
        f"以上就?是{_PROGRAMME}(?:的全部内容)?",
        f"(?:今天|本次|这次)的?{_PROGRAMME}的?主要内容有?",
        "(?:下面|接下来|首先|现在|再|最后)(?:(?:请您?|来|我们来?)(?:收?[看听]|关注)|是|为您播报)"
        "(?:详细|具体|一组|今天|国内|国际|本地|财经|体育|方面|其他|联播|新闻|天气|的)*"
        "(?:内容|报道|简讯|快讯|消息|新闻|提要|预报)",
        r"更多\w{2,8}请(?:关注|登录|下载|访问)\w{2,14}",
        r"(?:以上|这次|本次)(?:新闻|节目)由\w{2,4}(?:编辑|播报|主持)(?:,?\w{2,4}(?:编辑|播报))?",
        r"\w{2,8}广播电[视]?台$|fm[\d.]+",
        "(?:我们|咱们)?(?:明天|下次|下期|明晚)(?:节目|同一时间)?(?:再见|再会|见)|再见|再会",
        "广告之后(?:马上|继续)?回来|稍后回来|不要走开|谢谢(?:大家|各位)?",
    ]
)
_FILLER = f"{_AUDIENCE}|{_DATE}|好[的了]?|休息一下|我是\\w{{2,3}}|\\w{{0,6}}(?:广播|电台|之声|之音)"
_CHINESE = re.compile(f"(?:{_FORMULA}|{_FILLER}),?")
_HAS_FORMULA = re.compile(_FORMULA)
_ENGLISH = re.compile(
    r"(?:and )?(?:good (?:morning|afternoon|evening|night|bye)|goodbye|hello|"
    r"welcome (?:back|to (?:the )?(?:\w+ ){0,3}(?:news|programme|program|bulletin))|"
    r"thanks?(?: you)? for (?:watching|listening|joining us)|stay (?:tuned|with us)|"
    r"(?:this is|here is|that's|that is|that was) (?:all for )?(?:the )?(?:\w+ ){0,3}news|"
    r"(?:i'm|i am|my name is) \w+ \w+(?<!ed)|"
    r"you(?:'re| are) (?:watching|listening to)(?: \w+){1,4})(?: everyone)?"
)
_LONGEST_ANNOUNCEMENT = 90

_BYLINE = r"[(【\[][^()【】\[\]\n]{0,40}[)】\]]"
_DATELINE = re.compile(
    r"\s*(?:"
    rf"[^,。\n]{{0,22}}?(?:(?<=[网社报])\w{{0,10}}?\d+月\d+日[电讯]|\d+日消息[,: ]"
    r"|(?:本报|本台|[网报社台技育乐经])(?:讯(?=[ ,:(])|消息(?=[ :(]))),?:?"
    rf"|{_BYLINE}"
    r"|图、文/(?:[a-z]+|\w{2,4}(?= ))"
    r"|(?<=电)记者\w{2,3}?(?=[\d据])|\w{2}中心\w{2,4}报[导道]"  # as heard, with no marks
    r"|\w{2,12}\s?/\s?\w{2,8}报[导道]"
    r"|(?:\w{2,6}(?:社|报|网|台))?(?:记者|作者|编辑|文)[ :/]\s?\w{2,3}(?: \w{2,3})*(?=\s)"
    r"|(?:\w{2,6}(?:社|报|网|台))记者\w{2,3}(?=\n)"
    r"|(?:导语|导读|内文|题|原标题|摘要|编者按|核心提示|阅读提示|本台消息|本报讯)[:\n]"
    r"|(?:文章)?来源:[^\s,。]{0,20}(?=\s)"
    r")\s*"
)


def _is_formulaic(text: str) -> bool:
    """Whether formulas and fillers cover the text from end to end."""
    reached = {0}
    for start in range(len(text)):
        if start in reached:
            ends = range(start + 1, min(len(text), start + 32) + 1)
            if _CHINESE.match(text, start):
                reached.update(end for end in ends if _CHINESE.fullmatch(text, start, end))
    return len(text) in reached


def is_announcement(sentence: str) -> bool:
    """Whether a sentence is nothing but a greeting, a sign-off or a station's announcement."""
    if len(sentence) > _LONGEST_ANNOUNCEMENT:
        return False
    clauses = re.findall(r"(?:[^,.!?;:。、]|(?<=\d)\.(?=\d))+", normalise(sentence))
    clauses = [clause.strip() for clause in clauses if clause.strip()]
    if clauses and all(_ENGLISH.fullmatch(clause) for clause in clauses):
        return True
    text = ",".join(re.sub(r"[\s《》“”]", "", clause) for clause in clauses)
    return bool(_HAS_FORMULA.search(text)) and _is_formulaic(text)


def _opening_length(sentence: str) -> int:
    """How much of a sentence's start is a greeting that runs on into the news."""
    head = sentence[:_LONGEST_ANNOUNCEMENT]
    if not _HAS_FORMULA.search(normalise(head)) and not _ENGLISH.match(head.lower()):
        return 0
    ends = [match.end() for match in re.finditer(r"[,，、 ]+", head)]
    return next((end for end in reversed(ends) if is_announcement(head[:end])), 0)


def strip_boilerplate(text: str) -> str:
    """The story without announcements and datelines; the whole text if nothing else is left."""
    lines = []
    for number, line in enumerate(text.split("\n")):
        if number < 3:
            line = _strip_dateline(line)
        sentences = re.findall(r".+?(?:[。！？!?]+|\.\s|$)", line)
        edge = {0, 1, 2, len(sentences) - 3, len(sentences) - 2, len(sentences) - 1}
        kept = [
            sentence if index not in edge else _strip_announcement(sentence)
            for index, sentence in enumerate(sentences)
        ]
        lines.append("".join(kept).strip())
    body = "\n".join(line for line in lines if line)
    return body if any(character.isalnum() for character in body) else text


_CUE = re.compile(
    "好|安|收[看听聽]|[观觀][看众眾]|[这這][里裡]|再[见見会會]|[谢謝]|今天是|[现現]在|"
    "播|以上|更多|下面|接下|FM|整|休息|我是|回[来來]|走[开開]|[内內]容|[请請来來][看听聽]|[见見]\\W*$|[a-z]{4}"
)


def _strip_announcement(sentence: str) -> str:
    if not _CUE.search(sentence[:30]):  # spares most sentences the slower patterns
        return sentence
    return "" if is_announcement(sentence) else sentence[_opening_length(sentence) :]


def _strip_dateline(line: str) -> str:
    head = align(line[:120] + "\n")
    done = 0
    while done < len(head.text) and (match := _DATELINE.match(head.text, done)):
        done = match.end()
    return line[min(head.origins[done], 120) :]
