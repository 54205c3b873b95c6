"""The pages of the manual, as prose and as blocks of code."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]
DEMO_ORIGIN = "http://127.0.0.1:8800"

_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)


def prose(page):
    return _BLOCK.sub("", page.read_text("utf-8"))


def blocks(page):
    """Return the language and the text of each block of code."""
    return _BLOCK.findall(page.read_text("utf-8"))
