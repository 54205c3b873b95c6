"""Exports of databases that list a publication a row. Each vendor is a TOML file here."""
