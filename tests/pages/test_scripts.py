import pytest

from gleanery import extract
from gleanery.pages.urls import referer_for

FUNCTIONS = """<script>
function view(id, kind) { var url = "/n/" + id + "?k=" + kind; window.open(url, "_blank"); }
function either(id) { if (id > 2) { location.href = '/new/' + id }
else { location.href = '/old/' + id } }
</script>"""


@pytest.mark.parametrize(
    ("attributes", "link"),
    [
        ("""href="javascript:open('/n/{}')\"""", "/n/1"),
        ("""href="javascript:window.open('n/{}.html', 'w', 'a=(1)')\"""", "/n/1.html"),
        ("""href="javascript:urlOpen('https://a.example/n/{}')\"""", "/n/1"),
        ("""href="javascript:void(0)" onclick="view({}, 'a,b')\"""", "/n/1?k=a,b"),
        ("""href="#" onclick="openDetail('show.jsp?id={}'); return false\"""", "/show.jsp?id=1"),
        ("""href="/n/{0}" onclick="showCount('/count/{0}')\"""", "/n/1"),
        ("""href="#" onclick="track('/t/{}')\"""", None),
        ("""href="javascript:either({})\"""", None),
    ],
)
def test_a_script_link_is_read_where_it_is_plain(attributes, link):
    rows = "".join(
        f"<li><a {attributes.format(n)}>第{n}号采购项目招标公告</a> <span>2025-06-0{n}</span>"
        for n in range(1, 7)
    )
    first = extract(f"{FUNCTIONS}<ul>{rows}</ul>", "https://a.example/").records[0]

    assert [cell for cell in first.values() if "//" in cell] == [f"https://a.example{link}"] * bool(
        link
    )


@pytest.mark.parametrize(
    ("url", "referer"),
    [
        ("https://a.example/x", "https://a.example/l?q=1"),
        ("https://b.example/x", "https://a.example/"),
        ("http://a.example/x", ""),
    ],
)
def test_a_referer_tells_another_site_only_the_origin(url, referer):
    assert referer_for(url, "https://me:secret@a.example/l?q=1#top") == referer
