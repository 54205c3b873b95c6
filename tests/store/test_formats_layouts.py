"""A stored struct may gain a field that has a default. Any other change needs a migration.

`formats/layouts.json` records the layouts and the migration steps that led to them. Record them
again after adding a step, and before each release:

    python -m tests.store.test_formats_layouts
"""

import json
import pkgutil
from pathlib import Path

import msgspec
import pytest
from msgspec import inspect

from gleanery.store.migrations import STEPS
from gleanery.store.state import LOCATIONS

RECORDED = Path(__file__).with_name("formats") / "layouts.json"


def layout(kind, path):
    """Yield the path and the type of each part of a value, down to its text and numbers."""
    match kind:
        case inspect.Metadata():
            yield from layout(kind.type, path)
        case inspect.UnionType():
            for one in kind.types:
                yield from layout(one, path)
        case inspect.StructType() | inspect.NamedTupleType():
            is_positional = getattr(kind, "array_like", True)
            yield path, "array" if is_positional else "object"
            for at, field in enumerate(kind.fields):
                name = f"{path}.{f'{at}:' * is_positional}{field.encode_name}"
                if field.required:
                    yield name, "required"
                elif isinstance(field.default, str | int | float | None):
                    # A field at its default may not be stored, so the default is part of the data.
                    yield name, f"default {field.default!r}"
                yield from layout(field.type, name)
        case inspect.DictType():
            yield from layout(kind.key_type, f"{path}{{key}}")
            yield from layout(kind.value_type, f"{path}{{}}")
        case inspect.TupleType():
            for at, one in enumerate(kind.item_types):
                yield from layout(one, f"{path}[{at}]")
        case inspect.CollectionType():
            yield from layout(kind.item_type, f"{path}[]")
        case inspect.LiteralType():
            yield from ((path, repr(value)) for value in kind.values)
        case inspect.CustomType() if issubclass(kind.cls, str):
            yield path, "str"  # A message, which also reads plain text.
        case _:
            yield path, type(kind).__name__.removesuffix("Type").lower()


def layouts(structs):
    found = {}
    for location, struct in structs.items():
        for path, fact in layout(inspect.type_info(struct), location):
            found.setdefault(path, []).append(fact)
    return {path: ", ".join(facts) for path, facts in found.items()}


def current():
    return layouts({at: pkgutil.resolve_name(f"gleanery.{name}") for at, name in LOCATIONS.items()})


def breaks(old, new):
    """Return the paths at which what was stored under the old layouts would be read wrongly."""

    def facts(layouts, path):
        return set(layouts.get(path, "").split(", "))

    lost = [path for path in old if facts(old, path) - {"required"} - facts(new, path)]
    demanded = [
        path
        for path in new
        if "required" in facts(new, path) - facts(old, path) and path.rpartition(".")[0] in old
    ]
    return lost + demanded


def test_no_stored_layout_has_changed_without_a_migration():
    recorded = json.loads(RECORDED.read_text("utf-8"))
    assert not breaks(recorded["layouts"], current()), __doc__


def test_no_stored_struct_is_positional():
    assert not [path for path, facts in current().items() if "array" in facts.split(", ")]


@pytest.mark.parametrize(
    ("fields", "broken"),
    [
        ([("b", str, ""), ("a", int | None, 0), ("added", int, 0)], []),
        ([("a", int), ("renamed", str, "")], ["x.b"]),
        ([("a", str), ("b", str, "")], ["x.a"]),
        ([("a", int), ("b", str, "other")], ["x.b"]),
        ([("a", int), ("added", int), ("b", str, "")], ["x.added"]),
    ],
)
def test_what_counts_as_a_break(fields, broken):
    old = msgspec.defstruct("Old", [("a", int), ("b", str, "")])
    assert breaks(layouts({"x": old}), layouts({"x": msgspec.defstruct("New", fields)})) == broken


if __name__ == "__main__":
    before = json.loads(RECORDED.read_text("utf-8"))
    now = {"steps": [step for steps in STEPS.values() for step in steps], "layouts": current()}
    if (paths := breaks(before["layouts"], now["layouts"])) and now["steps"] == before["steps"]:
        raise SystemExit(f"First add a migration step for: {', '.join(paths)}")
    RECORDED.write_text(json.dumps(now, indent=1) + "\n", "utf-8")
