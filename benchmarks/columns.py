"""How many columns of five boards line up, and how many wrongly.

    python -m benchmarks.columns [--check]

Each trial imports five saved pages into one collection. A field is lined up when its column is the
one that most fields of its meaning are in, and it is not alone there. It is wrong when most of its
column means something else. Meanings that only one board shows count only if they go wrong.
"""

import argparse
from collections import Counter, defaultdict

import gleanery
from benchmarks.boards import LAYOUTS, boards
from benchmarks.common import hold, scratch, timed


def _headings(chinese, english):
    meanings = "origin destination cargo weight price posted truck phone deposit loading depot"
    return {
        language: dict(zip(meanings.split(), (line.split("|") for line in lines), strict=True))
        for language, lines in (("zh", chinese), ("en", english))
    }


# Model-written, together with the wordings that gleanery knows.
USUAL = _headings(
    [
        "出发地|起点|始发地|装货地|发货城市",
        "目的地|终点|到达地|卸货地|收货城市",
        "货物|货物名称|品名|货品",
        "重量|吨位|货重|货物重量",
        "运费|价格|报价|运价",
        "发布时间|发布日期|更新时间|日期",
        "车型|所需车型|车辆类型",
        "电话|联系电话|手机",
        "保证金|订金",
        "装货日期|装车时间",
        "公司所在地|注册地",
    ],
    [
        "From|Origin|Pickup",
        "To|Destination|Drop-off",
        "Cargo|Goods|Commodity",
        "Weight|Tonnage",
        "Price|Rate|Freight",
        "Posted|Date",
        "Truck|Equipment",
        "Phone|Tel",
        "Deposit",
        "Pickup date",
        "Broker's office",
    ],
)
# Model-written afterwards, to be unlike those, and used to develop the matching by values.
UNUSUAL = _headings(
    [
        "哪里装|货在|起运港|上货点|出發城市|启程地",
        "哪里卸|拉到|抵运港|下货点|到達城市|落货地",
        "拉什么|承运物|貨物|所运物资|商品",
        "多少吨|毛重|計費重量|总吨|净重",
        "给价|一口价|運費|包车价|酬劳",
        "挂单日|录入日期|發佈時間|上传于",
        "要什么车|找车|車型|车厢形式",
        "致电|热线|聯絡電話|货主手机",
        "押金|信息费|诚意金",
        "可装日|走货时间",
        "信息部驻地|货代城市",
    ],
    [
        "Collect in|Leaving|Source city",
        "Bound for|Going to|Consignee city",
        "Product|What|Contents",
        "Payload|Gross mass",
        "Budget|We pay|Line haul",
        "Advertised|Entered",
        "Rig|Wanted",
        "Call|Dispatch line",
        "Bond",
        "Available from",
        "Agent based in",
    ],
)
# Model-written last, as wordings that boards might really use. They were measured once
# untouched; gleanery has since been taught some of them.
LIKELY = _headings(
    [
        "始发城市|出发地点|发货地址|装车地|起始站|启运地|提货点",
        "到达城市|目的城市|收货地址|卸车地|终到站|送达地|交货点",
        "货物信息|货品名|运输货物|货物品种|物品|货源名称",
        "重量/吨|货物吨位|载货量|总重|货量|重量（吨）",
        "运输费用|参考运价|期望运费|运费报价|货主出价|总价",
        "发布于|发布日|信息时间|刷新时间|登记日期",
        "需要车型|车型要求|求车类型|适用车型",
        "联系方式|手机号|咨询电话|联系号码",
        "履约保证金|定金|服务费",
        "预计装车|发货日期|提货时间",
        "公司地址|经营城市",
    ],
    [
        "Ship from|Pick-up location|Origin city|Start",
        "Ship to|Delivery location|Destination city|End",
        "Load|Freight type|Item|Description of goods",
        "Gross weight|Load weight|Wt.",
        "Offered rate|Total price|Freight cost|Pay",
        "Date posted|Listed on|Published",
        "Vehicle type|Trailer|Truck needed",
        "Contact number|Telephone|Mobile",
        "Booking fee",
        "Loading date|Ready on",
        "Office",
    ],
)
NAMED = LAYOUTS[:3]
SETS = {
    "usual headings": (USUAL, NAMED, 0.2),
    "usual headings, no reposts": (USUAL, NAMED, 0),
    "unusual headings": (UNUSUAL, NAMED[:2], 0.2),
    "unusual headings, no reposts": (UNUSUAL, NAMED[:2], 0),
    "likely headings": (LIKELY, NAMED[:2], 0.2),
    "likely headings, no reposts": (LIKELY, NAMED[:2], 0),
    "some boards name nothing": (USUAL, LAYOUTS, 0.2),
    "some boards name nothing, no reposts": (USUAL, LAYOUTS, 0),
}
FLOORS = dict(zip(SETS, (0.97, 0.95, 0.88, 0.52, 0.92, 0.94, 0.89, 0.81), strict=True))


def trial(made):
    """Return, for each field, what it means, its column, and the pairs of columns on offer."""
    with scratch() as folder, gleanery.Workspace(folder / "data") as workspace:
        for number, board in enumerate(made):
            (path := folder / str(number) / "page.html").parent.mkdir()
            path.write_text(board.page, encoding="utf-8")
            workspace.import_files(path, "loads")
        cells = defaultdict(lambda: defaultdict(list))
        for record in workspace.records("loads"):
            for column, cell in record.fields.items():
                cells[record.source][column].append(cell)
        offers = {frozenset((o.column, o.other)) for o in workspace.columns("loads").offers}
    placed = []
    for number, board in enumerate(made):
        [held] = [one for source, one in cells.items() if f"{number} (list" in source]
        for meaning, shown in board.columns.items():
            placed.append((meaning, next((c for c in held if held[c] == shown), None)))
    return placed, offers


def score(placed, offers):
    counts = Counter()
    for meaning, column in placed:
        homes = Counter(c for m, c in placed if m == meaning and c)
        company = Counter(m for m, c in placed if c == column)
        if column and company.most_common(1)[0][0] != meaning:
            counts["wrong"] += 1
        if sum(m == meaning for m, _ in placed) > 1:
            [(home, size)] = homes.most_common(1) or [(None, 0)]
            counts["fields"] += 1
            counts["lined up"] += column == home and size > 1
            counts["offered"] += any(
                frozenset((column, other)) in offers for other in homes
            ) and not (column == home and size > 1)
            counts["not extracted"] += column is None
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fewer trials; fail below the floors")
    arguments = parser.parse_args()
    seeds = range(8) if arguments.check else range(200, 220)  # The first eight were tuned on.
    figures = {"wrong": 0}
    for name, (headings, layouts, reposts) in SETS.items():
        counts = Counter()
        with timed() as cost:
            for seed in seeds:
                counts += score(*trial(boards(seed, headings, layouts=layouts, reposts=reposts)))
        figures[name] = counts["lined up"] / counts["fields"]
        figures["wrong"] += counts["wrong"]
        print(
            f"{name:38} {figures[name]:6.1%} of {counts['fields']} lined up, "
            f"{counts['wrong']} wrongly, {counts['offered']} more offered, "
            f"{counts['not extracted']} not extracted; {cost.cpu / len(seeds):.2f} s a trial"
        )
    if arguments.check:
        hold(figures, FLOORS, {"wrong": 0})


if __name__ == "__main__":
    main()
