"""Cutting an element's text into values, at its line breaks and its labels."""

from __future__ import annotations

import re
from collections import Counter

from msgspec.structs import replace

from gleanery.pages.text import has_word
from gleanery.rules.cells import cut, trim
from gleanery.rules.rule import Column
from gleanery.values.patterns import DATE, LABEL, PRICE, has_digit, kind

WHOLE = Column("", "")
_BARS = "|｜·•"
_JOINERS = (" / ", " - ", " – ", " — ", *_BARS, " on ", " by ", ", ")
"""These also occur inside values, so they split only where the kinds of the pieces bear it out."""
_BYLINES = ("by ", "posted by ", "written by ")
_WORDS_IN_A_DATE, _LONGEST_DATE = 6, 36
_MOST_LINES = 8
_FEWEST_LINES = 3
_MOST_LABELS = 30
_LONG_LINE = 60
_SENTENCE = 40
"""Bytes in the average line of a post; a company or a city is shorter."""
_REGULAR, _MOST_RECORDS, _NEARLY_ALL = 0.7, 0.8, 0.9
"""The shares that must have the usual number of lines, have a label, or be plain words."""
_JOINING_WORDS = ("on", "in", "at", "by", "»", "›")
# Inside a line, only a space or a capital letter shows where a label starts.
INNER_LABEL = re.compile(
    r"(?<=[\s|,，;；(（\d])([\u4e00-\u9fff]{2,6}|[A-Z][A-Za-z.]+(?: [a-z]+){0,2})"
    r"(?: ?[(（][^()（）\d]{1,8}[)）])? ?[:：](?!//)"
)
_OPENS_A_DATE = re.compile(r"(?:\d|\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)\w*)$")
_TIME_OF_DAY = re.compile(r"\d\d?:\d\d.{0,10}")
_BEFORE_CODE = re.compile(r"((?:[A-Za-z]+ )?No\.|[A-Za-z]+ ?#) (?=\S*\d\S*$)")
_BULLET = re.compile(r"([-–—•·|›»]) (?!\d[\d,.]*%?$)")
"""What sets a value off from the one before it, but not a minus sign."""
_BEFORE_DATE = re.compile(
    r"((?:Posted|Published|Updated|Filed|Decided|Added|Listed|Closes|Ends|Due)(?: on)? |[Oo]n "
    r"|(?:发布|发表|更新)于)"
    r"(?=.{0,12}\d.{0,24}$)"
)


def cuts(
    texts: list[list[str]], known_labels: list[str], is_broken_up: bool, in_elements: bool = False
) -> list[Column]:
    """Return how to read each value out of an element, given its lines in several records.

    `is_broken_up` says that other fields stand between the lines, so they are not one text.
    `in_elements` says that labelled values have their own elements, so none runs on to a new line.
    """
    texts = [lines for text in texts if (lines := [line for line in text if has_word(line)])]
    if not texts:
        return []
    if not known_labels and all(len(lines) == 1 and LABEL.fullmatch(lines[0]) for lines in texts):
        return [WHOLE]  # The label of a value in another element.
    least = max(2, _MOST_RECORDS * len(texts))
    bar = next((x for x in _BARS if sum(x in "".join(lines) for lines in texts) >= least), "")
    if (bar or in_elements) and (found := _partly_labelled(texts, known_labels, bar)):
        return found
    if labels := _labels(texts, known_labels):
        by_label = _by_label(labels, texts)
        if known_labels or not _has_loose_lines(texts, labels):
            return by_label
    if not labels and (bar := _separator(texts)):
        pieces = [_pieces(lines, bar) for lines in texts]
        return [replace(column, split=bar) for column in cuts(pieces, [], is_broken_up=True)]
    if not labels and (found := _by_typed_ends(texts)):
        return found
    counts = Counter(map(len, texts))
    usual, agreeing = counts.most_common(1)[0]
    if max(counts) == 1 or max(counts) > _MOST_LINES:
        return by_label if labels else [WHOLE]
    is_regular = usual > 1 and agreeing >= _REGULAR * len(texts)
    if not labels and len(counts) > 2 and not is_regular and _is_running_text(texts):
        return [WHOLE]
    if not (is_broken_up or (is_regular and not _is_wrapped(texts))):
        return by_label if labels else [WHOLE]
    found = []
    for line in _line_numbers(texts):
        values = [[lines[line - (line > 0)]] for lines in texts if len(lines) >= abs(line)]
        labels = _labels(values, [])
        found += [replace(c, line=line) for c in (_by_label(labels, values) if labels else [WHOLE])]
    return found


def _pieces(lines: list[str], bar: str) -> list[str]:
    return [piece.strip() for line in lines for piece in line.split(bar) if has_word(piece)]


def _partly_labelled(texts: list[list[str]], known_labels: list[str], bar: str) -> list[Column]:
    """Read texts such as "May 3 | Buyer: Acme | Oslo", where only some values have a label.

    Those that have none are counted among themselves, so an absent label shifts nothing.
    """
    pieces = [_pieces(lines, bar) for lines in texts] if bar else texts
    labels = tuple(_labels(pieces, known_labels))
    if not labels:
        return []
    loose = []
    for some in pieces:
        plain = [piece for piece in some if not piece.startswith(labels)]
        # A label inside a piece, or a line above its value, shows that bars do not end the values.
        if not all(_has_one_label(x, [*labels]) for x in some if any(y in x for y in labels)):
            return []
        loose += [plain] if plain else []
    if any(line.endswith(labels) for lines in texts for line in lines[:-1]):
        return []
    counts = Counter(map(len, loose))
    # After "Tags:", any number of pieces may follow, which are all that label's.
    if not loose or max(counts.values()) < _REGULAR * len(texts) or max(counts) > _MOST_LINES:
        return []
    columns = [replace(WHOLE, split=bar, line=line, skip=labels) for line in _line_numbers(loose)]
    for label in labels:
        longer = (x for x in labels if x != label and x.endswith(label))
        columns.append(replace(WHOLE, split=bar, after=label, before=("\n", *longer)))
    fullest = max(pieces, key=len)
    return sorted(columns, key=lambda c: "\n".join(fullest).find(c.after or cut(fullest, c)))


def _separator(texts: list[list[str]]) -> str:
    """Return the bar or dot that splits every text into values, as in "5 t | $300 | May 3"."""
    for bar in (*_BARS, " / ", "/"):
        if len(texts) > 1 and all(any(bar in trim(line) for line in lines) for lines in texts):
            rows = [[x for line in lines for x in trim(line).split(bar)] for lines in texts]
            width = len(rows[0])
            is_short = all(len(piece) < _LONG_LINE for row in rows for piece in row)
            is_even = all(len(row) == width for row in rows) and width <= _MOST_LINES
            if is_short and is_even and _are_values(rows, bar):
                return bar
    return ""


def _are_values(rows: list[list[str]], bar: str) -> bool:
    """Tell whether the pieces between bars are facts of their own."""
    first = rows[0]
    if all(piece.strip().isdecimal() for piece in first) and "/" in bar:
        return False  # 2024 / 05 / 11
    if bar == "/":
        # Chinese leaves no spaces around it. Elsewhere it is in paths, dates and rates.
        figures = {tuple(map(has_digit, row)) for row in rows}
        is_mixed = len(figures) == 1 and len(set(figures.pop())) == 2
        is_text = not any(x.isascii() or PRICE.search(x) for row in rows for x in row)
        return len(first) > 2 and is_mixed and is_text
    # One dot may be part of a name, and one slash of a choice.
    is_set_off = bar in "|｜" or (bar in _BARS and first[0].endswith(" "))
    return len(first) > 2 or (is_set_off and len(rows) >= _FEWEST_LINES)


def _by_typed_ends(texts: list[list[str]]) -> list[Column]:
    """Split off the date or price that ends each line, as in "Ann / Acme / 2011-4", or opens it."""
    if len(texts) < _FEWEST_LINES or any(len(lines) > 1 for lines in texts):
        return []
    for bar in (bar for bar in _JOINERS if bar in texts[0][0]):
        rows = [_pieces(lines, bar) for lines in texts]
        if not 2 <= min(map(len, rows)) <= _MOST_LINES:
            continue
        # A date or an amount may have a comma or a dash of its own: "May 3, 2024", "$5 - $9".
        if (opening := _usual_kind(rows, 0)) == (ending := _usual_kind(rows, -1)):
            continue
        if ending in ("date", "price") and (found := _from_the_end(rows, bar)):
            return found
        is_word = ending in ("short", "long") and not any(DATE.search(row[1]) for row in rows)
        if opening == "date" and is_word and bar != ", " and _is_only_a_date(rows[0][0]):
            line = replace(WHOLE, split=bar)
            return [replace(line, line=1), replace(line, line=2, through=-1)]
    return []


def _is_only_a_date(text: str) -> bool:
    return len(text.split()) <= _WORDS_IN_A_DATE and len(text.encode()) <= _LONGEST_DATE


def _from_the_end(rows: list[list[str]], bar: str) -> list[Column]:
    """Count pieces from the end, so that one which only some lines have shifts nothing."""
    if bar == ", " and sum(bool(_OPENS_A_DATE.search(row[-2])) for row in rows) * 2 > len(rows):
        return []
    if _TIME_OF_DAY.fullmatch(rows[0][-1]) and has_digit(rows[0][-2]):
        return []
    if bar == " on " and not all(row[0].lower().startswith(_BYLINES) for row in rows):
        return []
    line, widths = replace(WHOLE, split=bar), set(map(len, rows))
    last = 1 if bar in (", ", " on ") else min(widths) - 1
    ends = [replace(line, line=at) for at in range(-last, 0)]
    if len(widths) > 1 and bar not in (", ", " on "):
        head = before_optional(rows) if len(widths) == 2 else 1
        if bar in _BARS or head > 1:
            places = [(at, 0) for at in range(1, head + 1)] + [(head + 1, head - min(widths) - 1)]
            places += [(at, 0) for at in range(head - min(widths), 0)]
            return [replace(line, line=first, through=end) for first, end in places]
    # After a slash or a comma, a further piece is more of the first value: a second author.
    by = next((rows[0][0][: len(x) - 1] for x in _BYLINES if rows[0][0].lower().startswith(x)), "")
    return [replace(line, line=1, through=-last - 1, prefix=by * (bar == " on ")), *ends]


def before_optional(rows: list[list[str]]) -> int:
    """Return how many pieces stand before those that the shorter lines lack. In doubt, one."""
    least = min(map(len, rows))
    longer = [row for row in rows if len(row) > least]

    def fit(head: int) -> float:
        """Score how the two lengths of line agree, in their kinds and in their very values."""
        total = 0.0
        for at in range(least):
            place = at if at < head else at - least
            short = [row[place] for row in rows if len(row) == least]
            long = [row[place] for row in longer]
            total += not {*map(_look, short)}.isdisjoint(map(_look, long))
            total += 0.5 * (not {*short}.isdisjoint(long))
        return total

    return max([1, *range(least + 1)], key=fit)


def _look(piece: str) -> tuple[str, bool]:
    return "price" if (found := kind(piece)) == "number" else found, has_digit(piece)


def _usual_kind(rows: list[list[str]], at: int) -> str:
    kinds = Counter(kind(row[at]) for row in rows)
    if kinds["price"]:
        kinds["price"] += kinds.pop("number", 0)  # Some leave their currency out.
    usual, count = kinds.most_common(1)[0]
    return usual if count >= _MOST_RECORDS * len(rows) else ""


def shared_prefix(values: list[str]) -> str:
    """Return a label with no colon that the values open with, as "Filed" in "Filed May 3"."""
    first = next(filter(None, values), "")
    match = _BEFORE_CODE.match(first) or _BEFORE_DATE.match(first) or _BULLET.match(first)
    if not match or len(set(values) - {""}) < 2:
        return ""
    opens = [value.startswith(match[0]) for value in values if value]
    return match[1].strip() if sum(opens) >= _MOST_RECORDS * len(opens) else ""


def shared_suffix(values: list[str]) -> str:
    """Return the word that leads on to the next field, as "on" in "Ann Lee on" before a date."""
    filled = set(values) - {""}
    word = next(iter(filled), "").rpartition(" ")[2]
    if filled and all(value.endswith(",") and len(value) < _LONG_LINE for value in filled):
        return ","
    is_shared = word in _JOINING_WORDS and all(value.endswith(f" {word}") for value in filled)
    return f" {word}" if is_shared and len(filled) > 1 else ""


def _labels(texts: list[list[str]], known: list[str]) -> list[str]:
    """Return the labels that recur, if nearly every text has one."""
    found = [_labels_in(lines) for lines in texts]
    counts = Counter(label for labels in found for label in labels)
    least = min(len(texts), 2)
    labels = [label for label, count in counts.items() if count >= least and label not in known]
    # Where no space sets a known label off, the end of the value before it looks like its start.
    labels = [label for label in labels if not label.endswith(tuple(known))]
    with_one = sum(any(label in labels for label in some) for some in found)
    is_usual = max(counts.values(), default=0) * 2 > len(texts)
    if len(texts) < 2 or with_one < _MOST_RECORDS * len(texts) or not (is_usual or known):
        labels = []
    return [*known, *labels][:_MOST_LABELS]


def _labels_in(lines: list[str]) -> dict[str, None]:
    found: dict[str, None] = {}
    for line in lines:
        if ":" in line or "：" in line:
            first = LABEL.match(line)
            found |= {first[0]: None} if first else {}
            inner = INNER_LABEL.finditer(line, first.end() if first else 0)
            found |= {match[0]: None for match in inner}
    return found


def _has_loose_lines(texts: list[list[str]], labels: list[str]) -> bool:
    """Tell whether lines with no label follow labelled ones, as values of their own."""
    loose = 0
    for lines in texts:
        marked = [any(label in line for label in labels) for line in lines]
        loose += any(
            marked[at - 1] and not marked[at] and not lines[at - 1].endswith(tuple(labels))
            for at in range(1, len(lines))
        )
    return loose * 2 > len(texts)


def _by_label(labels: list[str], texts: list[list[str]]) -> list[Column]:
    lines = [line for text in texts for line in text]
    # With a label to a line, the line's end also keeps out labels that only other pages have.
    by_line = len(labels) > 1 and all(
        _has_one_label(line, labels) or line_before in labels
        for line_before, line in zip(["", *lines], lines, strict=False)
    )
    # A label with no colon is known only by standing on a line of its own.
    marks = [f"\n{x}\n" if x in lines and not LABEL.fullmatch(x) else x for x in labels]
    columns = [] if by_line else [replace(WHOLE, before=tuple(x.lstrip() for x in marks))]
    for label in marks:
        others = [x for x in marks if x != label and (not by_line or x.endswith(label))]
        columns.append(replace(WHOLE, after=label, before=("\n",) * by_line + tuple(others)))
    return columns


def _has_one_label(line: str, labels: list[str]) -> bool:
    first = max((label for label in labels if line.startswith(label)), key=len, default="")
    return bool(first) and not any(
        label in line[len(first) :] for label in labels if LABEL.match(label)
    )


def _is_wrapped(texts: list[list[str]]) -> bool:
    """Tell whether the lines are one passage: long, and alike from first to last."""
    firsts = sorted(len(lines[0]) for lines in texts)
    lasts = Counter(kind(lines[-1]) for lines in texts)
    return firsts[len(firsts) // 2] > _LONG_LINE and lasts["long"] * 2 > len(texts)


def _is_running_text(texts: list[list[str]]) -> bool:
    """Tell whether lines are those of a post, with no date, number or price of their own."""
    lines = [line for text in texts for line in text]
    words = sum(kind(line) in ("short", "long") for line in lines)
    return words >= _NEARLY_ALL * len(lines) and len("".join(lines).encode()) > _SENTENCE * len(
        lines
    )


def _line_numbers(texts: list[list[str]]) -> list[int]:
    """Count lines from the end if the optional ones come first."""
    most = max(map(len, texts))

    def agreement(line: int) -> int:
        return max(Counter(kind(lines[line]) for lines in texts).values())

    if any(len(lines) < most for lines in texts) and agreement(-1) > agreement(0):
        return list(range(-most, 0))
    return list(range(1, most + 1))
