"""Invented loads and notices, posted again in other words and layouts.

The wordings come in three sets. The last is kept out of all tuning.
"""

import random

CITIES = {
    "成都": "四川省", "合肥": "安徽省", "扬州": "江苏省", "临沂": "山东省", "佛山": "广东省",
    "洛阳": "河南省", "绵阳": "四川省", "赣州": "江西省", "宝鸡": "陕西省", "襄阳": "湖北省",
}  # fmt: skip
WORDINGS = {
    "tuned": {
        "goods": [
            "钢管", "瓷砖", "饲料", "纸箱", "面粉", "塑料颗粒",
            "轮胎", "玻璃", "棉花", "啤酒", "电缆", "家具",
        ],
        "forms": [
            "{a}-{b} 有{goods}{weight}，求{truck}，{price}，{day}装",
            "{day}{a}装{goods}{weight}去{b}，要{truck}一台，给{price}",
            "本人有{weight}{goods}需从{a}运往{b}，{truck}优先，运费{price}，{day}可装",
            "起点{a} 终点{b} 货物：{goods} 重量：{weight} 车型：{truck} 运价：{price} 时间：{day}",
            "【找车】{a}发{b}，{goods}，{weight}，{truck}，{day}，{price}",
            "{a}到{b}的{goods}谁能拉？{weight}，{truck}，{price}，{day}走",
        ],
        "fillers": [
            "随到随装", "货主直发", "不压车", "老客户优先", "看到速回", "手续齐全",
            "结账痛快", "路好走", "长期合作", "手慢无",
        ],
    },
    "also tuned": {
        "goods": [
            "铝材", "苹果", "饮料", "木板", "药材", "石膏板",
            "布匹", "洗衣液", "废纸", "大蒜", "汽车配件", "沥青",
            "红薯", "海绵", "保温棉", "矿泉水", "脚手架", "菜籽油",
            "旧机床", "猪饲料", "锂电池", "花生", "铁丝网", "卫生纸",
            "玉米", "塑料颗粒", "电缆", "化肥", "家具", "啤酒",
            "铝合金门窗", "冻鸡", "石英砂", "方便面", "轮胎", "彩钢瓦",
            "水泥管", "西瓜", "棉纱", "玻璃瓶", "钢结构", "面粉",
            "空调", "木托盘", "尿素", "食用油", "电动车", "大理石",
            "辣椒", "槽钢", "纸浆", "橡胶", "冰箱", "大豆",
            "防水卷材", "保温板", "鸡蛋", "机械配件", "生石灰", "服装",
            "土豆", "螺纹钢", "纸箱", "饲料添加剂", "洗衣机", "茶叶",
            "耐火砖", "塑料管", "白酒", "农机", "焦炭", "棉被",
            "小麦", "铜线", "橘子", "纸巾", "水泵", "岩棉板",
            "豆粕", "桌椅", "润滑油", "废铁", "光伏板", "牛奶",
            "生姜", "铝锭", "可乐", "办公用品", "挖机配件", "石膏粉",
            "棉花", "不锈钢板", "鲜花", "快递包裹", "煤泥", "瓷器",
            "红枣", "方管", "酱油", "编织袋", "变压器", "腻子粉",
            "木炭", "沙发", "电瓶", "甘蔗", "图书", "保鲜膜",
        ],
        "forms": [
            "{a}至{b}，{weight}{goods}，寻{truck}，{price}，{day}提货",
            "哪位师傅{day}跑{a}到{b}？{goods}{weight}，{truck}就行，{price}",
            "{goods}{weight}，{a}出发送{b}，{day}上货，用{truck}，费用{price}",
            "{day} {a}>>{b} / {goods} / {weight} / {truck} / {price}",
            "厂里{goods}一共{weight}，{day}在{a}装货，{b}卸货，招{truck}，报酬{price}",
            "诚招{truck}承运{goods}，{a}—{b}，净重{weight}，{price}，{day}起运",
            "出{goods}{weight}，{a}→{b}，{day}，{truck}，{price}，能走的说话",
            "{a}这边有{goods}要发{b}，大概{weight}，{truck}来，{price}，{day}装车",
            "{day}有一票{goods}，{weight}，由{a}至{b}，征{truck}，预算{price}",
            "{truck}看过来：{a}~{b}，品名{goods}，计{weight}，全程{price}，{day}发车",
            "代客户找{truck}，{a}提{goods}{weight}送{b}，{day}，一口价{price}",
            "{a} {b} {goods} {weight} {truck} {price} {day}",
            "{day}{a}发{b}，{goods}{weight}，需{truck}，运费{price}",
            "【货源】{a}--{b}，{weight}{goods}，{truck}优先，{price}，{day}可装",
            "哪位师傅{day}从{a}去{b}？带{goods}{weight}，{truck}，给{price}",
            "厂里{goods}{weight}等着走，{a}装，{b}卸，{day}，{truck}，{price}到付",
            "始发：{a} 目的：{b} 货：{goods} 重：{weight} 车：{truck} 价：{price} 时间：{day}",
            "诚寻{truck}一辆，{day}自{a}运{goods}往{b}，共计{weight}，酬劳{price}",
            "{a}至{b}急缺{truck}，货是{goods}，{weight}，{day}装，运价{price}",
            "本人有{weight}{goods}需从{a}运到{b}，{day}，求{truck}，愿付{price}",
            "{day}｜{a}＞{b}｜{goods}｜{weight}｜{truck}｜{price}",
            "找个{truck}，{day}到{a}装{goods}，拉到{b}，{weight}，{price}包干",
            "新到货源：{goods}，净重{weight}，{a}起运，目的地{b}，{truck}，{day}，{price}",
            "{a}走{b}的{truck}有吗，{goods}{weight}，{day}就能装，{price}",
            "{a}出发到{b}，{goods}，{weight}，{truck}，{day}，出{price}，有车的回个话",
            "求{truck}！{goods}{weight}从{a}发{b}，{day}装货，运费给到{price}",
            "{day}，{a}有{weight}的{goods}要送到{b}，{truck}都行，{price}一趟",
            "路线{a}-{b}；货物{goods}；重量{weight}；车型{truck}；报价{price}；装货{day}",
            "帮朋友发个货，{goods}，{a}去{b}，差不多{weight}，{day}走，得用{truck}，{price}",
            "{a}直达{b} {day}配{goods}{weight} 缺{truck} 价格{price}",
            "{a}到{b}，{goods}{weight}，要{truck}，{day}装车，运费{price}，欢迎联系",
            "{day}需要一辆{truck}，把{weight}{goods}从{a}拉到{b}，费用{price}",
            "[急] {a} >> {b} / {goods} / {weight} / {truck} / {price} / {day}",
            "我司现有{goods}一批，重约{weight}，{day}由{a}发往{b}，诚邀{truck}车主承接，运费{price}",
            "{goods}，{weight}，装货地{a}，卸货地{b}，{truck}，{day}，{price}可谈",
            "有没有{day}能从{a}跑{b}的{truck}？就{weight}{goods}，开价{price}",
            "{day}装，{a}拉{goods}到{b}，{weight}，找{truck}，运费{price}",
            "货讯：{goods}{weight}，起点{a}，终点{b}，用车{truck}，{day}，{price}",
            "{a}发往{b}的{goods}还差一个{truck}，{weight}，{price}，{day}装",
            "麻烦问下谁有{truck}，{day}帮我从{a}送{weight}{goods}去{b}，给{price}",
            "{price}找车！{a}—{b}，{goods}，{weight}左右，{truck}，{day}",
            "{b}卸货，{a}装货，装的是{goods}，共{weight}，限{truck}，{day}，{price}",
            "{a}往{b}走一车{goods}，{weight}，{truck}，{day}，{price}",
            "寻{truck}：{goods}{weight}，{a}装{b}卸，{day}，运费{price}",
            "现在{a}有{goods}{weight}待运，送{b}，{day}提，{truck}均可，{price}",
            "{day}的货，{a}到{b}，拉{goods}，毛重{weight}，{truck}，出价{price}，可小刀",
            "{truck}师傅请看，{a}=>{b}，{weight}{goods}，{price}，{day}准时装",
            "托运{goods}{weight}，自{a}至{b}，拟用{truck}，装运日{day}，总价{price}",
            "{a}到{b}有{goods}{weight}，找辆{truck}，{day}装，{price}",
            "{day}从{a}发一批{goods}去{b}，重{weight}，需要{truck}，运费{price}",
            "货物：{goods} 重量：{weight} 线路：{a}-{b} 车型：{truck} 运费：{price} 日期：{day}",
            "招{truck}司机，{a}装{weight}{goods}，{b}下货，{day}，{price}",
            "{goods}{weight}急走，{a}→{b}，{truck}，{day}，价格{price}",
            "有回{b}的{truck}吗？{a}这里有{goods}{weight}，{day}可以装，运费{price}",
        ],
        "fillers": [
            "当天结清", "一手货源", "装卸都快", "绝不放空", "有兴趣的滴滴我",
            "平台担保", "好装好卸", "非中介", "走过路过别错过", "等你来",
            "懂的来", "不墨迹", "高速费自理", "场地宽敞", "叉车装卸",
            "老板人好", "信息真实可靠", "抓紧时间哦", "熟手优先", "卸完就打款",
            "有意私聊", "价格好商量", "货已备齐", "不用排队", "欢迎老司机",
            "中介勿扰", "装车快", "谢谢各位", "先到先得", "速度联系",
            "不压车", "货主直发", "可长期跑", "道路通畅", "诚信经营",
            "看到回电", "现金结算", "非诚勿扰", "全程高速", "随到随装",
            "路况好", "不扣运费", "打电话说", "今年长期要车", "装卸不用管",
            "靠谱的来", "结算及时", "线路固定", "司机免费注册", "老客户",
            "不用等", "运费秒结", "价格公道", "长期有货", "有意者速来",
            "证件要齐", "路上不堵", "谢绝倒货", "装好就走", "老板爽快",
            "无需等待", "请尽快联系", "回单结算", "货在路边", "常年发货",
            "看清再问", "只要实在人", "感谢转发", "装车很快", "信誉第一",
            "欢迎咨询", "不要信息部", "卸货方便", "路桥费另算", "急急急",
            "多劳多得", "有单有票", "合作愉快", "随时可装", "不压运费",
            "有意请电联", "货好装", "结算快", "老板厚道", "长期用车",
            "无中介费", "速来", "一装一卸",
        ],
    },
    "held out": {
        "goods": [
            "花椒", "角钢", "食盐", "泡沫箱", "发电机", "涂料",
            "竹竿", "床垫", "轴承", "香蕉", "石子", "毛巾",
        ],
        "forms": [
            "{a}-{b}，{goods}，{weight}，求{truck}，{day}装，运费{price}",
            "{day}有{weight}{goods}从{a}运往{b}，想找{truck}，报价{price}",
            "求助：{goods}{weight}要从{a}拉去{b}，{truck}，{day}，{price}以内谈",
            "装：{a}，卸：{b}，货：{goods}{weight}，车：{truck}，{day}，{price}",
            "{truck}来一辆，{a}发{b}，{goods}{weight}，{day}装车，运费{price}现结",
            "新单！{a}至{b}，{weight}{goods}，{day}起运，{truck}，{price}",
        ],
        "fillers": [
            "装卸方便", "诚信第一", "欢迎来电", "不等车", "货到付清",
            "老板实在", "长期合作优先", "手续齐全", "速联", "谢谢",
        ],
    },
}  # fmt: skip
TRUCKS = ["高栏车", "平板车", "厢式货车", "冷藏车"]


def load(draw, goods):
    a, b = draw.sample(sorted(CITIES), 2)
    return {
        "a": a,
        "b": b,
        "goods": draw.choice(goods),
        "weight": draw.randrange(10, 70) / 2,
        "truck": draw.choice(TRUCKS),
        "price": draw.randrange(20, 99) * 100,
        "day": draw.randrange(1, 29),
    }


def neighbour(draw, one, goods):
    """Return a load that differs from another in one fact."""
    other = load(draw, goods)
    changes = [{name: other[name]} for name in one if other[name] != one[name]]
    changed = one | draw.choice([*changes, {"a": one["b"], "b": one["a"]}])
    return changed if changed["a"] != changed["b"] else neighbour(draw, one, goods)


def worded(draw, one, wordings):
    def place(city):
        return draw.choice([city, f"{city}市", CITIES[city][:-1] + city, f"{CITIES[city]}{city}市"])

    weight, price = one["weight"], one["price"]
    text = draw.choice(wordings["forms"]).format_map(
        one
        | {
            "a": place(one["a"]),
            "b": place(one["b"]),
            "weight": draw.choice([f"{weight:g}吨", f"{weight:g}T", f"{weight * 1000:g}公斤"]),
            "price": draw.choice([f"{price}元", f"{price}块", f"¥{price}"]),
            "day": f"6月{one['day']}{draw.choice('日号')}",
        }
    )
    return "，".join([text, *draw.sample(wordings["fillers"], draw.randrange(3))])


def reposted_loads(name, families=300):
    """Return records with a `text` and a `cluster`: three of a load, and two of its neighbours."""
    draw, wordings, records = random.Random(1), WORDINGS[name], []
    for _ in range(families):
        one = load(draw, wordings["goods"])
        for each in (one, one, one, *(neighbour(draw, one, wordings["goods"]) for _ in "ab")):
            records.append({"text": worded(draw, each, wordings), "cluster": tuple(each.values())})
    return records


def boards(count=70):
    """Return the rows of four boards, each with its own layout and about half of the loads."""
    draw, wordings = random.Random(2), WORDINGS["tuned"]
    loads = [load(draw, wordings["goods"]) for _ in range(count // 2)]
    loads += [neighbour(draw, one, wordings["goods"]) for one in loads]

    def in_full(city):
        return f"{CITIES[city]} {city}市 市辖区"

    layouts = [
        lambda x: {
            "起点": x["a"], "终点": x["b"], "货物": x["goods"], "重量(吨)": f"{x['weight']:g}",
            "车型": x["truck"], "运费": f"{x['price']}元",
            "装车日期": f"2025-06-{x['day']:02}",
        },
        lambda x: {
            "线路": f"{in_full(x['a'])} → {in_full(x['b'])}", "货名": x["goods"],
            "吨位": f"{x['weight']:g}吨", "报价": f"¥{x['price']:,}",
            "装货时间": f"6月{x['day']}日", "所需车型": x["truck"],
        },
        lambda x: {"货源信息": worded(draw, x, wordings)},
        lambda x: {
            "出发地": f"{x['a']}市", "目的地": f"{x['b']}市", "装车时间": f"2025/6/{x['day']}",
            "详情": f"{x['goods']} {x['weight']:g}吨 求{x['truck']} {x['price']}元",
        },
    ]  # fmt: skip
    return [
        [
            layout(one) | {"link": f"https://board{number}.example/load/{1000 + at}"}
            for at, one in enumerate(loads)
            if at % 4 == number or draw.random() < 0.4
        ]
        for number, layout in enumerate(layouts)
    ]


def portals(projects=20):
    """Return the rows of four portals, each with every project's call, correction and award."""
    draw, notices = random.Random(3), []
    for number in range(projects):
        city = draw.choice(sorted(CITIES))
        buyer = city + draw.choice(["市第一医院", "市教育局", "职业学院"])
        name = buyer + draw.choice(["空调", "物业服务"]) + f"采购项目（第{number + 1}批）"
        budget, day = draw.randrange(30, 900), draw.randrange(1, 9)
        for later, kind in enumerate(["招标公告", "更正公告", "中标公告"]):
            notices.append(
                (city, buyer, name, f"ZC2025-{number:03}", budget, kind, day + 9 * later)
            )
    layouts = [
        lambda city, buyer, name, code, budget, kind, day: {
            "标题": name + kind, "采购人": buyer, "预算（万元）": str(budget),
            "发布时间": f"2025-06-{day:02}",
        },
        lambda city, buyer, name, code, budget, kind, day: {
            "公告名称": f"【{kind}】{name}", "项目编号": code, "地区": CITIES[city],
            "日期": f"2025年6月{day}日",
        },
        lambda city, buyer, name, code, budget, kind, day: {
            "项目名称": name, "公告类型": kind, "招标人": buyer, "项目编号": code,
            "预算金额": f"{budget * 10000:,}元", "发布日期": f"2025/06/{day:02}",
        },
        lambda city, buyer, name, code, budget, kind, day: {
            "信息标题": f"[{city}]恒一招标有限公司关于{name}的{kind}",
            "时间": f"2025-06-{day:02} 10:20",
            "text": f"项目编号：{code}\n项目名称：{name}\n"
            f"预算金额：{budget}万元\n采购单位：{buyer}",
        },
    ]  # fmt: skip
    return [
        [
            layout(*notice) | {"link": f"https://portal{number}.example/n/{7000 + at}"}
            for at, notice in enumerate(notices)
        ]
        for number, layout in enumerate(layouts)
    ]
