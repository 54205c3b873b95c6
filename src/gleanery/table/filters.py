"""Conditions on a column, and their short spelling: `price>=3000`, `origin=成都`, `cargo~钢`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Literal, cast

from msgspec import Struct

from gleanery.errors import UsageError

Operator = Literal["=", "!=", "~", "!~", "<", "<=", ">", ">="]

_CONDITION = r"\s*(!=|!~|<=|>=|==?|~|<|>)(.*)"


class Filter(Struct, frozen=True):
    """Keeps the records whose column is, contains (`~`) or compares so with a value."""

    column: str
    operator: Operator
    value: str
    """With "=", an empty value keeps the empty cells."""

    @property
    def compares_values(self) -> bool:
        return self.operator[0] in "<>" or ".." in self.value


def as_filters(
    where: Iterable[Filter | str] | Filter | str, columns: Iterable[str] = ()
) -> list[Filter]:
    """Given the names of the `columns`, one that holds an operator can be meant: from->city=X."""
    names = [*map(re.escape, sorted(columns, key=len, reverse=True)), ".+?"]
    spelled = re.compile(rf"\s*({'|'.join(names)}){_CONDITION}", re.DOTALL | re.IGNORECASE)
    given = [where] if isinstance(where, Filter | str) else where
    return [one if isinstance(one, Filter) else _parsed(one, spelled) for one in given]


def _parsed(text: str, spelled: re.Pattern[str]) -> Filter:
    if not (match := spelled.fullmatch(text)):
        raise UsageError("table.no_filter", text=text)
    return Filter(match[1].strip(), cast(Operator, match[2].replace("==", "=")), match[3].strip())
