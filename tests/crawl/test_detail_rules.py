"""The detail rule is part of the rule file: shown, edited, versioned and reverted."""

import tomllib

import pytest

from gleanery.rules import toml
from tests.boards import loads, publish


def notice(number, container="body", more=""):
    return (
        f"<h1>货源{number}</h1><dl><dt>车长<dd>{number}米<dt>电话<dd>1380000{number:04}{more}</dl>"
        f"<div class={container} data-dock=D{number}>"
        f"第{number}批货物需要篷布，明早八点装车，不压车。</div>"
    )


@pytest.fixture
def url(site):
    site.pages |= {f"/load/{number}": notice(number) for number in range(1, 9)}
    return publish(site, loads(8))


def test_the_detail_rule_is_shown_edited_and_reverted(site, workspace, crawl, url):
    crawl(url, details=True)
    (learned,) = workspace.rule_versions("loads")
    (details,) = tomllib.loads(learned.toml)["details"]
    assert (details["labels"], details["text"]) == (["车长", "电话"], "div.body")

    dock = '[[details.columns]]\nname = "dock"\nselector = ".body"\nattribute = "data-dock"'
    workspace.set_rule("loads", learned.toml.replace(', "电话"', "") + dock)
    site.pages["/load/9"] = notice(9)
    publish(site, loads(9))
    workspace.refresh()
    newest = max(workspace.records("loads"), key=lambda record: record.id)
    assert (newest.fields["dock"], "电话" in newest.fields) == ("D9", False)

    assert workspace.revert_rule("loads", 1).toml == learned.toml
    workspace.refresh()
    assert workspace.record(newest.id).fields["电话"] == "13800000009"


def test_a_label_that_appears_later_makes_one_version(site, workspace, crawl, url):
    crawl(url, details=True)
    site.pages["/load/1"] = notice(1, more="<dt>温度<dd>零下18度")
    site.pages["/load/2"] = notice(2, more="<dt>包装<dd>纸箱")
    workspace.refresh()

    _, second = workspace.rule_versions("loads")
    assert {"温度", "包装"} < set(toml.loads(second.toml).details[0].labels)


def test_a_rule_given_again_keeps_what_its_detail_pages_taught(workspace, crawl, url):
    rule = next(workspace.preview([url])).rule
    for _ in range(2):
        crawl(url, details=True, rule=rule)

    assert [version.origin for version in workspace.rule_versions("loads")] == ["given"] * 2


def test_lists_that_share_a_rule_keep_a_detail_rule_for_each_template(site, workspace, crawl, url):
    site.pages |= {f"/load/{number}": notice(number, "award") for number in range(9, 17)}
    crawl([url, publish(site, loads(16)[:8], "/awards")], details=True)

    (shared,) = workspace.rules("loads")
    assert {rule.text for rule in toml.loads(shared.toml).details} == {"div.body", "div.award"}
    assert all("篷布" in record.fields["text"] for record in workspace.records("loads"))
    assert workspace.refresh()[0].changed == 0


@pytest.mark.parametrize(("is_upgraded", "changed"), [(True, 1), (False, 8)])
def test_text_that_styles_hide_leaves_an_upgraded_source_without_news(
    site, workspace, crawl, url, is_upgraded, changed
):
    def serve(style, edited=0):
        for number in range(1, 9):
            page = notice(number).replace("米", f"{'半' * (number == edited)}米<i class=x>广告</i>")
            site.pages[f"/load/{number}"] = style + page

    serve("")  # Release 0.1.0 read the page as if it had no styles.
    crawl(url, details=True)
    if is_upgraded:
        with workspace._store.transaction() as db:
            db.execute("UPDATE _sources SET evidence = '{\"first_pass_after_upgrade\": 2}'")
    serve("<style>.x{display:none}</style>", edited=3)
    (report,) = workspace.refresh()
    assert (report.new, report.changed) == (0, changed)
    assert [record.fields["车长"] for record in workspace.records("loads")].count("5米") == 1
