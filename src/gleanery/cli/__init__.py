"""The command line: it parses input, calls the workspace and shows the result."""

from __future__ import annotations

import gc
import io
import logging
import os
import sqlite3
import sys
from itertools import pairwise
from typing import Annotated, NoReturn

import typer

from gleanery import logs
from gleanery.cli import (
    cluster,
    columns,
    crawl,
    demo,
    doctor,
    duplicates,
    extract,
    facts,
    files,
    login,
    mark,
    news,
    patents,
    rule,
    search,
    serve,
    status,
    vocabulary,
)
from gleanery.cli.output import say
from gleanery.errors import GleaneryError, UsageError
from gleanery.messages import Message, use_face
from gleanery.version import __version__

log = logging.getLogger(__name__)

# Plain help is printed in a fraction of the time that Rich takes to load.
app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _commands in (
    demo,
    extract,
    crawl,
    login,
    mark,
    files,
    search,
    status,
    news,
    rule,
    columns,
    facts,
    duplicates,
    vocabulary,
    patents,
    cluster,
    serve,
    doctor,
):
    app.add_typer(_commands.app)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"gleanery {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="Log each step and traceback, in any command.")
    ] = False,
) -> None:
    """Turn web sites and saved files into a clean, searchable database."""


def main() -> None:
    # Commands make many short-lived rows and few cycles, so the collector need seldom look.
    gc.set_threshold(50_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a redirected stream in a code page that lacks Chinese.
            stream.reconfigure(encoding="utf-8", errors="replace")
    use_face("cli")
    arguments = _without_verbose(sys.argv[1:])
    logs.start(verbose=arguments != sys.argv[1:])
    try:
        app(arguments, prog_name="gleanery")
    except GleaneryError as error:
        _fail(error, 2 if isinstance(error, UsageError) else 1)
    except BrokenPipeError:
        pass  # As in `gleanery export | head`.
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error), 1)
    except sqlite3.DatabaseError as error:
        _fail(Message("cli.unreadable_database", why=error), 1)
    finally:
        try:
            sys.stdout.flush()
        except OSError:  # After a closed pipe or a full disk, Python's last flush would fail too.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        gc.freeze()  # Spares the exit a last walk over every loaded module.


def _without_verbose(arguments: list[str]) -> list[str]:
    """Take -v out wherever it stands, so that no command needs to declare it."""
    end = arguments.index("--") if "--" in arguments else len(arguments)
    pairs = pairwise(["", *arguments[:end]])
    kept = [one for before, one in pairs if one not in ("-v", "--verbose") or before == "--sort"]
    return kept + arguments[end:]


def _fail(cause: object, status: int) -> NoReturn:
    log.debug("The command failed", exc_info=True)
    say(Message("cli.error", cause=cause))
    sys.exit(status)
