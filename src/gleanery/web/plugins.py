"""Where a domain adds its pages and calls to the interface, whose general code does not name it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from fastapi import APIRouter


class Link(NamedTuple):
    href: str
    label: str
    """In English."""


SECTIONS = [Link("/patents", "Patents")]
"""For the top of every page."""


def routers() -> list[tuple[APIRouter, APIRouter]]:
    """Return each domain's API calls and its pages."""
    from gleanery.web.patents import api, views

    return [(api.router, views.router)]


def record_link(kind: str, fields: Mapping[str, str]) -> Link | None:
    """Return a domain's own page about one of its records."""
    number = kind == "patents" and (fields.get("accession") or fields.get("number"))
    if not number:
        return None
    return Link(f"/patents/document?{urlencode({'number': number})}", "Claims and citations")
