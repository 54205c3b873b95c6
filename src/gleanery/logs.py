"""Logging: each module logs to `logging.getLogger(__name__)`, and no record holds a secret."""

from __future__ import annotations

import logging
import os
import sys
from collections.abc import Iterable
from traceback import format_exception

from gleanery.redaction import redacted
from gleanery.strings import without_controls

_VERBOSE = "GLEANERY_VERBOSE"
_SECRET_VARIABLES = ("GLEANERY_TOKEN", "_API_KEY")
"""The endings of their names."""
_SHORTEST_SECRET = 6
"""Masking a shorter header value, such as `1` or `zh-CN`, would only garble the log."""

_secrets: set[str] = set()
_root = logging.getLogger("gleanery")


def hide(values: Iterable[str]) -> None:
    """Keep header values or keys out of the log, whole and in parts such as one cookie."""
    for value in values:
        parts = [value, value.partition(" ")[2], *(p.partition("=")[2] for p in value.split(";"))]
        _secrets.update(part for part in parts if len(part) >= _SHORTEST_SECRET)


def safe(text: str) -> str:
    """Return text without any secret that this process knows of."""
    hide(os.environ[name] for name in os.environ if name.endswith(_SECRET_VARIABLES))
    return redacted(text, _secrets.copy())


def traceback_of(error: BaseException) -> str:
    return safe("".join(format_exception(error)).rstrip())


def start(*, verbose: bool = False) -> None:
    """Set up one of gleanery's own processes. It is verbose if the one that started it was."""
    sys.excepthook = lambda _, error, __: print(traceback_of(error), file=sys.stderr)
    if verbose or os.environ.get(_VERBOSE, "0") not in ("", "0"):
        os.environ[_VERBOSE] = "1"
        handler = logging.StreamHandler()
        handler.setFormatter(logging.Formatter("%(asctime)s [%(process)d] %(name)s: %(message)s"))
        _root.addHandler(handler)
        _root.setLevel(logging.DEBUG)


def redact(logger: str) -> None:
    """Keep secrets out of all that a logger and those below it say."""
    logging.getLogger(logger).handlers.insert(0, _Redactor())


class _Redactor(logging.Handler):
    """Rewrites each record before any other handler sees it, the calling program's included."""

    def emit(self, record: logging.LogRecord) -> None:
        text = safe(record.getMessage())
        if record.exc_info and record.exc_info[1]:
            text += f"\n{traceback_of(record.exc_info[1])}"
        record.msg, record.args, record.exc_info = without_controls(text), None, None


redact(_root.name)
