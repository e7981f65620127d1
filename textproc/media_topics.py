"""The 17 top-level Media Topics, the news industry's subjects. © IPTC, CC BY 4.0."""

from typing import NamedTuple

from textproc.script import Script, label_in_script

MOST_SUBJECTS = 2  # for one story


class MediaTopic(NamedTuple):
    chinese: str
    english: str


MEDIA_TOPICS = {
    "medtop:01000000": MediaTopic(
        "艺术、文化、娱乐和媒体", "arts, culture, entertainment and media"
    ),
    "medtop:02000000": MediaTopic("犯罪、法律和司法", "crime, law and justice"),
    "medtop:03000000": MediaTopic(
        "灾难、事故和突发事件", "disaster, accident and emergency incident"
    ),
    "medtop:04000000": MediaTopic("经济、商业和金融", "economy, business and finance"),
    "medtop:05000000": MediaTopic("教育", "education"),
    "medtop:06000000": MediaTopic("环境", "environment"),
    "medtop:07000000": MediaTopic("卫生", "health"),
    "medtop:08000000": MediaTopic("人性", "human interest"),
    "medtop:09000000": MediaTopic("劳动", "labour"),
    "medtop:10000000": MediaTopic("生活方式和休闲", "lifestyle and leisure"),
    "medtop:11000000": MediaTopic("政治", "politics"),
    "medtop:12000000": MediaTopic("宗教和信仰", "religion"),
    "medtop:13000000": MediaTopic("科学技术", "science and technology"),
    "medtop:14000000": MediaTopic("社会", "society"),
    "medtop:15000000": MediaTopic("体育", "sport"),
    "medtop:16000000": MediaTopic("冲突、战争与和平", "conflict, war and peace"),
    "medtop:17000000": MediaTopic("天气", "weather"),
}


def subject_name(code: str, script: Script | None) -> str:
    return label_in_script(MEDIA_TOPICS[code].chinese, script or "simplified")
