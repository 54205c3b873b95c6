"""Writing to the terminal: results, messages, tables and the progress line."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterable, Sequence
from functools import partial

from gleanery.messages import render
from gleanery.progress import Waiting
from gleanery.strings import without_controls


def say(message: str) -> None:
    """Tell the user something, on standard error."""
    progress_line.clear()
    print(_shown(message), file=sys.stderr, flush=True)


def show(text: str) -> None:
    """Print a result, on standard output."""
    progress_line.clear()
    print(_shown(text), flush=True)


def show_json(value: object) -> None:
    from msgspec import json

    progress_line.clear()
    print(
        json.format(json.encode(value, enc_hook=partial(render, face="cli")).decode()), flush=True
    )


def show_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    headings = [Column(Text(_shown(header)), overflow="fold") for header in headers]
    table = Table(*headings, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(_shown(cell)) for cell in row))
    progress_line.clear()
    # In a pipe there is no width to fit, and a folded cell would defeat grep.
    Console(width=None if sys.stdout.isatty() else 10_000).print(table)


def counted(number: int, noun: str, plural: str = "") -> str:
    """Return "1 page" or "1,240 pages"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def when(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


def _shown(text: object) -> str:
    return without_controls(render(text, "cli"))


class _ProgressLine:
    """One line that is redrawn on a terminal, and repeated now and then in a log."""

    _BAR = 20

    def __init__(self) -> None:
        self._drawn = False
        self._activity = ""
        self._last = time.monotonic()

    def show(self, activity: str, done: int, total: int | None) -> None:
        live, now = sys.stderr.isatty(), time.monotonic()
        is_waiting = isinstance(activity, Waiting)
        is_news = is_waiting and activity != self._activity
        if now - self._last < (0.2 if live else 10) and not is_news:
            return
        self._last, self._activity = now, activity
        count = f": {done:,}" + (f" of {total:,}" if total else "")
        text = _shown(activity) + ("" if is_waiting else count)
        if not live:
            print(text, file=sys.stderr, flush=True)
            return
        from shutil import get_terminal_size

        from rich.cells import set_cell_size

        if total:
            text = f"{'━' * (self._BAR * min(done, total) // total):·<{self._BAR}} {text}"
        self._draw(set_cell_size(text, get_terminal_size().columns - 1))
        self._drawn = True

    def clear(self) -> None:
        if self._drawn:
            from shutil import get_terminal_size

            self._drawn = False
            self._draw(" " * (get_terminal_size().columns - 1))

    def _draw(self, text: str) -> None:
        print(f"\r{text}\r", end="", file=sys.stderr, flush=True)


progress_line = _ProgressLine()
