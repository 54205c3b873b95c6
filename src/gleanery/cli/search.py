"""The search commands."""

import typer

app = typer.Typer()
