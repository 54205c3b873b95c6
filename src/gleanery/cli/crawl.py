"""The crawl commands."""

import typer

app = typer.Typer()
