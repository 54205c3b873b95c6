"""The errors that gleanery raises on purpose. Each message names the cause and the remedy."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from gleanery.messages import Message, is_code


class GleaneryError(Exception):
    """Something that the user can put right; the command line shows it with no traceback."""

    def __init__(self, code: str, /, **facts: object) -> None:
        """Take a message's code and facts, or a message that is already made."""
        self.message = Message(code, **facts) if is_code(code) else Message.verbatim(code)
        super().__init__(self.message)

    @property
    def code(self) -> str:
        return self.message.code


class UsageError(GleaneryError, ValueError):
    """An option or argument makes no sense."""


class NotFoundError(GleaneryError, LookupError):
    """No collection, column, record or file goes by that name."""


class FormatError(GleaneryError):
    """A file or workspace is damaged, of another kind, or newer than this program."""


class LimitError(GleaneryError):
    """Input is past a stated limit of size or nesting."""


class BusyError(GleaneryError):
    """Another run holds what this one needs."""


class StorageError(GleaneryError):
    """The disk is full or cannot be written. What was committed is safe."""


class StaleRuleError(GleaneryError):
    """A rule no longer fits its site, and could not be repaired with certainty."""


class MissingExtraError(GleaneryError):
    """A feature needs an optional dependency."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import in the block into the command that installs what is missing."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError("errors.missing_extra", package=error.name, extra=extra) from error
