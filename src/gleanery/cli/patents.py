"""The patents commands."""

import typer

app = typer.Typer()
