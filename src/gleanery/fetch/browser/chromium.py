"""Finding the system's Chromium, and how it is started."""

from __future__ import annotations

import os
import shutil

from gleanery.errors import MissingExtraError
from gleanery.messages import Message

_PROGRAMS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "msedge",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    r"~\AppData\Local\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files\Microsoft\Edge\Application\msedge.exe",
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
    """Return the browser's program, or say what to install."""
    setting = os.environ.get("GLEANERY_CHROMIUM")
    for program in [setting] if setting else _PROGRAMS:
        if path := shutil.which(os.path.expanduser(program)):  # noqa: PTH111 (it may be a bare name)
            return path
    raise MissingExtraError("browser.not_found", program=setting or "chromium")


def sandboxed() -> bool:
    """Chromium's sandbox is on, except for root, under whom it refuses to start."""
    return not (_is_root() or _is_waived())


def why_no_browser(render: bool | None) -> Message | None:
    """Return why no site's scripts may be run. `render` is the option: None is "when needed"."""
    if render is False:
        return Message("browser.forbidden")
    try:
        find_chromium()
    except MissingExtraError as error:
        return error.message
    return Message("browser.no_sandbox") if _is_root() and not (render or _is_waived()) else None


def _is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def _is_waived() -> bool:
    return os.environ.get("GLEANERY_CHROMIUM_SANDBOX") == "0"
