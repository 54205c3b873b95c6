"""The options that choose patent families, shared by every command that takes them."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from gleanery.patents.filters import STATUSES, PatentFilter, read_numbers

_STATUSES = ", ".join(status.lower().replace(" ", "-") for status in STATUSES)


def _option(name: str, metavar: str, text: str) -> Any:
    return typer.Option(name, metavar=metavar, help=text)


def _filter(
    words: Annotated[
        str, _option("--words", "TEXT", "Words that must all occur, claims included.")
    ] = "",
    assignee: Annotated[
        list[str] | None, _option("--assignee", "NAME", "Words of a name, or a company code.")
    ] = None,
    ipc: Annotated[
        list[str] | None, _option("--ipc", "CLASS", "B01, B01D, 'B01D 53' or 'B01D 53/14'.")
    ] = None,
    year: Annotated[
        str, _option("--year", "YEARS", "Of the earliest priority: 2019 or 2018-2020.")
    ] = "",
    published: Annotated[str, _option("--published", "YEARS", "Of the earliest publication.")] = "",
    country: Annotated[
        list[str] | None, _option("--country", "CODE", "Has a member there: US, CN, EP.")
    ] = None,
    status: Annotated[
        list[str] | None, _option("--status", "STATUS", f"One of: {_STATUSES}.")
    ] = None,
    number: Annotated[
        list[str] | None, _option("--number", "NUMBER", "A patent or accession number.")
    ] = None,
    numbers_file: Annotated[
        Path | None, _option("--numbers", "FILE", "A file with a number on each line.")
    ] = None,
) -> PatentFilter:
    return PatentFilter(
        words=words,
        assignees=assignee or (),
        ipc=ipc or (),
        year=year,
        published=published,
        countries=country or (),
        statuses=status or (),
        numbers=[*(number or ()), *(read_numbers(numbers_file) if numbers_file else ())],
    )


def with_patent_filter(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options above in place of its parameter `where`."""
    options = inspect.signature(_filter, eval_str=True).parameters
    own = dict(inspect.signature(command, eval_str=True).parameters)
    del own["where"]
    parameters = [p.replace(kind=p.KEYWORD_ONLY) for p in (*own.values(), *options.values())]

    @wraps(command)
    def filtered(**given: Any) -> None:
        where = _filter(**{name: given.pop(name) for name in options})
        command(where=where, **given)

    filtered.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    filtered.__annotations__ = {p.name: p.annotation for p in parameters}
    return filtered
