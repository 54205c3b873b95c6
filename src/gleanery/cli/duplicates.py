"""The duplicates commands."""

import typer

app = typer.Typer()
