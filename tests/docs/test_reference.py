"""The reference names all that a user can call, and nothing else; and the docs' links lead on."""

import inspect
import re
import tomllib
from pathlib import Path

import pytest
import typer

import gleanery
from gleanery import errors
from gleanery.cli import app
from gleanery.messages import catalog, label
from tests.docs.manual import PAGES, ROOT, prose

REFERENCE = (ROOT / "docs/reference.md").read_text("utf-8")


def rows(heading):
    """Return the table rows under a heading, by their first cell."""
    section = REFERENCE.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    return dict(re.findall(r"^\| ([`*].*?) \|(.*)", section, re.M))


def names(heading):
    return set(re.findall(r"`(\w+)", " ".join(rows(heading))))


def commands(group, path=()):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*path, name))
        else:
            yield " ".join((*path, name)), command


def test_every_command_is_listed_with_exactly_its_options():
    table, listed = rows("Commands"), {}
    for first, rest in table.items():
        if command := re.match(r"`([a-z]+(?: [a-z]+)?)\b", first):
            shared = " ".join(table[group] for group in re.findall(r"\*\w+\*", rest))
            listed[command[1]] = set(re.findall(r"(?<=[`/])--?[a-z][a-z-]*", rest + shared))
    real = {
        name: {flag for option in command.params for flag in option.opts + option.secondary_opts}
        for name, command in commands(typer.main.get_command(app))
    }
    assert all({"-w", "--workspace"} <= flags for flags in real.values())
    assert listed == {
        name: {flag for flag in flags if flag[0] == "-"} - {"-w", "--workspace"}
        for name, flags in real.items()
    }


def test_every_public_python_name_is_listed():
    members = {name for name in dir(gleanery.Workspace) if name[0] != "_"}
    assert names("Python") == members | set(gleanery.__all__) - {"GleaneryError", "Listing", "Rule"}


def test_every_public_call_has_a_docstring():
    public = [name for name in dir(gleanery.Workspace) if name[0] != "_"]
    assert [name for name in public if not getattr(gleanery.Workspace, name).__doc__] == []


def test_no_part_of_the_workspace_borrows_from_another():
    assert {part.__base__.__name__ for part in gleanery.Workspace.__bases__} == {"WorkspaceBase"}


def test_listed_parameters_are_the_real_ones():
    for name, listed in re.findall(r"`(\w+)\((.*?)\)`", " ".join(rows("Python"))):
        call = getattr(gleanery.Workspace, name, None) or getattr(gleanery, name)
        assert set(re.findall(r"\w+", listed)) <= set(inspect.signature(call).parameters), name


def test_every_error_extra_and_variable_is_listed():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    source = " ".join(path.read_text("utf-8") for path in (ROOT / "src").rglob("*.py"))
    assert names("Errors") == {name for name in vars(errors) if name.endswith("Error")}
    assert names("Extras") == set(project["optional-dependencies"])
    assert names("Environment variables") >= set(re.findall(r'"((?:GLEANERY|USPTO)_\w+)"', source))


def test_troubleshooting_covers_failures_and_invents_none():
    page = (ROOT / "docs/troubleshooting.md").read_text("utf-8")
    listed = set(re.findall(r"`(.+?)`", " ".join(re.findall(r"^\| (`.*?) \|", page, re.M))))
    source = " ".join(path.read_text("utf-8") for path in (ROOT / "src").rglob("*.py"))
    raised = set(re.findall(r'\b(?:Failure|failed)\(\s*"([^"]+)"', source))
    assert raised | set(catalog("fetch")["labels"]) <= listed
    assert [code for code in listed if label(code, "zh") == code] == []


def anchors(page: Path):
    headings = re.findall(r"^#+ (.+)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_resolve(page):
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
