"""The serve commands."""

import typer

app = typer.Typer()
