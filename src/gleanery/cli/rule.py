"""The rule commands."""

import typer

app = typer.Typer()
