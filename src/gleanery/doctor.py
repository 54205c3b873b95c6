"""`gleanery doctor`: whether this machine and a workspace are fit for use. It changes nothing."""

from __future__ import annotations

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import Literal

from msgspec import Struct
from packaging.requirements import Requirement

from gleanery.crawl.run import wait_for
from gleanery.errors import GleaneryError
from gleanery.fetch.browser.chromium import find_chromium, why_no_browser
from gleanery.messages import Message
from gleanery.store import database, read_only
from gleanery.store.migrations import FORMAT

State = Literal["ok", "off", "fault"]
"""What is off is optional, or not there yet."""

_LEAST_FREE_MEGABYTES = 200


class Finding(Struct, frozen=True):
    subject: str
    state: State
    message: str


def check_up(folder: Path) -> Iterator[Finding]:
    checks: dict[str, Callable[[], tuple[State, Message]]] = {
        "SQLite": _sqlite,
        "libraries": partial(_packages, ""),
        "browser": _browser,
    }
    for extra in metadata.metadata("gleanery").get_all("Provides-Extra") or ():
        if extra != "all" and _required(extra):
            checks[f"extra {extra}"] = partial(_packages, extra)
    for subject, check in (checks | {"workspace": partial(_workspace, folder)}).items():
        try:
            yield Finding(subject, *check())
        except GleaneryError as error:
            yield Finding(subject, "fault", error.message)


def _sqlite() -> tuple[State, Message]:
    database.check_sqlite()
    return "ok", Message("doctor.version", version=sqlite3.sqlite_version)


def _required(extra: str) -> list[Requirement]:
    """Return what the core needs on this machine, or what an extra adds to that."""

    def holds(needed: Requirement, extra: str) -> bool:
        return not needed.marker or needed.marker.evaluate({"extra": extra})

    listed = map(Requirement, metadata.requires("gleanery") or ())
    return [one for one in listed if holds(one, extra) and not (extra and holds(one, ""))]


def _packages(extra: str) -> tuple[State, Message]:
    absent, outdated = [], []
    for needed in _required(extra):
        try:
            version = metadata.version(needed.name)
        except metadata.PackageNotFoundError:
            absent.append(needed.name)
        else:
            if not needed.specifier.contains(version, prereleases=True):
                outdated.append(f"{needed.name} {version} ({needed.specifier})")
    target = f".[{extra}]" if extra else "."
    if absent:
        return "off" if extra else "fault", Message("doctor.absent", names=absent, target=target)
    if outdated:
        return "fault", Message("doctor.other_versions", names=outdated, target=target)
    return "ok", Message("doctor.installed")


def _browser() -> tuple[State, Message]:
    if why := why_no_browser(None):
        return "off", why

    async def start() -> str:
        from playwright.async_api import async_playwright

        from gleanery.fetch.browser.session import launch

        async with async_playwright() as driver, await launch(driver) as chromium:
            return chromium.version

    version = wait_for(start, lambda: None)
    return "ok", Message("doctor.browser_starts", program=find_chromium(), version=version)


def _workspace(folder: Path) -> tuple[State, Message]:
    path = folder / database.DATABASE
    if not path.is_file():
        return "off", Message("doctor.no_workspace", folder=folder)
    found = database.verify(path)
    if read_only.is_read_only(path):
        return "ok", Message("store.read_only", folder=folder)
    if (free := shutil.disk_usage(folder).free // 2**20) < _LEAST_FREE_MEGABYTES:
        return "fault", Message("doctor.disk_full", folder=folder, free=free)
    code = "doctor.whole" if found == FORMAT else "doctor.to_be_upgraded"
    return "ok", Message(code, folder=folder, free=free)
