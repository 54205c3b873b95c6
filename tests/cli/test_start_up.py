"""What every command loads before it runs."""

import ast
import os
from pathlib import Path

import gleanery


def test_help_loads_no_store_and_no_catalog(cli):
    imports = cli("--help", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "gleanery.messages" in imports
    assert "gleanery.store" not in imports
    assert "tomllib" not in imports


def imported_by(nodes):
    return {node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)}


def test_a_package_that_loads_its_modules_is_their_only_way_in():
    """Or two threads that import lazily deadlock: one holds the package, and one its module."""
    root = Path(gleanery.__file__).parent
    trees = {path: ast.parse(path.read_text("utf-8")) for path in root.rglob("*.py")}
    loaded_before_any_thread = {"gleanery", "cli", "demo", "notify", "workspace"}
    for first in root.rglob("__init__.py"):
        package = ".".join(first.parent.relative_to(root.parent).parts)
        own = {name for name in imported_by(trees[first].body) if name.startswith(package)}
        if own and first.parent.name not in loaded_before_any_thread:
            for path in (path for path in trees if first.parent not in path.parents):
                inner = {n for n in imported_by(ast.walk(trees[path])) if f"{package}." in n}
                assert not inner, path
