"""The options that choose patent families, shared by every command that takes them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from gleanery.patents.options import OPTIONS, PatentFilter, read_numbers

_NUMBERS_FILE = typer.Option("--numbers", metavar="FILE", help="A file with a number on each line.")


def _options() -> Iterator[Parameter]:
    for name, option, repeats in OPTIONS:
        shown = typer.Option(f"--{option.name}", metavar=option.metavar, help=option.help)
        kind = list[str] | None if repeats else str | None
        yield _keyword(f"where_{name}", Annotated[kind, shown])
    yield _keyword("numbers_file", Annotated[Path | None, _NUMBERS_FILE])


def _keyword(name: str, annotation: object) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def with_patent_filter(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the filter's options in place of its parameter `where`."""
    own = dict(signature(command, eval_str=True).parameters)
    del own["where"]
    parameters = [*(p.replace(kind=p.KEYWORD_ONLY) for p in own.values()), *_options()]

    @wraps(command)
    def filtered(numbers_file: Path | None, **given: Any) -> None:
        parts = {name: part for name, *_ in OPTIONS if (part := given.pop(f"where_{name}"))}
        if numbers_file:
            parts["numbers"] = [*parts.get("numbers", ()), *read_numbers(numbers_file)]
        command(where=PatentFilter(**parts), **given)

    filtered.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    filtered.__annotations__ = {p.name: p.annotation for p in parameters}
    return filtered
