"""The message mechanism, and the agreement of the source with the catalogs."""

import ast
import pickle
import re
from functools import cache
from pathlib import Path
from string import Formatter

import pytest

import gleanery
from gleanery import errors, messages
from gleanery.errors import NotFoundError
from gleanery.messages import Message, render
from gleanery.store.runs import Report
from tests.sites import Reply

SOURCE = Path(gleanery.__file__).parent
PREFIXES = sorted(path.stem for path in messages.CATALOGS.glob("*.toml"))
ENTRIES = {
    f"{prefix}.{name}": entry
    for prefix in PREFIXES
    for name, entry in messages.catalog(prefix).items()
    if name != "labels"
}
CODE = re.compile(r"[a-z_]+\.[a-z0-9_]+")
COMMAND_OR_FLAG = re.compile(
    r"(?<![\w-])--?[a-z]|`gleanery|pip install|gleanery (?:crawl|refresh|import|export|extract"
    r"|status|search|serve|rule|columns|duplicates|vocabulary|patents|cluster|worker|login)\b"
)


def facts_in(template):
    return {field for _, field, _, _ in Formatter().parse(template) if field}


def wordings(entry):
    yield from (entry[key] for key in ("en", "zh", "cli", "python") if key in entry)
    yield from entry.get("web", {}).values()


@cache
def nodes():
    return [
        (f"{path.relative_to(SOURCE)}:{node.lineno}", node)
        for path in SOURCE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call | ast.Constant)
    ]


def name_of(node):
    return ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""


def codes_given(call):
    """Yield the codes among a call's arguments, also in `a if test else b`."""
    name = name_of(call)
    for argument in call.args:
        choices = [argument.body, argument.orelse] if type(argument) is ast.IfExp else [argument]
        for text in (one.value for one in choices if isinstance(one, ast.Constant)):
            takes_code = name.endswith(("Message", "Error", "Waiting")) and CODE.fullmatch(
                f"{text}"
            )
            if takes_code or (text in ENTRIES and argument is call.args[0]):
                yield text


def test_each_call_gives_the_facts_that_its_entry_words():
    faults = []
    for place, call in nodes():
        for code in codes_given(call) if isinstance(call, ast.Call) else ():
            given = {keyword.arg for keyword in call.keywords}
            if code not in ENTRIES:
                faults.append(f"{place}: no entry for {code}")
            elif None not in given and len(call.args) == 1:
                needed = set().union(*map(facts_in, wordings(ENTRIES[code])))
                faults += [f"{place}: {code} needs {fact}" for fact in needed - given]
    assert not faults


def written_out(node):
    """Whether an expression is text in the source, rather than a code or a message."""
    if isinstance(node, ast.IfExp):
        return written_out(node.body) or written_out(node.orelse)
    if isinstance(node, ast.Constant):
        return bool(node.value) and isinstance(node.value, str) and node.value not in ENTRIES
    return isinstance(node, ast.JoinedStr)


def test_no_message_is_worded_in_the_source():
    ours = [name for name in vars(errors) if name.endswith("Error")]
    place_of_message = dict.fromkeys([*ours, "Remark", "note", "progress", "_progress"], 0)
    place_of_message["Failure"] = 1
    faults = []
    for place, call in nodes():
        at = place_of_message.get(name_of(call))
        if at is not None and call.args[at:] and written_out(call.args[at]):
            faults.append(place)
    assert not faults, " ".join(faults)


def test_each_reason_that_reports_count_by_has_its_chinese():
    reasons = {
        call.args[0].value
        for _, call in nodes()
        if name_of(call) in ("Failure", "failed", "skip") and call.args
        if isinstance(call.args[0], ast.Constant)
    }
    assert len(reasons) > 15
    lacking = {one for one in reasons if messages.label(one, "zh") == one}
    assert not lacking, sorted(lacking)


def test_no_entry_is_unused():
    used = {node.value for _, node in nodes() if isinstance(node, ast.Constant)}
    assert sorted(ENTRIES.keys() - used) == []


def test_each_entry_has_both_languages_with_the_same_facts():
    for code, entry in ENTRIES.items():
        assert entry.keys() <= {"en", "zh", "cli", "python", "web"}, code
        for pair in (entry, entry.get("web", entry)):
            assert facts_in(pair["en"]) == facts_in(pair["zh"]), code


def test_no_browser_wording_names_a_command_or_flag():
    for code, entry in ENTRIES.items():
        for template in (entry["en"], entry["zh"], *entry.get("web", {}).values()):
            assert not COMMAND_OR_FLAG.search(template), code


def test_no_python_remedy_names_a_command_or_flag():
    # A node is started by a command alone, and only the command line says what is in cli and web.
    about_nodes = ("cluster.waiting_for_worker", "cluster.one_address")
    for code, entry in ENTRIES.items():
        if code not in about_nodes and not code.startswith(("cli.", "web.")):
            remedy = entry.get("python", entry.get("cli", "")).replace("`gleanery.", "`")
            assert "pip install" in remedy or not COMMAND_OR_FLAG.search(remedy), code


def test_no_page_names_a_command_or_flag():
    for path in [*SOURCE.glob("web/zh/*.toml"), *SOURCE.glob("web/templates/*.html")]:
        text = path.read_text("utf-8")
        assert not re.search(r"\s--[a-z]", text), path.name
        assert not COMMAND_OR_FLAG.search(text.replace("-", "")), path.name


@pytest.fixture
def shop(monkeypatch):
    entries = {
        "none": {
            "en": "No {kinds!r} among {count:# item|# items}.",
            "zh": "{count:,} 件商品中没有{kinds}。",
            "cli": "Try --all.",
            "web": {"en": "Tick All.", "zh": "请勾选“全部”。"},
        },
        "in": {"en": "{file}: {cause}", "zh": "{file}：{cause}", "python": "Pass all=True."},
    }
    real = messages.catalog
    monkeypatch.setattr(messages, "catalog", lambda p: entries if p == "shop" else real(p))
    return entries


def test_each_face_words_its_own_remedy(shop):
    message = Message("shop.none", kinds=("tea", "{rice}"), count=1200)
    assert message == render(message, "cli") == "No 'tea', '{rice}' among 1,200 items. Try --all."
    assert render(message, "web") == "No 'tea', '{rice}' among 1,200 items. Tick All."
    assert render(message, "web", "zh") == "1,200 件商品中没有tea、{rice}。请勾选“全部”。"


def test_nested_messages_survive_pickling_and_storing(shop):
    error = NotFoundError(Message("shop.none", kinds=["tea"], count=1))
    message = Message("shop.in", file=Path("a.csv"), cause=pickle.loads(pickle.dumps(error)))
    assert message == "a.csv: No 'tea' among 1 item. Try --all. Pass all=True."
    stored = messages.dumps(Report(collection="shop", notes=[message]))
    for copy in (pickle.loads(pickle.dumps(message)), messages.loads(stored, Report).notes[0]):
        assert (copy, copy.code, copy.facts) == (message, "shop.in", message.facts)
        assert render(copy, "web", "zh") == "a.csv：1 件商品中没有tea。请勾选“全部”。"


def test_the_command_line_words_messages_inside_other_text_for_itself(site, cli, workspace):
    site.pages["/"] = Reply(b"\x89PNG", headers={"Content-Type": "image/png"})
    assert "`gleanery import`" in cli("crawl", site.url(), status=1).stderr
    assert "`import_files()`" in workspace.crawl(site.url()).failed_pages[0].message


def test_old_reports_and_retired_codes_keep_their_text(shop):
    old = messages.loads('{"collection": "shop", "notes": ["Learned {a} rule."]}', Report)
    assert render(old.notes[0], "web", "zh") == "Learned {a} rule."
    stored = messages.dumps([Message("shop.none", kinds=[], count=0)])
    del shop["none"]
    assert messages.loads(stored, list[Message]) == ["No  among 0 items. Try --all."]
