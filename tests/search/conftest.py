import pytest

COLUMNS = ("no", "起点", "终点", "车型", "price", "重量", "date", "note")
LOADS = [
    ("a", "成都", "北京", "冷链车", "2500元", "5吨", "2025-06-30", "在建工程材料…需要雨布"),
    ("b", "成都", "上海", "冷藏車", "4000元", "5000公斤", "2025-06-01", "Frozen peas, boxed"),
    ("c", "广州", "上海", "高栏车", "1.2万元", "30吨", "2025-05-03", "A truckload of steel pipes"),
    ("d", "北京", "成都", "厢式车", "面议", "9.6吨", "2024-12-31", "Pipes of steel, by truck"),
]


@pytest.fixture
def loads(workspace):
    workspace.add("loads", [dict(zip(COLUMNS, row, strict=True)) for row in LOADS], key="no")
    return workspace


@pytest.fixture
def found(workspace):
    """Search, and return the `no` of each full match, in order, as one string."""

    def search(query, **options):
        hits = workspace.search(query, **options)
        return "".join(hit.fields["no"] for hit in hits if not hit.partial)

    return search
