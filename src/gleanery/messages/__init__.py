"""Everything that gleanery tells a user, as a code and facts.

    Message("store.no_collection", name=name)

is worded by the table `[no_collection]` in `store.toml`, beside this file:

    en = "There is no collection named {name!r}."    # the cause, and advice that holds everywhere
    zh = "没有名为“{name}”的数据集。"
    cli = "`gleanery status` lists them."            # each face may add its own remedy
    python = "`collections()` lists them."           # without this, Python gives the `cli` one
    web.en = "The home page lists them."
    web.zh = "首页列出了所有数据集。"

Templates are those of `str.format`. `{n:# page|# pages}` chooses by number, a list is joined with
commas, and a message or error among the facts is worded for the same reader. A catalog's table
`[labels]` holds the Chinese for short keys, such as `timeout`. `{name:@fact}` gives that of
`fact.NAME`, for words that mean something else elsewhere.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING, Any, Literal, Self, TypeVar

from gleanery.redaction import redacted

Face = Literal["cli", "python", "web"]
Language = Literal["en", "zh"]
_T = TypeVar("_T")

CATALOGS = Path(__file__).parent
_face: Face = "python"


def use_face(face: Face) -> None:
    """Say whose remedies a message has when it is used as text, as inside a run's summary."""
    global _face
    _face = face


class Message(str):
    """As a `str` it is the English for this process's face. Test its `code`, never its words."""

    code: str
    facts: dict[str, Any]

    def __new__(cls, code: str, /, **facts: object) -> Self:
        held = {name: _as_fact(value) for name, value in facts.items()}
        return cls._made(_word(code, held, _face, "en"), code, held)

    @classmethod
    def verbatim(cls, text: str) -> Message:
        """Wrap text that has no code, such as a note in an old report or a library's error."""
        return text if isinstance(text, Message) else cls._made(text, "", {})

    @classmethod
    def _made(cls, text: str, code: str, facts: dict[str, Any]) -> Self:
        message = super().__new__(cls, text)
        message.code, message.facts = code, facts
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        if not self.code:
            return self.verbatim, (str(self),)
        # Worded afresh, as the process that unpickles it may have another face.
        return partial(type(self), self.code, **self.facts), ()


if TYPE_CHECKING:
    Text = str
else:
    Text = Message
    """The type of a stored field that may be given plain text, and is read back as a message."""


def render(text: object, face: Face, language: Language = "en") -> str:
    """Word a message or an error for one face. Anything else is shown as it is."""
    text = getattr(text, "message", text) if isinstance(text, Exception) else text
    if isinstance(text, Message) and text.code:
        return _word(text.code, text.facts, face, language)
    return str(text)


def label(key: str, language: Language, context: str = "") -> str:
    """Translate a short key, such as one that reports count by. It is its own English."""
    return _labels().get(f"{context}.{key}" if context else key, key) if language == "zh" else key


class Wording:
    """Who a text of many messages is for."""

    def __init__(self, face: Face = "cli", language: Language = "en") -> None:
        self.face: Face = face
        self.language: Language = language

    def __call__(self, text: object) -> str:
        return render(text, self.face, self.language)


TERMINAL = Wording()


def is_code(text: str) -> bool:
    prefix, _, name = text.partition(".")
    return prefix in _prefixes() and name in catalog(prefix)


@cache
def catalog(prefix: str) -> dict[str, dict[str, Any]]:
    import tomllib

    return tomllib.loads((CATALOGS / f"{prefix}.toml").read_text("utf-8"))


@cache
def _prefixes() -> frozenset[str]:
    return frozenset(path.stem for path in CATALOGS.glob("*.toml"))


@cache
def _labels() -> dict[str, str]:
    return {k: v for prefix in _prefixes() for k, v in catalog(prefix).get("labels", {}).items()}


def _as_fact(value: object) -> Any:
    """Keep only what JSON can hold, so that any message can be stored and sent."""
    if type(value) is str and ("://" in value or "?" in value):
        return redacted(value)
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list | tuple):
        return [_as_fact(one) for one in value]
    inner = getattr(value, "message", None)
    return (
        inner
        if isinstance(value, Exception) and isinstance(inner, Message)
        else _as_fact(f"{value}")
    )


def _word(code: str, facts: Mapping[str, Any], face: Face, language: Language) -> str:
    prefix, _, name = code.partition(".")
    entry = catalog(prefix)[name]
    if face == "web":
        remedy = entry.get("web", {}).get(language)
    else:
        remedy = entry.get(face, entry.get("cli"))
    gap = "" if language == "zh" else " "
    template = f"{entry[language]}{gap}{remedy}" if remedy else entry[language]
    return "".join(
        literal + (_fill(facts[field], spec or "", quoted, face, language) if field else "")
        for literal, field, spec, quoted in Formatter().parse(template)
    )


def _fill(fact: Any, spec: str, quoted: str | None, face: Face, language: Language) -> str:
    if "|" in spec:
        count = len(fact) if isinstance(fact, list) else fact
        return spec.split("|")[count != 1].replace("#", f"{count:,}")
    if isinstance(fact, list):
        comma = "、" if language == "zh" else ", "
        return comma.join(_fill(one, spec, quoted, face, language) for one in fact)
    if spec.startswith("@"):
        return label(fact, language, spec[1:])
    fact = render(fact, face, language) if isinstance(fact, Message) else fact
    return format(repr(fact) if quoted else fact, spec)


def dumps(value: object) -> str:
    """Return JSON for storing, in which messages keep their codes and facts."""
    from msgspec import json

    return json.encode(value, enc_hook=to_stored).decode()


def loads(text: str | bytes, kind: type[_T]) -> _T:
    """Read what `dumps` wrote. Fields typed `Message` also take plain text."""
    from msgspec import json

    return json.decode(text, type=kind, dec_hook=from_stored)


def to_stored(message: Message) -> object:
    """The `enc_hook` of msgspec. The text is kept for a later version that lacks the code."""
    if not message.code:
        return str(message)
    return {"code": message.code, "facts": message.facts, "text": str(message)}


def from_stored(kind: type, stored: Any) -> Any:
    """The `dec_hook` of msgspec."""
    return Message.verbatim(stored) if isinstance(stored, str) else _restored(stored)


def _restored(stored: Any) -> Any:
    if isinstance(stored, list):
        return [_restored(one) for one in stored]
    if not isinstance(stored, dict):
        return stored
    try:
        return Message(stored["code"], **{k: _restored(v) for k, v in stored["facts"].items()})
    except (FileNotFoundError, KeyError, TypeError, ValueError):
        return Message.verbatim(stored["text"])
