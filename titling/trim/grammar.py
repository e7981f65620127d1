"""The closed word classes that `trim`'s rules need for Chinese."""

import re
from dataclasses import dataclass


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


@dataclass(frozen=True, eq=False)
class Grammar:
    prepositions: frozenset[str]
    connectives: frozenset[str]  # tie a clause to the one before, and can go
    coordinators: frozenset[str]
    adverbs: frozenset[str]
    light: frozenset[str]  # can go without changing what is said
    verbs: frozenset[str]  # verbs that the dictionary or the counts might miss
    before_verbs: frozenset[str]  # what the counts recognise a verb by
    after_verbs: frozenset[str]
    saying: frozenset[str]  # neutral verbs of speech, for which `said` can stand
    stances: frozenset[str]  # verbs of speech whose own word must stay
    said: tuple[str, ...]
    negation: re.Pattern[str]
    hedge: re.Pattern[str]
    condition: re.Pattern[str]  # these three colour the rest of their sentence
    forecast: re.Pattern[str]
    rumour: re.Pattern[str]
    pointer: re.Pattern[str]  # refers to something that a title wouldn't have
    day: re.Pattern[str]
    source: re.Pattern[str]  # a clause that only says where the news came from
    first_person: re.Pattern[str]
    measure: re.Pattern[str]
    role: re.Pattern[str]
    official: re.Pattern[str]
    document: re.Pattern[str]
    dangling: re.Pattern[str]
    event: re.Pattern[str]
    refuted: re.Pattern[str]
    body: re.Pattern[str]  # one that can speak
    nouns: frozenset[str]  # that the dictionary files as something else
    modals: frozenset[str]  # after which a speaker speaks of their own plans
    suffixes: frozenset[str]  # make a noun of the word before
    impersonal: frozenset[str]  # verbs that describe the last object, not the subject
    telling: frozenset[str]  # verbs that need a message after their object
    leading_in: frozenset[str]  # open a clause that only prepares for the next
    prefixes: frozenset[str]  # belong to the next word
    instrumental: frozenset[str]  # verbs whose object can't be the next subject
    purposes: frozenset[str]  # open a clause that gives an aim
    aims: frozenset[str]  # verbs of an aim, which is the whole story's
    causes: frozenset[str]  # need a main clause after their own
    pivots: frozenset[str]  # verbs whose object has a verb of its own


_PART_OF_DAY = "(?:凌晨|清晨|早晨|早上|上午|中午|下午|傍晚|晚上|晚间|夜间|深夜|晚|早)"
_CLOCK = "(?:[0-9]+[时点](?:[0-9]+分|半|整)?(?:许|左右)?|[0-9]+:[0-9]+)"
_DAY = (
    "(?:(?:当地|北京|台北|美东)时间)?(?:(?:(?:[0-9]{3,4}年|今(?:\\([0-9]+\\))?年)?[0-9]{1,9}月|"
    "本月)?(?<!第)[0-9]{1,9}(?:[至到~-][0-9]+)?[日号](?![元圆线])"
    "(?:[至到、和—~-](?:[0-9]+月)?[0-9]+[日号])?|"
    "[今昨](?:\\([0-9/月]+日?\\)[日天]?|[天日晚晨早])|本?\\([0-9]+\\)日|本日|当[天日晚]|当前|"
    "近[日期]|日前|目前|近来|最近|连日来|这[两几]天|眼下|如今)"
    r"(?:\([0-9月日/星期周一二三四五六]+\)|(?<=[天晚])[0-9]+月[0-9]+[日号])?"
    f"{_PART_OF_DAY}?{_CLOCK}?"
)

CHINESE = Grammar(
    prepositions=_words(
        "在 于 从 自 向 对 对于 与 同 跟 由 被 把 给 为 为了 以 就 据 根据 按 按照 依据 随着 针对 "
        "围绕 关于 因 因为 由于 经 经过 作为 截至 截止 当 受 比 较 沿 至 到 除 除了 透过 凭借 鉴于 "
        "本着 基于 自从 继"
    ),
    connectives=_words(
        "此外 另外 同时 但 但是 而 而且 并 并且 且 不过 然而 因此 所以 于是 其中 对此 为此 此前 "
        "随后 与此同时 其实 事实上 当然 可是 那么 首先 其次 最后 从而 进而 以及 据悉 一是 二是 "
        "三是 四是 五是 后来 最终 其后 即 也就是 没想到 只见 基本上 一方面 另一方面 近年来 原来 "
        "总之 另 甚至 尤其 特别是"
    ),
    coordinators=_words("和 及 与 以及 暨 或者 兼 、"),
    adverbs=_words(
        "将 已 已经 正 正在 也 还 又 再 再次 都 均 仍 仍然 曾 曾经 才 就 则 更 共 不 未 没 没有 "
        "不会 不能 尚未 会 能 可 可以 可能 要 应 应该 必须 需 愿 拟 或 或将 将会 即将 有望 正式 "
        "首次 分别 先后 共同 进一步 一直 同比 环比 累计 始终 不断 陆续 相继 纷纷 却 便 只 仅 很 最 "
        "非常 十分 特别 亦 皆 依然 不再 不仅 不但"
    ),
    light=_words(
        "了 已 已经 也 还 又 则 均 都 共 正式 正在 一直 特别 亦 一个 一名 一场 一位 一项 一座 一起 "
        "一次 一份"
    ),
    verbs=_words(
        "是 有 为 达 致 会见 出席 开幕 闭幕 启幕 致辞 通车 亮相 夺冠 调研 获 创 超 达到 登场 上线 "
        "启动 办理 合龙 荣获 受灾 受损 开工 揭牌 揭晓 开赛 开园 开馆 侦破 查办 走进 方便 举办 开展 "
        "推出 前往 贯彻落实 携手 面临 迎来 欢迎 探访 悼念 参观 投产 播出 地处 助推 落幕 收官 身亡 "
        "战胜 大胜 会面 公告 发文 晒"
    ),
    before_verbs=_words(
        "已 已经 将 不 未 正在 还 也 正式 曾 没有 要 共同 进一步 成功 日 并 再次 首次 可以 会 能 都"
    ),
    after_verbs=_words("了 着 过"),
    saying=_words(
        "表示 说 称 指出 强调 认为 介绍 透露 提到 坦言 直言 表明 说道 写道 问道 告诉 解释 声称 "
        "时说 时称 中说 中称 还称 并称 宣称 回应 补充 说明 分析 证实 感慨 认爲 指 自称 笑说 笑称 "
        "表态 直呼 喊话 形容 提及 坦承 他称 他说 她说"
    ),
    stances=_words(
        "宣布 警告 指责 指控 批评 呼吁 敦促 要求 建议 提醒 否认 承认 预计 预测 预估 预期 估计 质疑 "
        "担心 怀疑 重申 承诺 希望 期待 提出 主张 威胁 抨击 谴责 爆料 痛批 痛斥 怒斥 辩称 谎称 相信 "
        "觉得 驳斥 澄清 决定 规定"
    ),
    said=("称", "："),
    negation=re.compile(
        "不(?!断|少|同|久|仅|但|动产|列颠|锈钢|过$|错)|未(?!来|成年)|(?<![淹沉吞出埋])没(?!收)|"
        "无(?!人[机艇车驾]|锡|线|障碍|偿|数)|^非(?!洲|常|遗|物质)|并非|绝非|否(?!则)|拒|禁|勿|莫要|"
        "难以|反对|取消|停止|暂停|避免|防止|辟谣|驳斥|^别$|失败|^免"
    ),
    hedge=re.compile(
        "拟(?!人)(?<![模虚]拟)|疑(?!问|难)|可能|或许|也许|^或$|^将$|将[会于在要]|[即或]将|"
        "预[计期估测定]|计划|打算|有望|据[称传说]|涉嫌|^[传曾恐似险约近暂欲若]$|[网盛]传|"
        "传[闻言出]|曾经|几乎|险些|差点|[试企意]图|考虑|所谓|部分|一些|[少微]量|少许|[多少]数|个别|"
        "有些|有的|草案|征求意见|初步|大约|至少|左右|似乎|恐怕|假|伪|冒充|^被|是否|能否|[吗呢]"
    ),
    condition=re.compile(
        "^(?:如果|若|倘|唯有|如若|倘若|假如|假设|一旦|只要|只有|除非|要是|万一|若是|如|即使|即便|"
        "无论|不管|的话|否则)$"
    ),
    forecast=re.compile(
        "^(?:预计|预期|预估|预测|估计|计划|拟|力争|争取|有望|希望|期待|期盼|要求|建议|呼吁|敦促|"
        "目标|旨在|可能|或将|届时|涉嫌|指控|指责|认为|以为|否认|质疑|怀疑|担心|声称|谎称)$"
    ),
    rumour=re.compile(
        "[网盛据外]传|传[闻言出]|有(?:消息|传言|人|网友)|据[称说]|爆料|谣言|谎言|误区|^(?:明确|"
        "提出|争取)?到[0-9]{4}年"
    ),
    pointer=re.compile(
        "^(?:[他她它我你您咱]们?$|[他她它我你]的|其(?!他)|该|此|这|那|上述|前者|后者|对方|双方|"
        "两[国人者地军队]|本[次届场轮项案期片剧书府处局市所校院]|图中|有的|笔者|我(?!国|军|省|市|"
        "驻)|当[地时年中]|大家|自己|有人|以[上下]|如下|另一|同[期年时]|之[后前]|各方|二人|什么|"
        "怎么)"
    ),
    day=re.compile(_DAY),
    source=re.compile(
        "(?:获悉|了解到?|得知|看到|(?<![新大要的])发现|注意到|显示|报道|报导|报[道导][称说]|"
        "(?<![的好新])消息|通报|据悉|统计|可见|可以说|众所周知)$|^记者|^图为|^原标题|^来源|转载|"
        "授权发布|^编[辑译]|^点击|^作者|^.{2}来源$"
    ),
    first_person=re.compile("^(?:我|我们|[中我]方|要|应|应该|必须|愿|愿意|希望|相信|坚决)$"),
    measure=re.compile(
        "[0-9][%万亿倍]|^第[一1](?![届期轮季])|^位[居列]|^排名|^首[个次条座家例批位艘台]|^最|唯一|"
        "^[只仅]|新[高低]|纪录|所有|全部|百分点"
    ),
    role=re.compile(
        "(?:[部市省州局县区镇院校会处司厅所署队团社行厂馆科外防财议酋事书理]长|总统|总理|首相|主席|"
        "常委|发言人|书记|主任|教授|专家|[委议官研究演球动成]员|大使|代表|总裁|经理|总监|教练|"
        "负责人|创始人|大臣|国务卿|国王|王储|领导人|干事|司令|医[师生]|律师|导演|歌手|选手|"
        "[男女球]星|立委|院士|[学记]者|分析师|执行官|ceo)$"
    ),
    official=re.compile("总统|总理|首相|外长|防长|[交防]部|政府|军|官员|国务卿|大臣|宫"),
    document=re.compile(
        "^(?:该|这份|联合)?(?:声明|报告|文章|通知|公告|公报|意见|方案|会议|文件|通报|发言人|负责人|"
        "决议|《.{1,5}》)$"
    ),
    dangling=re.compile(
        "(?:之[外中内]$|^[时后前中上下里内起外来间等之地得着所是为有称说]|之[际后前下间一时]|"
        "以[来后前]|期间|方面|前夕|时候|等等|文道|邀请|~亲|至今|前1?一?天|首月|"
        "(?<![小及准按同实临暂计工用耗限全])时|(?<![落滞售幕午产皇歌影0-9])后|[呢啊吧呀啦嘛哦]|"
        "的话|[来而]说|而言|同时|过程中|情况下|背景下|包括|如下|进行|予以|成为|作为|认为|表示|指出|"
        "强调)$"
    ),
    event=re.compile(
        "(?:[赛会节展周季案]|论坛|活动|事故|事件|地震|[洪火水]灾|台风|计划|工程|项目|假期|典礼|"
        "危机|局势|冲突)$"
    ),
    refuted=re.compile("不实|不属实|辟谣|造谣|[系是为]谣[言传]|假消息|误传"),
    body=re.compile(
        "(?:[部局委厅署院府会办处所司团队军方行社报媒台网警检宫盟党厂校商者]|媒体|会议|报告|研究|"
        "声明|调查|中心|机构|组织|企业|部门|当局|人士|人员|官员|大学|银行|武装|民众|家属|方面)$"
    ),
    nouns=_words("首都 据点 大会 会议 运动 活动 组织 当局 总台 中央 自贸区"),
    modals=_words("将 要 应 应该 必须 愿 希望 期盼 盼 不会 将会 坚决 感谢 欢迎 已"),
    suffixes=_words(
        "室 站 局 处 所 团 队 组 部 员 者 区 点 期 率 量 费 权 化 性 品 长 器 机 车 场 馆 厅 院 单 "
        "证 卡 额 度 值"
    ),
    impersonal=_words(
        "涉及 包括 涵盖 覆盖 达 达到 约 为 是 有 受 受到 占 同比 环比 较 比 讲述 价值 位于 用于 "
        "总计 共计 让 使 造成 导致 引发 引起 吸引 成为 标志 意味着"
    ),
    telling=_words("通知 告知 提醒 告诉 警告 要求 建议 呼吁 敦促 叮嘱 请"),
    leading_in=_words(
        "为 为了 以期 以便 随着 针对 关于 对于 按照 根据 依据 作为 面对 经 经过 通过 包括 距离 "
        "依照 主要 是否 由 例如 比如 才能 每 就 受 因应 继"
    ),
    prefixes=_words(
        "前 原 副 准 代 非 第 候任 代理 前任 常务 名誉 约 近 超 逾 总 新 老 小 大 各 每 全 多 数"
    ),
    instrumental=_words(
        "使用 利用 通过 采用 运用 发布 发表 举行 召开 印发 出台 举办 主持 签署 联合 启动 推出 办理 "
        "下发 公布 开展 出席 参加 前往 来到 走访 视察 召集 携手 邀集 主办 发文 致电 访问 动员 采取 "
        "依托 聚焦 围绕 立足 发挥 深化 加快 加强 坚持 加大 抢抓 接受 公告 率领 率队 实施 投入"
    ),
    purposes=_words("为 为了 以 借此 借以 共同 持续 进一步 致力 一起 全力 积极 携手"),
    aims=_words(
        "打造 推动 促进 提升 守护 助力 展现 强化 落实 深化 带动 保障 加强 协助 推广 传承 支持 激发 "
        "赋能 探索 维护 培养 推进 体验 感受 传递 弘扬 庆祝 纪念 迎接 应对 因应 防范 关怀 照顾 建构 "
        "营造 凝聚 共创 共建 共促 共话 共商 共享 聚焦 探讨 鼓励 欢迎 邀请 感谢 展示 丰富 优化 增进 "
        "满足 服务"
    ),
    causes=_words("因 因为 由于 虽 虽然 尽管 不仅 不但 不只 除 除了 一边 随着 既 之所以 鉴于"),
    pivots=_words(
        "造成 导致 致 使 让 令 要求 敦促 呼吁 邀请 希望 帮助 推动 促进 支持 允许 请 命令 指责 助力 "
        "带动 吸引 有 是 鼓励 确保"
    ),
)
