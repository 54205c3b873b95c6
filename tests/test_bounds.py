"""Each library has a lower bound, and `./dev test-lowest` runs on just that version."""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

ROOT = Path(__file__).parents[1]


def versions(lines, operator):
    found = {}
    for needed in map(Requirement, lines):
        stated = [Version(one.version) for one in needed.specifier if one.operator == operator]
        found.setdefault(canonicalize_name(needed.name), min(stated, default=None))
    return found


def test_the_lowest_pins_are_the_stated_bounds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = [line for lines in project["optional-dependencies"].values() for line in lines]
    bounds = versions(project["dependencies"] + extras, ">=")
    del bounds["gleanery"]
    pins = versions((ROOT / "requirements-lowest.txt").read_text("utf-8").splitlines(), "==")

    assert {name: pins.get(name, "no pin") for name in bounds} == bounds
