"""Posting a notification to a URL: a DingTalk, Feishu or WeCom robot, or any other webhook.

The URL holds a token, so no message quotes more of it than its host.
"""

from __future__ import annotations

import hmac
import json
import time
from base64 import b64encode
from collections.abc import Iterator
from http.client import HTTPException
from typing import Any, Literal
from urllib.error import HTTPError
from urllib.parse import unquote, urlencode, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from gleanery.errors import GleaneryError
from gleanery.fetch.access import login_header, without_login
from gleanery.messages import TERMINAL, Message, Wording
from gleanery.redaction import Mask

Robot = Literal["dingtalk", "feishu", "wecom"]

# A robot is known by its path, since Lark and private deployments have hosts of their own.
_PATHS: dict[Robot, str] = {
    "dingtalk": "/robot/send",
    "feishu": "/open-apis/bot/v2/hook/",
    "wecom": "/cgi-bin/webhook/send",
}
_MAX_BYTES: dict[Robot, int] = {"dingtalk": 18_000, "feishu": 18_000, "wecom": 2_048}
"""WeCom's limit is on the text. The others allow 20,000 for the whole request."""
_MAX_PARTS = 10
"""DingTalk and WeCom block a robot that sends more than 20 messages in a minute."""
_TIMEOUT_SECONDS = 20
_MAX_REPLY = 65_536
_CODE_FIELDS = ("code", "errcode", "errno", "errorcode", "statuscode")
_SUCCESS_CODES = {"", "0", "ok", "success", "none", "200", "201", "202", "204"}
"""Some services repeat an HTTP status as their code."""


def robot_at(url: str) -> Robot | None:
    return next((robot for robot, path in _PATHS.items() if path in urlsplit(url).path), None)


class Webhook:
    def __init__(self, url: str, say: Wording = TERMINAL) -> None:
        """`url` is a whole http(s) URL. It may end in `#secret=…`, a robot's signing secret."""
        parts = urlsplit(url)
        self._robot, self._say = robot_at(url), say
        self._url = without_login(url).partition("#")[0]
        self._headers = {"Content-Type": "application/json; charset=utf-8", **login_header(url)}
        self._host = parts.hostname
        self._signing_secret = unquote(parts.fragment.partition("secret=")[2])

    def send(self, title: str, body: str, kind: str) -> None:
        if not self._robot:
            # The same JSON as Apprise's json:// posts.
            fields = {"version": "1.0", "title": title, "message": body, "attachments": []}
            return self._post(self._url, fields | {"type": kind})
        for text in _parts(title, body, _MAX_BYTES[self._robot], self._say):
            self._post(*self._for_robot(text))
        return None

    def _for_robot(self, text: str) -> tuple[str, dict[str, Any]]:
        secret, now = self._signing_secret, int(time.time())
        if self._robot == "feishu":
            signed = (
                {"timestamp": str(now), "sign": _sign(f"{now}\n{secret}", "")} if secret else {}
            )
            return self._url, {"msg_type": "text", "content": {"text": text}, **signed}
        url = self._url
        if secret and self._robot == "dingtalk":
            sign = _sign(secret, f"{now * 1000}\n{secret}")
            url += "&" + urlencode({"timestamp": now * 1000, "sign": sign})
        return url, {"msgtype": "text", "text": {"content": text}}

    def _post(self, url: str, payload: dict[str, Any]) -> None:
        # Escapes would double a Chinese message's size, which robots limit.
        request = Request(
            url, json.dumps(payload, ensure_ascii=not self._robot).encode(), self._headers
        )
        try:
            with build_opener(_NoRedirects).open(request, timeout=_TIMEOUT_SECONDS) as response:
                refusal = _refusal(response.read(_MAX_REPLY), self._robot is not None)
        except HTTPError as error:
            with error:
                refusal = f"HTTP {error.code} {_refusal(error.read(_MAX_REPLY), False)}".strip()
        except (OSError, HTTPException) as error:
            cause = getattr(error, "reason", error)
            why = getattr(cause, "strerror", None) or type(cause).__name__
            raise GleaneryError("notify.unreachable", host=self._host, why=why) from None
        if refusal:
            hidden = Mask([self._url]).hide_text(refusal)
            if self._robot == "feishu":
                hidden = hidden.replace(self._url.rstrip("/").rpartition("/")[2], "***")
            raise GleaneryError("notify.refused", host=self._host, reply=hidden[:200])


class _NoRedirects(HTTPRedirectHandler):
    """urllib would follow with a GET that has no body, and take its 200 for a delivery."""

    def redirect_request(self, *_: Any, **__: Any) -> None:
        return None


def _sign(key: str, text: str) -> str:
    return b64encode(hmac.digest(key.encode(), text.encode(), "sha256")).decode()


def _refusal(body: bytes, is_robot: bool) -> str:
    """Return the reply if it is a refusal, which many services send with status 200."""
    text = body.decode(errors="replace").strip()
    try:
        reply = {name.lower().replace("_", ""): value for name, value in json.loads(text).items()}
    except (ValueError, AttributeError):
        # A robot always answers in JSON, so this is a proxy's or a portal's page.
        return (text or "…") if is_robot else ""
    is_refused = (
        any(str(reply.get(name)).lower() not in _SUCCESS_CODES for name in _CODE_FIELDS)
        or False in (reply.get("ok"), reply.get("success"))
        or str(reply.get("status")).lower() in ("error", "fail", "failed", "failure")
        or reply.get("error")
        or reply.get("errors")
    )
    return text if is_refused and True not in (reply.get("ok"), reply.get("success")) else ""


def _parts(title: str, body: str, limit: int, say: Wording) -> Iterator[str]:
    """Split a long message between lines. Each part has the title, which a robot may require."""
    room = limit - len(title.encode()) - 100  # For the part's number and the last line.
    parts, size = [list[str]()], 0
    for whole in body.splitlines():
        line = whole.encode()[: room - 1].decode(errors="ignore")
        if (size := size + len(line.encode()) + 1) > room:
            parts.append([])
            size = len(line.encode()) + 1
        parts[-1].append(line)
    if left_out := sum(map(len, parts[_MAX_PARTS:])):
        cut = say(Message("notify.cut", lines=left_out))
        parts[_MAX_PARTS - 1 :] = [[*parts[_MAX_PARTS - 1], cut]]
    for number, lines in enumerate(parts, 1):
        yield "\n".join([f"{title} ({number}/{len(parts)})" if parts[1:] else title, *lines])
