"""The columns commands."""

import typer

app = typer.Typer()
