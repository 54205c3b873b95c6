"""A rule as a TOML file that a person can read and edit."""

from __future__ import annotations

import tomllib
from pathlib import Path

import msgspec
import tomli_w

from gleanery.errors import FormatError
from gleanery.rules.rule import RULE_FORMAT, Rule


def dumps(rule: Rule) -> str:
    return tomli_w.dumps({"format": RULE_FORMAT, **msgspec.to_builtins(rule)})


def loads(text: str, source: str = "The rule") -> Rule:
    try:
        data = tomllib.loads(text)
        if data.pop("format", RULE_FORMAT) > RULE_FORMAT:
            raise FormatError(f"{source} is newer than this program. Upgrade gleanery.")
        return msgspec.convert(data, Rule)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise FormatError(f"{source} is broken: {error}") from error


def load(path: str | Path) -> Rule:
    return loads(Path(path).read_text(encoding="utf-8-sig"), f"The rule file {path}")


def save(rule: Rule, path: str | Path) -> None:
    Path(path).write_text(dumps(rule), encoding="utf-8")
