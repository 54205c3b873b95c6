"""Run a command line of the manual."""

import shlex
from itertools import takewhile

import typer
from typer.testing import CliRunner

from gleanery.cli import app

# What never ends, or needs a browser, a node or a service, is parsed and not run.
NOT_RUN = {"login", "serve", "worker", "--serve", "--every", "--render", "--cluster", "--scheduler"}
NOT_RUN |= {"--notify", "--sites"}


def parse(arguments):
    command, context = typer.main.get_command(app), None
    while hasattr(command, "commands"):
        context = command.context_class(command, parent=context)
        _, command, arguments = command.resolve_command(context, arguments)
    command.make_context("gleanery", arguments, parent=context)


def run_line(line):
    words = shlex.shlex(line, posix=True, punctuation_chars="|>&;")
    words.whitespace_split = True
    _, *arguments = takewhile(lambda word: word.strip("|>&;"), words)
    if NOT_RUN.intersection(arguments):
        parse(arguments)
        return ""
    done = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert done.exit_code == 0, f"{line}\n{done.output}"
    return done.output
