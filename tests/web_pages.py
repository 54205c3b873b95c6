"""Small pages for the sites that the walks' tests serve."""

CITIES = ["北京", "上海", "成都", "西安", "武汉", "南京", "青岛"]
CARGO = ["钢材", "煤炭", "水果", "家具", "建材"]


def page(title, text="", links=()):
    """`links` holds URLs, or pairs of a URL and its label."""
    pairs = [(link, link) if isinstance(link, str) else link for link in links]
    anchors = " and then ".join(f'<a href="{href}">{label}</a>' for href, label in pairs)
    return f"<title>{title}</title><h1>{title}</h1>{text}<p>From here on, see {anchors}.</p>"


def loads(numbers):
    rows = "".join(
        f"<tr><td>L{n:04}<td>{CITIES[n % 7]}<td>{CARGO[n % 5]}<td>{n * 3 + 1}吨" for n in numbers
    )
    return f'<table class="loads"><tr><th>编号<th>城市<th>货物<th>重量{rows}</table>'


def tenders(numbers):
    cards = "".join(
        f'<div class="tender"><h3>Tender {n} for resurfacing the road to {CITIES[n % 7]}</h3>'
        f'<span class="buyer">Council {n % 4}</span>'
        f'<span class="due">2026-03-{n % 28 + 1:02}</span></div>'
        for n in numbers
    )
    return f'<div class="tenders">{cards}</div>'


def titles(workspace, name="site"):
    return sorted(record.fields["title"] for record in workspace.records(name))
