"""The cluster commands."""

import typer

app = typer.Typer()
