"""Turning the requests that were seen to give a list's pages into a template for them all."""

from __future__ import annotations

import re
import time
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from gleanery.pages.request import FORM
from gleanery.rules.paging.page_numbers import OFFSET_NAME, PAGE_NAME
from gleanery.rules.request_template import Call, RequestTemplate, Variable, escape_for
from gleanery.rules.watching import origins
from gleanery.rules.watching.origins import Seen, ValueOrigin
from gleanery.rules.watching.request_fields import (
    BODY,
    URL,
    Key,
    RequestField,
    fields_of,
    parts_of,
    rewritten,
)

# The client sends its own of these, and the job adds the Referer.
_BROWSERS_OWN = re.compile(r"user-agent|cookie|referer|host|connection|sec-.*|upgrade-.*|if-.*")
_CREDENTIAL = re.compile(r"csrf|xsrf|token|nonce|auth|sign|secret|session|key", re.IGNORECASE)
_SHORTEST_NAMED_TOKEN, _SHORTEST_TOKEN = 4, 16
_DIGITS = re.compile(r"%[0-9A-F]{2}|(\d+)", re.IGNORECASE)
_LONGEST_COUNTER = 7
_DATE = re.compile(r"(?<!(?<!%2)\d)(20\d\d)(-|/|%2F|\.|)([01]\d)\2([0-3]\d)(?!\d)")
_EPOCH = re.compile(r"1\d{9}(\d{3})?")
_DAY = 86_400
# An epoch this close to the present is the clock; one further off is the edge of a date window.
_CLOCK_SLACK, _LONGEST_WINDOW = 600, 400 * _DAY
_MOST_GUESSES = 3


class Session(NamedTuple):
    """What the browser had seen by the time that it asked for the list."""

    start: Seen
    earlier: Sequence[Seen]
    scripts: str
    """The text of the site's script files, which anyone can read."""
    storage: Mapping[str, str]
    has_login: bool


def request_templates(
    pages: Mapping[int, Seen], session: Session, records: str, size: int
) -> Iterator[RequestTemplate]:
    """Yield templates to try, the likeliest first.

    `pages` are the list's pages by their index. The first is the start page itself where that
    holds the first rows. Each page has `size` records, at the path `records` if it is data.
    """
    return _Inference(pages, session, records, size).templates()


class _Inference:
    def __init__(
        self, pages: Mapping[int, Seen], session: Session, records: str, size: int
    ) -> None:
        self._pages, self._session, self._records, self._size = pages, session, records, size
        self._last = max(pages)
        self._fields = {at: fields_of(seen.request, _own(seen)) for at, seen in pages.items()}
        # The first page is often asked for in a way of its own, so it counts only at need.
        self._compared = [at for at in pages if at or self._last < 2]
        self._variables: dict[Variable, str] = {}
        self._texts = " ".join(seen.request.url + seen.request.body for seen in pages.values())

    def templates(self) -> Iterator[RequestTemplate]:
        fields = self._fields[self._last]
        varying = {key for key in fields if len(set(self._values(key).values())) > 1}
        paging = {key: text for key in fields if key in varying and (text := self._paging(key))}
        has_noise = any(
            key[0] in (URL, BODY) and not _rolling_epoch(fields[key].raw)
            for key in varying - set(paging)
        )
        if not paging or self._last < 2:
            # A page number that the first request leaves out has been seen only once.
            guesses = [] if paging else list(self._guesses())[:_MOST_GUESSES]
            for key, number, step in guesses:
                self._variables = {}
                guessed = {key: self._with_counter(fields[key].raw, number, step)}
                yield from self._with_first_page(guessed, varying, has_noise and key not in varying)
            if not paging and self._last:
                return
        yield from self._with_first_page(paging, varying, has_noise)

    def _with_first_page(
        self, paging: Mapping[Key, str], varying: set[Key], has_noise: bool
    ) -> Iterator[RequestTemplate]:
        """Yield the template with each way in which its first page may be asked for."""
        last, first = self._pages[self._last], self._pages[0]
        parts = self._parts(self._last, paging, varying)
        is_start = first is self._session.start
        own = parts if is_start else self._parts(0, {}, varying)
        for variable in origins.session_cookies(*self._session[:2], self._sent):
            self._name(variable, "session")
        template = RequestTemplate(
            parts.pop(URL),
            last.request.method,
            parts.pop(BODY),
            last.request.content_type,
            headers=tuple(f"{name}: {value}" for name, value in parts.items()),
            variables=tuple(replace(each, name=name) for each, name in self._variables.items()),
            navigates=last.is_navigation,
        )
        has_cursor = any(not variable.step for variable in template.paging)
        is_alike = not has_cursor and set(paging) <= set(self._fields[0])
        if not (is_start and last.is_navigation) and (is_start or is_alike):
            yield template
        # A signature that is copied with the first request would pass for any page's.
        if has_noise and self._last < 2:
            return
        call = origins.as_call(first.request)
        yield replace(
            template, first=call if is_start else replace(call, url=own[URL], body=own[BODY])
        )
        if is_start and has_cursor:
            names = "|".join(variable.name for variable in template.paging if not variable.step)
            body = re.sub(rf'"\{{(?:{names})\}}"', "null", template.body)
            url = re.sub(rf"(?<=[?&])[^&=]+=\{{(?:{names})\}}&?", "", template.url)
            yield replace(template, first=Call(url, template.method, body, template.content_type))

    def _parts(self, at: int, paging: Mapping[Key, str], varying: set[Key]) -> dict[str, str]:
        seen, fields = self._pages[at], self._fields[at]
        texts = {key: paging.get(key) or self._afresh(field, seen) for key, field in fields.items()}
        parts = rewritten(
            parts_of(seen.request, _own(seen)),
            [(fields[key], text) for key, text in texts.items() if text],
        )
        for key, field in fields.items():
            is_header = field.part not in (URL, BODY)
            if is_header and not texts[key] and (key in varying or self._is_secret(field)):
                del parts[field.part]
        return parts

    def _values(self, key: Key) -> dict[int, str]:
        return {at: self._fields[at][key].raw for at in self._compared if key in self._fields[at]}

    def _paging(self, key: Key) -> str | None:
        """Return the text for a field that changes from page to page, if it can be foretold."""
        name, counter = key[1], self._counter(key)
        # Ids that happen to run 20, 40, 60 look like an offset.
        is_sure = counter and (counter[0][1] == 1 or OFFSET_NAME.fullmatch(name))
        if not is_sure and (cursor := self._cursor(key)):
            return cursor
        text = self._fields[self._last][key].raw
        for number, step in reversed(counter):
            text = self._with_counter(text, number, step)
        return text if counter else None

    def _counter(self, key: Key) -> list[tuple[re.Match[str], int]]:
        """Return each number in a field that grows by a fixed step, if nothing else changes."""
        values = self._values(key)
        if (
            len({_DIGITS.sub(lambda part: "#" if part[1] else part[0], v) for v in values.values()})
            > 1
        ):
            return []
        found = []
        for numbers in zip(*map(_numbers, values.values()), strict=True):
            by_page = list(zip(values, (int(number[0]) for number in numbers), strict=True))
            steps = {(n - by_page[0][1]) / (at - by_page[0][0]) for at, n in by_page[1:]}
            if steps == {0}:
                continue
            step = steps.pop()
            is_usual = step in (1, self._size) or OFFSET_NAME.fullmatch(key[1])
            if steps or step < 1 or not is_usual or len(numbers[-1][0]) > _LONGEST_COUNTER:
                return []
            found.append((numbers[-1], int(step)))
        return found

    def _with_counter(self, text: str, number: re.Match[str], step: int) -> str:
        variable = Variable("", int(number[0]) - self._last * step, step)
        name = self._name(variable, "page" if step == 1 else "offset")
        return f"{text[: number.start()]}{{{name}}}{text[number.end() :]}"

    def _cursor(self, key: Key) -> str | None:
        field, later = self._fields[self._last][key], [at for at in self._pages if at]
        found = origins.cursor_origins(self._pages[self._last - 1].page, self._records)
        for origin in sorted(found, key=lambda origin: -len(origin.value)):
            if origin.value not in field.value or key not in self._fields[later[0]]:
                continue
            rests = {
                self._fields[at][key].value.replace(value, "\0") if value else None
                for at in later
                # The start page may hold the first cursor in another form than data does.
                if at > 1 or self._last == 1 or self._pages[0] is not self._session.start
                for value in [origin.variable.read(self._pages[at - 1].page)]
            }
            is_whole = rests == {"\0"}
            if is_whole or (len(origin.value) >= 8 and len(rests) == 1 and "\0" in str(*rests)):
                return self._with_origin(field, origin, "cursor", self._pages[self._last])
        return None

    def _guesses(self) -> Iterator[tuple[Key, re.Match[str], int]]:
        """Yield the numbers in the one request seen that may be its page number or offset."""
        found: list[tuple[bool, int, Key, re.Match[str], int]] = []
        at = self._last
        for key, field in self._fields[at].items():
            known = self._fields[0].get(key) if at else None
            if field.part not in (URL, BODY) or (known and known.raw == field.raw):
                continue
            for number in _numbers(field.raw):
                # In JSON inside a parameter, the name is the word before the number.
                words = re.findall(r"[A-Za-z_]{2,}", _DIGITS.sub(" ", field.raw[: number.start()]))
                name = field.name if field.raw == number[0] or not words else words[-1]
                is_page, is_offset = PAGE_NAME.fullmatch(name), OFFSET_NAME.fullmatch(name)
                for step, is_named in ((1, is_page), (self._size, is_offset)):
                    if int(number[0]) - at * step in (0, 1) and (at or is_named):
                        found.append((not is_named, len(found), key, number, step))
        return (guess[2:] for guess in sorted(found, key=lambda guess: guess[:2]))

    def _afresh(self, field: RequestField, seen: Seen) -> str | None:
        """Return the text for a field that a later run must fill anew: a time or a token."""
        start = self._session.start
        if field.raw and field.raw in start.request.url + start.request.body:
            return None
        if epoch := _rolling_epoch(field.raw):
            return epoch
        if (dated := _DATE.sub(self._rolling_date, field.raw)) != field.raw:
            return dated
        word = field.value.rpartition(" ")[2]
        shortest = _SHORTEST_NAMED_TOKEN if _CREDENTIAL.search(field.name) else _SHORTEST_TOKEN
        if len(word) < shortest or field.name in ("accept", "origin") or field.value.count(" ") > 1:
            return None
        origin = self._origins.get(word) or origins.in_text(word, start.page)
        return self._with_origin(field, origin, "token", seen) if origin else None

    def _rolling_date(self, found: re.Match[str]) -> str:
        """A date that is not written in the site's scripts was worked out from today's."""
        try:
            days = (date(int(found[1]), int(found[3]), int(found[4])) - date.today()).days
        except ValueError:
            return found[0]
        sign = found[2].replace("%2F", "/")
        written = sign.join(found.group(1, 3, 4))
        is_fixed = written in self._session.scripts or written in self._session.start.page.text
        if abs(days) > 1 and (is_fixed or not sign):
            return found[0]
        pattern = "" if sign == "-" else f"|date yyyy{sign}MM{sign}dd"
        return f"{{{_today(days)}{pattern}}}"

    def _with_origin(self, field: RequestField, origin: ValueOrigin, kind: str, seen: Seen) -> str:
        placeholder = f"{{{self._name(origin.variable, kind)}{origin.filters}}}"
        request = seen.request
        escapes = {URL: escape_for(FORM), BODY: escape_for(request.content_type, request.body)}
        return placeholder.join(map(escapes.get(field.part, str), field.value.split(origin.value)))

    def _is_secret(self, header: RequestField) -> bool:
        """A credential of unknown origin may be the user's own, which no rule may hold."""
        is_public = header.value.rpartition(" ")[2] in self._session.scripts
        is_credential = _CREDENTIAL.search(header.name) is not None
        return is_credential and self._session.has_login and not is_public

    def _name(self, variable: Variable, kind: str) -> str:
        # A GraphQL query may have `{cursor}` in it already.
        while variable not in self._variables:
            if kind in self._variables.values() or f"{{{kind}}}" in self._texts:
                kind += "_"
            else:
                self._variables[variable] = kind
        return self._variables[variable]

    @cached_property
    def _sent(self) -> dict[str, str]:
        return origins.cookie_pairs(self._pages[self._last].headers.get("cookie", ""))

    @cached_property
    def _origins(self) -> dict[str, ValueOrigin]:
        start, earlier, _, storage, _ = self._session
        found: dict[str, ValueOrigin] = {}
        for origin in origins.token_origins(start, earlier, self._sent, storage):
            is_in_start = origin.variable.source == "start"
            is_token = len(origin.value) >= _SHORTEST_NAMED_TOKEN and origin.value in self._all
            if is_token and (not is_in_start or origin.variable.read(start.page) == origin.value):
                found.setdefault(origin.value, origin)
        return found

    @cached_property
    def _all(self) -> str:
        return " ".join(field.value for each in self._fields.values() for field in each.values())


def _own(seen: Seen) -> dict[str, str]:
    """Return the headers that the page's script chose."""
    if seen.is_navigation:
        return {}
    return {
        name: value for name, value in seen.headers.items() if not _BROWSERS_OWN.fullmatch(name)
    }


def _numbers(text: str) -> list[re.Match[str]]:
    return [part for part in _DIGITS.finditer(text) if part[1]]


def _today(days: int) -> str:
    return f"today{days:+}d" if days else "today"


def _rolling_epoch(text: str) -> str | None:
    if not (epoch := _EPOCH.fullmatch(text)):
        return None
    unit, seconds = "ms" if epoch[1] else "s", int(text[:10])
    ahead = seconds - time.time()
    if abs(ahead) < _CLOCK_SLACK:
        return f"{{now|epoch {unit}}}"
    moment = datetime.fromtimestamp(seconds + 1)
    is_midnight = moment.hour == moment.minute == 0
    is_whole_days = (ahead + _CLOCK_SLACK) % _DAY < 2 * _CLOCK_SLACK
    if abs(ahead) > _LONGEST_WINDOW or not (is_midnight or is_whole_days):
        return None
    # A window that is cut at midnight must not end before the moment that it ended at.
    days = (moment.date() - date.today()).days + (ahead > 0 and not is_midnight)
    return f"{{{_today(days)}|epoch {unit}}}"
