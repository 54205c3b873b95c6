"""Sparing a command start-up work that libraries do for other programs' sake."""

from __future__ import annotations

import os
from importlib import import_module

_CERTIFICATES = "SSL_CERT_FILE"


def load_aiohttp() -> None:
    """Import aiohttp without the two TLS contexts that it fills from the system's certificates.

    That takes 50 ms, and the client has a context of its own. Only a command may do this, as
    a program that imports gleanery may have other uses for aiohttp's.
    """
    given = os.environ.get(_CERTIFICATES)
    os.environ[_CERTIFICATES] = os.devnull
    try:
        import_module("aiohttp")
    finally:
        if given is None:
            del os.environ[_CERTIFICATES]
        else:
            os.environ[_CERTIFICATES] = given
