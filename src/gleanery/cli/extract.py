"""The extract commands."""

import typer

app = typer.Typer()
