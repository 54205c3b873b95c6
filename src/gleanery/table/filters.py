"""Conditions on a column, and their short spelling: `price>=3000`, `origin=成都`, `cargo~钢`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Literal, cast

from msgspec import Struct

from gleanery.errors import UsageError

Operator = Literal["=", "!=", "~", "!~", "<", "<=", ">", ">="]

_SPELLED = re.compile(r"(.+?)(!=|!~|<=|>=|==?|~|<|>)(.*)", re.DOTALL)


class Filter(Struct, frozen=True):
    """Keeps the records whose column is, contains (`~`) or compares so with a value."""

    column: str
    operator: Operator
    value: str
    """With "=", an empty value keeps the empty cells."""

    @property
    def compares_values(self) -> bool:
        return self.operator[0] in "<>" or ".." in self.value


def as_filters(where: Iterable[Filter | str] | Filter | str) -> list[Filter]:
    given = [where] if isinstance(where, Filter | str) else where
    return [one if isinstance(one, Filter) else _parsed(one) for one in given]


def _parsed(text: str) -> Filter:
    if not (match := _SPELLED.fullmatch(text)):
        raise UsageError("table.no_filter", text=text)
    return Filter(match[1].strip(), cast(Operator, match[2].replace("==", "=")), match[3].strip())
