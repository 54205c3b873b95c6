"""The files commands."""

import typer

app = typer.Typer()
