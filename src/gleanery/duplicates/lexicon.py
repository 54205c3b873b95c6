"""The words that a repost may gain or lose, and the words that change everything.

Only listed words are ever passed over: an unknown word might be the one that matters.
"""

from __future__ import annotations


def _words(listed: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in listed.split())


# Courtesies and calls to act. They state nothing, in any field.
FILLERS = _words(
    """
    欢迎来电 欢迎咨询 欢迎联系 欢迎洽谈 来电咨询 来电洽谈 来电详谈 电话联系 电话咨询 请来电 请联系
    联系我 速联系 速来电 有意者 有意请 有意向的 有需要的 非诚勿扰 中介勿扰 谢绝中介 先到先得
    欲购从速 谢谢 多谢 感谢 麻烦了 急急急 十万火急 置顶 转发 帮转 求扩散 再发一次
    please pls thanks thank_you call_now call_us call_me contact_us contact_me asap repost reposted
    serious_inquiries_only first_come_first_served
    """
)

# What brokers add to a load to hurry it along. Firms take such names too (诚信物流), so these
# are passed over only where no other word is attached.
CHATTER = _words(
    """
    加急 紧急 特急 急走 急用 着急 很急 尽快 速度 速来 从速 马上 立即 赶紧 抓紧 在线等 欢迎 来电 致电
    电话 电联 联系 咨询 洽谈 详谈 私聊 私信 有意 有车 有空 顺路 司机 师傅 车主 老板 朋友 各位 大家
    兄弟 你好 您好 诚信 诚心 靠谱 真实 优质 好货 最新 推荐 好说 好谈 好商量 可议 可谈 可商量 面议
    电议 面谈 议价 商量 协商 从优 美丽 合适 优惠 信息 长期有效
    """
)
# What is put before or after a load's facts, which are known by their units without it.
LABELS = _words(
    """
    货源 货物 货品 货名 现有 一批 求车 找车 要车 用车 寻车 急需 急求 急找 急发 需要 车辆 车型 车长
    重量 吨位 总重 货重 运费 运价 价格 价钱 出价 报价 费用 装车 装货 发货 日期 时间 线路 路线
    urgent urgently load loads cargo freight need needs needed wanted looking_for call contact
    negotiable rate price pay pays paying weight date pickup an the of on for at
    """
)
# Single characters are part of many names, so they are passed over only where they stand alone.
LOAD_CHARACTERS = frozenset("急速请求找要需有的者来拉装运发送走货车共计约在于了啊哦呀")
BEFORE_CARGO = frozenset("有拉装运发送")
PRICE_LABELS = _words("运费 运价 价格 价钱 出价 报价")

FROM_WORDS = _words("从 由 自 起点 出发地 始发地 装货地 发货地 from")
TO_WORDS = _words("到 至 往 去 发往 运往 送往 送到 运到 拉到 发到 终点 目的地 到达地 卸货地 to")

# A word that a text gains or loses only when its meaning changes.
NEGATIONS = frozenset("不没无非未勿别否禁免") | _words(
    """
    已走 已满 已订 已定 已售 已装 已成交 已结束 取消 作废 废标 流标 终止 中止 暂停 撤销 过期 下架
    售罄 更正 变更 延期
    not no non never none without cannot don doesn isn won cancelled canceled withdrawn expired sold
    closed covered taken void corrected correction postponed
    """
)
# These qualify the amount after them.
LIMITS = _words(
    "最多 最少 至少 最高 最低 超过 低于 高于 大于 小于 限 每 max min over under above below"
)
# These belong to the amount before them, and move with it.
BOUNDS = _words("以上 以下 以内 以外 左右 起步")
# What these mean depends on the day they were written.
RELATIVE_DAYS = _words(
    "今天 今日 今晚 明天 明日 明早 明晚 后天 昨天 today tonight tomorrow yesterday"
)
