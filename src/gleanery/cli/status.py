"""The status commands."""

import typer

app = typer.Typer()
