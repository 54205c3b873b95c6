"""Turning templates into pages, in the visitor's language."""

from __future__ import annotations

import time
import tomllib
from functools import cache, partial
from importlib.resources import files
from typing import Any
from unicodedata import east_asian_width
from urllib.parse import quote, unquote, urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape
from msgspec import to_builtins
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from gleanery.charts.html import drawn
from gleanery.charts.layout import exact
from gleanery.messages import Language, Message, label, render
from gleanery.pages.urls import is_url
from gleanery.search import summary
from gleanery.web import plugins

CHINESE: dict[str, str] = {
    english: chinese
    for file in sorted((files("gleanery.web") / "zh").iterdir(), key=lambda file: file.name)
    for english, chinese in tomllib.loads(file.read_text("utf-8")).items()
}
"""The pages' own words, by their English text."""
_TIGHT, _BRIEF, _WHOLE = 16, 24, 1000
_SINGULAR = {
    "{count} rows": "1 row",
    "{count} records": "1 record",
    "{count} full matches": "1 full match",
    "{count} rows have no value.": "1 row has no value.",
    "{count} new or changed records fit you": "1 new or changed record fits you",
}


def page(request: Request, template: str, status: int = 200, /, **values: Any) -> HTMLResponse:
    shown = _environment(language_of(request)).get_template(f"{template}.html")
    common = {
        "path": request.scope["path"],
        "params": request.query_params,
        "user": user_of(request),
        "link": partial(_link, request),
    }
    return HTMLResponse(shown.render(common | values), status)


def problem(request: Request, status: int, message: Message) -> Response:
    if (
        request.scope["path"].startswith("/api/")
        or request.headers.get("accept") == "application/json"
    ):
        detail = render(message, "web", language_of(request)).encode(errors="replace").decode()
        return JSONResponse({"detail": detail, "code": message.code}, status)
    return page(request, "problem", status, message=message)


def user_of(request: Request) -> str | None:
    """Return the name that this browser searches under. With none, nothing is recorded."""
    return unquote(request.cookies.get("gleanery-user", "")).strip() or None


def language_of(request: Request) -> Language:
    wanted = request.cookies.get("gleanery-language") or request.headers.get("accept-language", "")
    # Browsers list languages in order of preference.
    known = (tag for part in wanted.lower().split(",") if (tag := part.strip()[:2]) in ("zh", "en"))
    return "zh" if next(known, "") == "zh" else "en"


@cache
def _environment(language: Language) -> Environment:
    def worded(value: object) -> object:
        return render(value, "web", language) if isinstance(value, Message) else value

    def translate(text: str, **values: object) -> str:
        if isinstance(text, Message):
            return render(text, "web", language)
        text = CHINESE.get(text, label(text, language)) if language == "zh" else text
        if language == "en" and values.get("count") == 1:
            text = _SINGULAR.get(text, text)
        shown = {name: worded(_number(value)) for name, value in values.items()}
        return text.format_map(shown) if values else text

    environment = Environment(
        loader=PackageLoader("gleanery.web"),
        autoescape=True,
        finalize=worded,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(
        _=translate, language=language, sections_added=plugins.SECTIONS, shown_cell=_cell
    )
    as_json = partial(to_builtins, enc_hook=worded)
    environment.policies["json.dumps_kwargs"] = {"default": as_json, "ensure_ascii": False}
    environment.filters.update(
        link=summary.link,
        brief=_brief,
        headline=summary.headline,
        drawn=partial(drawn, translate=translate),
        exact=exact,
        fact_name=partial(label, language=language, context="fact"),
        translated=translate,
        number=_number,
        width=lambda text: len(text) + sum(east_asian_width(one) in "WF" for one in text),
        part=partial(quote, safe=""),
        when=lambda seconds: time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds)),
    )
    # Only these become links, so a crawled `javascript:` stays text.
    environment.tests["url"] = is_url
    environment.tests["held_by"] = lambda name, records: any(one.fields[name] for one in records)
    return environment


def _cell(text: str, longest: int = 120) -> Markup:
    """A macro would take most of a table page's time."""
    safe = escape(text)
    if is_url(text):
        shown = escape(_brief(text)) if longest < _WHOLE else safe
        attributes = f'href="{safe}" rel="noopener noreferrer" target="_blank" title="{safe}"'
        return Markup(f"<a {attributes}>{shown}</a>")
    shown = safe if len(text) <= longest else escape(text[: longest - 1] + "…")
    return Markup(f'<span class="{"tight" if len(text) <= _TIGHT else "long"}">{shown}</span>')


def _brief(url: str) -> str:
    """Show a URL as its host and as many of its last parts as fit."""
    host, _, rest = url.partition("//")[2].partition("/")
    if len(shown := unquote(rest)) > _BRIEF:
        end = shown.rstrip("/")[-_BRIEF:]
        shown = "…" + end[max(end.find("/"), 0) :]
    return f"{host.removeprefix('www.')}/{shown}"


def _number(value: object) -> object:
    return f"{value:,}" if isinstance(value, int) else value


def _link(request: Request, path: str = "", /, **changes: object) -> str:
    """Return this page's URL, or another path, with some parameters changed or (None) removed."""
    changes.setdefault("offset", None)
    kept = [pair for pair in request.query_params.multi_items() if pair[0] not in changes]
    given = [(name, value) for name, value in changes.items() if value is not None]
    return f"{path or quote(request.scope['path'])}?{urlencode([*kept, *given], doseq=True)}"
