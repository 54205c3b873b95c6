"""Patents plug into general code, and every interface offers them alike."""

import json
import re
from importlib.resources import files
from pathlib import Path

from gleanery import PatentFilter, Placement
from gleanery.patents.options import OPTIONS
from tests.patents.samples import grant
from tests.serving import serving

# A value for each part of the filter that keeps some families and not all.
EXAMPLES = {
    "words": "glazed",
    "assignees": ["ncdr"],
    "ipc": ["D03", "F27"],
    "year": "2018-",
    "published": "2018-2020",
    "countries": ["WO"],
    "statuses": ["fetched"],
    "inventors": ["b one"],
    "cpc": ["Y02P"],
    "kinds": ["utility-model"],
    "numbers": ["US11222333", "2021B00002"],
}
# Interfaces, the registry, and the plug-in's own code. All SQL is in store/, the plug-in's too, and
# so is the one list of stored structs.
MAY_NAME_PATENTS = re.compile(
    r"(cli|web|workspace|background|demo|patents)/"
    r"|store/(patent|migrations|state)|(plugins|__init__)\.py"
)


def test_general_code_does_not_name_patents():
    root = Path(str(files("gleanery")))
    sources = {path.relative_to(root).as_posix(): path for path in root.rglob("*.py")}
    assert len(sources) > 100
    assert not [
        name
        for name, path in sources.items()
        if not MAY_NAME_PATENTS.match(name)
        and re.search('(?i)patent|derwent|uspto|"citation"', path.read_text("utf-8"))
    ]


def test_python_the_command_and_http_choose_the_same_families(three, load, cli):
    load(grant(), "Publication number,CPC\nCN211000111U,Y02P 70/62\n")
    assert EXAMPLES.keys() == set(PatentFilter.__struct_fields__)
    with serving(three.path) as server:
        for name, option, repeats in OPTIONS:
            values = EXAMPLES[name] if repeats else [EXAMPLES[name]]
            found = three.patents(PatentFilter(**{name: EXAMPLES[name]})).families
            flags = [part for value in values for part in (f"--{option.name}", value)]
            answers = [
                json.loads(cli("patents", "list", "--json", *flags).stdout),
                server.get("/api/patents", params={option.name: values}).json(),
            ]
            assert 0 < len(found) < 3, name
            for answer in answers:
                assert [one["id"] for one in answer["families"]] == [one.id for one in found], name


def test_a_fetch_takes_a_placement(workspace, portal):
    where = PatentFilter(numbers=portal.add_generated(2))
    report = workspace.fetch_patents(where, delay=0, placement=Placement(processes=2))
    assert report.counts == {"fetched": 2}
    assert workspace.nodes()
