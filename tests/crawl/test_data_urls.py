"""Start URLs that give data rather than a page."""

import json
from urllib.parse import parse_qsl, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.pages.page import Page
from gleanery.rules.data_pages import as_list_page
from gleanery.rules.extract import read_listing
from gleanery.rules.rule import Column, Rule
from tests.boards import cargo_of, loads
from tests.sites import Reply

# The last page has one row, which XML does not mark as one of a list.
ROWS = loads(11)


def fields(row):
    return {
        "id": row["number"],
        "title": row["货物"],
        "city": row["出发地"],
        "url": f"/load/{row['number']}",
    }


def item(row):
    return f"<li><a href='/load/{row['number']}'>{row['货物']}</a> <span>{row['日期']}</span></li>"


def table_row(row):
    return (
        f"<tr><td><a href='/load/{row['number']}'>{row['货物']}</a></td><td>{row['日期']}</td></tr>"
    )


def xml(row):
    return "".join(f"<{name}>{value}</{name}>" for name, value in fields(row).items())


def each(template, rows, part):
    return "".join(template.format(part(row)) for row in rows)


def csv(rows, separator=","):
    lines = [fields(ROWS[0]), *(fields(row).values() for row in rows)]
    return "".join(separator.join(map(str, line)) + "\r\n" for line in lines)


FORMATS = {
    "jsonp": ("text/javascript", lambda rows: f"cb({json.dumps({'rows': [*map(fields, rows)]})});"),
    "json lines": (
        "application/x-ndjson",
        lambda rows: "".join(json.dumps(fields(r)) + "\n" for r in rows),
    ),
    "json in a string": (
        "application/json",
        lambda rows: json.dumps({"d": json.dumps([*map(fields, rows)])}),
    ),
    "html in json": (
        "application/json",
        lambda rows: json.dumps({"data": {"html": f"<ul>{each('{}', rows, item)}</ul>"}}),
    ),
    "table rows in json": (
        "application/json",
        lambda rows: json.dumps({"html": each("{}", rows, table_row)}),
    ),
    "array of html": ("application/json", lambda rows: json.dumps({"items": [*map(item, rows)]})),
    "bare table rows": ("text/html", lambda rows: each("{}", rows, table_row)),
    "xml": (
        "text/xml",
        lambda rows: f"<result><rows>{each('<row>{}</row>', rows, xml)}</rows></result>",
    ),
    "xml attributes": (
        "application/xml",
        lambda rows: (
            "<r>"
            + each('<row id="{0[id]}" title="{0[title]}" url="{0[url]}"/>', rows, fields)
            + "</r>"
        ),
    ),
    "html in cdata": (
        "text/xml",
        lambda rows: (
            f"<store><set>{each('<record><![CDATA[{}]]></record>', rows, item)}</set></store>"
        ),
    ),
    "csv": ("text/csv", csv),
    "gbk tsv": ("text/tab-separated-values", lambda rows: csv(rows, "\t").encode("gbk")),
}


def query(visit):
    return dict(parse_qsl(urlsplit(visit.path).query))


def assert_read(site, workspace, rows=ROWS):
    held = [set(record.fields.values()) for record in workspace.records("loads")]
    assert len(held) == len(rows)
    for cells, row in zip(held, rows, strict=True):
        assert {row["货物"], site.url(f"/load/{row['number']}")} <= cells


@pytest.mark.parametrize("name", sorted(FORMATS.keys() - {"bare table rows"}))
def test_a_paged_data_url_is_read_to_its_end(site, workspace, crawl, name):
    media, write = FORMATS[name]

    def answer(visit):
        start = 5 * (int(query(visit)["page"]) - 1)
        return Reply(write(ROWS[start : start + 5]), headers={"Content-Type": media})

    site.pages["/data"] = answer
    report = crawl(site.url("/data?page=1"))

    assert report.ok, report.failed_pages
    assert_read(site, workspace)
    assert workspace.refresh()[0].unchanged == len(ROWS)


@pytest.mark.parametrize("name", FORMATS)
def test_a_preview_reads_the_same_formats(site, workspace, name):
    media, write = FORMATS[name]
    site.pages["/data"] = Reply(write(ROWS), headers={"Content-Type": media})

    (preview,) = workspace.preview([site.url("/data")])

    assert [
        row["货物"] in record.values() for row, record in zip(ROWS, preview.records, strict=True)
    ] == [True] * 11


def test_a_csv_row_that_cannot_be_read_fails_the_source(site, crawl):
    site.pages["/a.csv"] = Reply(
        csv(ROWS) + "1,2,3,4,5,6\n", headers={"Content-Type": "application/octet-stream"}
    )

    assert not crawl(site.url("/a.csv")).ok


def test_the_link_header_leads_on(site, workspace, crawl):
    def answer(visit):
        start = int(query(visit).get("since", 0))
        link = (
            '</api?a=1,2>; rel="first"'
            + f', </api?since={start + 5}>; title="x"; rel="next nofollow"' * (start < 10)
        )
        return Reply(
            json.dumps([*map(fields, ROWS[start : start + 5])]),
            headers={"Link": link, "X-Total-Count": 11},
        )

    site.pages["/api"] = answer

    assert crawl(site.url("/api")).sources[0].why.code == "verdict.total_held"
    assert_read(site, workspace)
    assert len(site.paths) == 3


def rss(rows, extra=""):
    items = each(
        "<item><title><![CDATA[{0[title]}]]></title><link>{0[url]}</link><guid>g{0[id]}</guid>"
        "<dc:creator>R&D&nbsp;{0[city]}</dc:creator>"
        "<description>&lt;p&gt;A &amp;amp; B&lt;/p&gt;</description></item>",
        rows,
        fields,
    )
    channel = f"<channel><title>货源</title>{extra}{items}</channel>"
    return f'<rss version="2.0" xmlns:dc="urn:dc" xmlns:a="urn:a">{channel}</rss>'


def atom(rows, extra=""):
    entries = each(
        "<entry><id>g{0[id]}</id><title>{0[title]}</title>"
        '<link rel="self" href="/x/{0[id]}"/><link href="{0[url]}"/>'
        "<author><name>R&amp;D {0[city]}</name></author>"
        '<summary type="html">A &amp;amp; B</summary></entry>',
        rows,
        fields,
    )
    space = '"http://www.w3.org/2005/Atom"'
    return f'<?xml version="1.0"?><feed xmlns={space} xmlns:a={space}>{extra}{entries}</feed>'


@pytest.mark.parametrize("feed", [rss, atom])
def test_a_feed_is_read_and_what_leaves_it_is_not_gone(site, workspace, crawl, feed):
    site.pages["/feed"] = feed(ROWS[:10], '<a:link rel="next" href="/older"/>')
    site.pages["/older"] = feed(ROWS[10:])

    assert crawl(site.url("/feed")).ok
    assert_read(site, workspace)
    first = next(workspace.records("loads")).fields
    assert (first["title"], first["author"], first["summary"]) == (
        ROWS[0]["货物"],
        "R&D 武汉",
        "A & B",
    )
    site.pages["/feed"] = feed(loads(13)[:10])
    reports = [workspace.refresh()[0] for _ in range(3)]
    assert [(r.ok, r.new, r.gone) for r in reports] == [(True, 2, 0), (True, 0, 0), (True, 0, 0)]


def test_a_rule_with_css_selectors_still_reads_xml(site, workspace, crawl):
    site.pages["/feed"] = rss(ROWS)

    assert crawl(site.url("/feed"), rule=Rule("item", (Column("id", "guid"),))).new == len(ROWS)


def test_a_feed_in_gbk_is_decoded_by_its_declaration(site, workspace, crawl):
    text = '<?xml version="1.0" encoding="GBK"?>' + rss(ROWS)
    site.pages["/feed"] = Reply(text.encode("gbk"), headers={"Content-Type": "text/xml"})
    crawl(site.url("/feed"))

    assert [record.fields["title"] for record in workspace.records("loads")] == cargo_of(ROWS)


def test_records_with_markup_in_a_field_stay_data():
    posts = [fields(row) | {"body": f"<p>{'长文' * 500}</p>"} for row in ROWS]
    page = Page(json.dumps({"posts": posts, "pager": "<div><a href=#>2</a></div>"}))

    assert as_list_page(page) is page


def test_an_xml_entity_is_never_expanded():
    text = (
        '<?xml version="1.0"?><!DOCTYPE r [<!ENTITY a "secret">]><r><i><n>&a;</n><m>1</m></i></r>'
    )

    assert "secret" not in as_list_page(Page(text)).text


PIECES = [
    "<?xml version='1.0'?>",
    "<rss>",
    "<feed>",
    "<channel>",
    "<item>",
    "</item>",
    "<a b='1' c='2'>",
    "</a>",
    "<link href='x'/>",
]
PIECES += [
    "<![CDATA[",
    "]]>",
    "<li>x</li>",
    "&",
    "&#0;",
    "<guid/>",
    "<author><x/></author>",
    "text",
    '{"a":',
    '"',
    "[",
    "]",
    "}",
    "\n",
]


@given(st.sampled_from(["<rss>", "<r>", ""]), st.lists(st.sampled_from(PIECES), max_size=14))
def test_any_response_gives_a_page_that_can_be_read(start, pieces):
    page = as_list_page(Page(start + "".join(pieces), "http://a.example/"), "text/xml")
    listing = read_listing(page)
    again = as_list_page(
        Page(start + "".join(pieces), "http://a.example/"), "text/xml", listing.rule
    )

    assert not listing.rule or read_listing(again, rule=listing.rule).records == listing.records
