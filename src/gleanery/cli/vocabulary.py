"""The vocabulary commands."""

import typer

app = typer.Typer()
