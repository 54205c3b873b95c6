"""How a page writes a record's fields into a cell: `{/budget|divide 10000|number 0.00}万元`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, product
from typing import NamedTuple

from gleanery.rules.json_lists import as_cell
from gleanery.rules.placeholders import fill, filtered, moment_of

Fields = Mapping[str, str]
"""One record's raw values, by the names that a template calls them."""

_DATES = [
    *(sign.join(parts) for sign in "-/." for parts in (("yyyy", "MM", "dd"), ("yyyy", "M", "d"))),
    *(sign.join(parts) for sign in "/.-" for parts in (("dd", "MM", "yyyy"), ("d", "M", "yyyy"))),
    *(sign.join(parts) for sign in "/-" for parts in (("MM", "dd", "yyyy"), ("M", "d", "yyyy"))),
    *(
        order.format(day=day, month=month)
        for order in ("{day} {month} yyyy", "{month} {day}, yyyy", "{day}-{month}-yyyy")
        for day, month in product(("d", "dd"), ("MMM", "MMMM"))
    ),
    *("yyyy年MM月dd日", "yyyy年M月d日", "MM月dd日", "M月d日", "yy-MM-dd", "dd/MM/yy", "M/d/yy"),
    *("yyyyMMdd", "yyyyMM", "yyyy-MM", "yyyy/MM", "MM-dd", "MM/dd", "MMM d", "d MMM", "yyyy", "dd"),
]
_TIMES = ["HH:mm:ss", "HH:mm", "H:mm:ss", "H:mm", "h:mm:ss a", "h:mm a", "hh:mm a", "HH时mm分"]
_BEFORE_TIME = (" ", ", ", " 'at' ", "")
_OFFSETS = [f"{hour:+03}:00" for hour in sorted(range(-11, 14), key=abs)] + ["+05:30"]
_DIVISORS = ("", "100", "1000", "10000", "1000000", "100000000", "0.01")
_NUMBERS = [
    f"{group}0{point}{decimals}" if decimals else f"{group}0"
    for group, point in (("", "."), ("#,##", "."), ("", ","), ("#.##", ","), ("# ##", ","))
    for decimals in ("0", "00", "000", "0000", "###", "##", "#", "")
]
PLAIN_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_ORIGIN = re.compile(r"https?://[^/]*")
_WORD = r"(?<![A-Za-z\d%]){}(?![A-Za-z\d])"
_ELLIPSIS = re.compile(r"\s*(?:\.{3}|…+)$")
# What a page writes for a missing value, it writes for one of these.
_NOTHING = ("", "0")
# A code's label is believed only if, on average, this many records show it.
_RECORDS_PER_CODE = 3
_MOST_ARGUMENTS = 6
_TAKEN = "\0"


class CellFormat(NamedTuple):
    field: str
    """The field that gives most of the cell."""
    template: str = ""
    """Empty where the cell is the field as it stands."""
    labels: tuple[tuple[str, str], ...] = ()
    """What the page shows for particular values of `field`."""


class _Piece(NamedTuple):
    field: str
    filters: str
    texts: list[str]


def format_of(
    cells: Sequence[str], records: Sequence[Fields], zones: Sequence[str]
) -> CellFormat | None:
    """Return what gives each cell from its record, if anything does.

    `zones` are the time zones to prefer where the cells do not tell.
    """
    names = list(dict.fromkeys(name for record in records for name in record))
    for name in names:
        if all(
            is_shown_as(as_cell(r.get(name, "")), c) for c, r in zip(cells, records, strict=True)
        ):
            return CellFormat(name)
    if found := _composed(cells, records, zones):
        return found
    for name in names:
        if found := _with_placeholder(name, cells, records, zones):
            return found
    return _as_labels(names, cells, records)


def time_behind(cells: Sequence[str], records: Sequence[Fields], zone: str) -> CellFormat | None:
    """Return the time that cells such as "3 days ago" were worked out from."""
    for name in records[0]:
        times = [record.get(name, "") for record in records]
        if all(map(moment_of, times)):
            runs = list(groupby(cell for _, cell in sorted(zip(times, cells, strict=True))))
            if len(runs) == len(set(cells)):
                moment = moment_of(times[0])
                in_zone = f"|zone {zone}" if moment and moment.tzinfo else ""
                return CellFormat(name, f"{{{name}{in_zone}|date yyyy-MM-dd HH:mm}}")
    return None


def frozen_codes(template: str, records: Sequence[Fields]) -> dict[tuple[str, str], str]:
    """Return, by field and filter, the values that all records share and that the template spells.

    These records cannot tell whether the 1 in `/notice/1/{/id}` is the site's or the record's.
    """
    text = _ORIGIN.sub("", fill(template, lambda _: _TAKEN))
    codes = {}
    for name, first in records[0].items():
        for filters in (each for each in _plain_filters(first) if "|number" not in each):
            code, *others = {filtered(record.get(name, ""), filters) for record in records}
            if code and not others and re.search(_WORD.format(re.escape(code)), text):
                codes[name, filters] = code
                if "argument" not in filters:
                    break
    return codes


def tenses(records: Sequence[Fields]) -> dict[str, list[str]]:
    """Return whether each record's times have passed, by the template that says so.

    A script may compare a deadline with the clock to write "Open" or "Closed".
    """
    times = {name: [record.get(name, "") for record in records] for name in records[0]}
    return {
        f"{{{name}|tense}}": [filtered(value, "|tense") for value in values]
        for name, values in times.items()
        if any(values) and all(map(moment_of, filter(None, values)))
    }


def is_shown_as(value: str, cell: str) -> bool:
    cut = _ELLIPSIS.sub("", cell)
    return value == cell or (cut not in ("", cell) and value.startswith(cut))


def _composed(
    cells: Sequence[str], records: Sequence[Fields], zones: Sequence[str]
) -> CellFormat | None:
    """Cut the fields out of every cell, the longest first. What is left must be the same in all."""
    filled = [at for at, cell in enumerate(cells) if cell]
    rests, sources = [cells[at] for at in filled], [records[at] for at in filled]
    if not rests:
        return None
    pieces = [piece for name in sources[0] for piece in _pieces(name, rests, sources, zones)]
    taken: list[_Piece] = []
    for piece in sorted(pieces, key=lambda piece: -sum(map(len, piece.texts))):
        while _is_telling(piece, rests) and all(map(stands_in, piece.texts, rests)):
            mark = _TAKEN + chr(0xE000 + len(taken))
            cut = [_cut(text, rest, mark) for text, rest in zip(piece.texts, rests, strict=True)]
            # A rounded number may be found in each cell by chance, but then at differing places.
            if len(set(cut)) > len(set(rests)):
                break
            rests = cut
            taken.append(piece)
    blanks = (record for cell, record in zip(cells, records, strict=True) if not cell)
    if not taken or len(set(rests)) > 1 or any(r.get(p.field) for r in blanks for p in taken):
        return None
    template = rests[0]
    for at, piece in enumerate(taken):
        template = template.replace(_TAKEN + chr(0xE000 + at), f"{{{piece.field}{piece.filters}}}")
    return CellFormat(taken[0].field, template)


def _is_telling(piece: _Piece, rests: Sequence[str]) -> bool:
    """A value that is the same in all records may stand in the cell by chance, if it is short."""
    if len(set(piece.texts)) > 1:
        return True
    if "|divide" in piece.filters:
        return False
    key = piece.field.rpartition("/")[2].lower()
    is_named = f"{key}={piece.texts[0]}".lower() in rests[0].lower()
    is_year = piece.filters.endswith("|date yyyy")
    return is_named or is_year or piece.texts[0] == rests[0] or len(piece.texts[0].encode()) >= 6


def _place(text: str, cell: str) -> int:
    """Return where a text stands in a cell, other than as part of a longer number; or -1."""
    # A short code stands in a URL's host or port only by chance.
    host = _ORIGIN.match(cell) if text.isdecimal() else None
    at = cell.find(text, host.end() if host else 0) if text else -1
    while at >= 0:
        end = at + len(text)
        cuts_start = text[0].isdigit() and cell[at - 1 : at].isdigit()
        if not cuts_start and not (text[-1].isdigit() and cell[end : end + 1].isdigit()):
            break
        at = cell.find(text, at + 1)
    return at


def stands_in(text: str, cell: str) -> bool:
    return _place(text, cell) >= 0


def _cut(text: str, cell: str, mark: str) -> str:
    at = _place(text, cell)
    return cell[:at] + mark + cell[at + len(text) :]


def _pieces(
    name: str, cells: Sequence[str], records: Sequence[Fields], zones: Sequence[str]
) -> Iterator[_Piece]:
    """Yield each way of writing a field that is found in every cell, the plainest first."""
    values = [record.get(name, "") for record in records]

    def piece(filters: str) -> _Piece | None:
        texts = []
        for value, cell in zip(values, cells, strict=True):
            texts.append(as_cell(filtered(value, filters)))
            if not stands_in(texts[-1], cell):
                return None
        return _Piece(name, filters, texts)

    yield from filter(None, map(piece, _plain_filters(values[0])))
    if moment := moment_of(values[0]):
        shifts = [f"|zone {zone}" for zone in (*zones, *_OFFSETS)] if moment.tzinfo else []
        # An epoch has no zone of its own, and an ISO time is most often shown as it is written.
        shifts.insert(len(shifts) if values[0][4:5] != "-" else 0, "")
        for shift in shifts:
            for day in filter(None, (piece(f"{shift}|date {date}") for date in _DATES)):
                yield day
                times = (day.filters + gap + time for gap in _BEFORE_TIME for time in _TIMES)
                yield from filter(None, map(piece, times))
            yield from filter(None, (piece(f"{shift}|date {time}") for time in _TIMES))


def _plain_filters(value: str) -> Iterator[str]:
    yield from ("", "|encode", "|upper", "|lower")
    if "href" in value:
        yield "|href"
    if "(" in value:
        yield from (f"|argument {number + 1}" for number in range(_MOST_ARGUMENTS))
    if PLAIN_NUMBER.fullmatch(value):
        for divisor, pattern in product(_DIVISORS, _NUMBERS):
            yield f"|divide {divisor}" * bool(divisor) + f"|number {pattern}"


def _with_placeholder(
    name: str, cells: Sequence[str], records: Sequence[Fields], zones: Sequence[str]
) -> CellFormat | None:
    """Allow for a word such as "面议" or a dash where the field is empty or 0."""
    pairs = list(zip(cells, records, strict=True))
    missing = {(r.get(name, ""), cell) for cell, r in pairs if r.get(name, "") in _NOTHING}
    given = [(cell, r) for cell, r in pairs if r.get(name, "") not in _NOTHING]
    if not missing or len(given) < 2 or len(dict(missing)) < len(missing):
        return None
    found = _composed([cell for cell, _ in given], [record for _, record in given], zones)
    return found._replace(labels=tuple(sorted(missing))) if found and found.field == name else None


def are_codes(values: Sequence[str]) -> bool:
    return len(set(values)) <= len(values) / _RECORDS_PER_CODE


def _as_labels(
    names: list[str], cells: Sequence[str], records: Sequence[Fields]
) -> CellFormat | None:
    """Find a field of codes, each of which is always shown as the same label."""
    found = []
    codes = {CellFormat(name): [as_cell(r.get(name, "")) for r in records] for name in names}
    codes |= {CellFormat("", template): values for template, values in tenses(records).items()}
    for source, values in codes.items():
        pairs = set(zip(values, cells, strict=True))
        if len(dict(pairs)) == len(pairs) > 1 and are_codes(values):
            found.append(source._replace(labels=tuple(sorted(pairs))))
    return (
        min(found, key=lambda each: len(each.labels), default=None) if len(set(cells)) > 1 else None
    )
