"""Finding the system's Chromium, and how it is started."""

from __future__ import annotations

import os
import shutil

from gleanery.errors import MissingExtraError, needs_extra

_PROGRAMS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)

# Chromium gets no network of its own. What the relay cannot see (WebSockets, WebRTC, prefetching,
# its own updates) then finds no host, not even by its IP address.
OFFLINE = (
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
)


def find_chromium() -> str:
    """Return the program to render with, or say what to install."""
    with needs_extra("render", "--render"):
        import playwright  # noqa: F401
    setting = os.environ.get("GLEANERY_CHROMIUM")
    for program in [setting] if setting else _PROGRAMS:
        if path := shutil.which(program):
            return path
    raise MissingExtraError(
        f"--render needs Chromium or Chrome, and {setting or 'chromium'} was not found. Install "
        "one (on Debian: apt install chromium), or set GLEANERY_CHROMIUM to its path."
    )


def sandboxed() -> bool:
    """Chromium's sandbox is on, except for root, under whom it refuses to start."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return not is_root and os.environ.get("GLEANERY_CHROMIUM_SANDBOX") != "0"
