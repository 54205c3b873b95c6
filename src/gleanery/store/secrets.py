"""The headers, logins, keys and cookie files that `refresh` must use again.

They are kept beside the database and readable by their owner alone, so that the database can be
passed around.
"""

from __future__ import annotations

from pathlib import Path
from urllib.parse import quote

from msgspec import Struct, json

from gleanery.store.database import Store


class Secrets(Struct, frozen=True, omit_defaults=True):
    headers: dict[str, str] = {}
    cookies_file: str | None = None
    sites: list[str] = []
    """URLs as typed: those that hold a login or a key, and those that the cookies are for."""


def save(store: Store, source: int, secrets: Secrets) -> None:
    forget(store, source)
    if secrets != Secrets():
        _write(_path(store, source), json.encode(secrets))


def load(store: Store, source: int) -> Secrets:
    path = _path(store, source)
    return json.decode(path.read_bytes(), type=Secrets) if path.exists() else Secrets()


def forget(store: Store, source: int) -> None:
    _path(store, source).unlink(missing_ok=True)


def _path(store: Store, source: int) -> Path:
    return store.folder / "secrets" / f"{source}.json"


def save_login(folder: Path, site: str, login: bytes) -> None:
    """Keep a site's login. All sources on that site share it."""
    _write(_login_path(folder, site), login)


def load_login(folder: Path, site: str) -> bytes | None:
    path = _login_path(folder, site)
    return path.read_bytes() if path.exists() else None


def _login_path(folder: Path, site: str) -> Path:
    return folder / "secrets" / f"login-{quote(site, safe='')}"


def save_alerts(store: Store, collection: int, urls: list[str]) -> None:
    """Keep the URLs that a collection's news is sent to, which hold tokens."""
    _save_urls(store.folder / "secrets" / f"alerts-{collection}.json", urls)


def load_alerts(store: Store, collection: int) -> list[str]:
    return _load_urls(store.folder / "secrets" / f"alerts-{collection}.json")


def save_targets(store: Store, alert: int, urls: list[str]) -> None:
    """Keep the URLs that a saved search's matches are sent to."""
    _save_urls(store.folder / "secrets" / f"search-{alert}.json", urls)


def load_targets(store: Store, alert: int) -> list[str]:
    return _load_urls(store.folder / "secrets" / f"search-{alert}.json")


def _save_urls(path: Path, urls: list[str]) -> None:
    path.unlink(missing_ok=True)
    if urls:
        _write(path, json.encode(urls))


def _load_urls(path: Path) -> list[str]:
    return json.decode(path.read_bytes(), type=list[str]) if path.exists() else []


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(mode=0o700, exist_ok=True)
    path.touch(mode=0o600)
    path.write_bytes(content)
