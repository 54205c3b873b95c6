"""Routes that return the workspace's msgspec Structs, and their place in the OpenAPI document."""

from __future__ import annotations

import inspect
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, wraps
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Annotated, Any, BinaryIO, cast
from urllib.parse import quote

import msgspec
from fastapi import APIRouter, Request, UploadFile
from fastapi.responses import Response, StreamingResponse
from pydantic import BaseModel, ConfigDict, Field
from starlette.types import Receive, Scope, Send
from xxhash import xxh3_64

from gleanery.messages import render
from gleanery.web.templating import language_of

Count = Annotated[int, Field(ge=0, le=2**40)]
Limit = Annotated[int, Field(ge=0, le=1000)]
# Pydantic checks that text is valid Unicode only where it has a limit to check.
Text = Annotated[str, Field(max_length=4000)]
LongText = Annotated[str, Field(max_length=100_000)]

MAX_BODY, MAX_UPLOAD = 8 * 2**20, 512 * 2**20

_returned: dict[str, Any] = {}
_PROBLEM = {
    "description": "What went wrong, and the remedy.",
    "content": {
        "application/json": {
            "schema": {
                "type": "object",
                "properties": {"detail": {"type": "string"}, "code": {"type": "string"}},
            }
        }
    },
}


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class _Json(Response):
    """Encoded as it is sent, when the language for its messages is known."""

    def __init__(self, result: object) -> None:
        super().__init__()
        self._result = result

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        worded = partial(render, face="web", language=language_of(Request(scope)))
        body = msgspec.json.encode(self._result, enc_hook=worded)
        await Response(body, media_type="application/json")(scope, receive, send)


class Router(APIRouter):
    def add_api_route(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        signature = inspect.signature(endpoint, eval_str=True)

        @wraps(endpoint)
        def encoding(*arguments: Any, **named: Any) -> Response:
            result = endpoint(*arguments, **named)
            if isinstance(result, Response):
                return result
            return _Json(result)

        encoding.__signature__ = signature  # type: ignore[attr-defined]
        _returned[endpoint.__name__] = signature.return_annotation
        options |= {"response_model": None, "operation_id": endpoint.__name__}
        super().add_api_route(path, encoding, **options)


def describe(outline: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """Complete FastAPI's document with what each call returns, its errors, and the token."""
    document = outline()
    typed = {name: kind for name, kind in _returned.items() if kind is not Response}
    schemas, parts = msgspec.json.schema_components(
        typed.values(),
        ref_template="#/components/schemas/{name}",
        schema_hook=lambda message: {"type": "string"},
    )
    by_name = dict(zip(typed, schemas, strict=True))
    for operation in (one for path in document["paths"].values() for one in path.values()):
        schema = by_name.get(operation["operationId"])
        content = {"application/json": {"schema": schema}} if schema else {"*/*": {}}
        operation["responses"] = {
            "200": {"description": "Done.", "content": content},
            "4XX": _PROBLEM,
        }
    document["components"]["schemas"] |= parts
    document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    document["security"] = [{"token": []}]
    return document


def download(name: str, write: Callable[[BinaryIO], object]) -> Response:
    """Write a whole file first, so that a failure is an error and never half a download."""
    file = TemporaryFile()  # noqa: SIM115 (it is closed once it has been sent)
    try:
        write(cast(BinaryIO, file))
    except BaseException:
        file.close()
        raise
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}",
        "Content-Length": str(file.seek(0, 2)),
    }
    return StreamingResponse(_chunks(file), headers=headers, media_type="application/octet-stream")


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(lambda: file.read(2**20), b"")


@contextmanager
def saved(folder: Path, uploads: list[UploadFile]) -> Iterator[list[Path]]:
    """Hold uploads as files. Their paths follow from their content, so twice changes nothing."""
    paths = []
    with TemporaryDirectory(dir=folder) as scratch:
        for upload in uploads:
            digest = xxh3_64()
            with (part := Path(scratch, "part")).open("wb") as file:
                while chunk := upload.file.read(2**20):
                    digest.update(chunk)
                    file.write(chunk)
            paths.append(
                folder / "uploads" / digest.hexdigest() / _safe_name(upload.filename or "")
            )
            paths[-1].parent.mkdir(parents=True, exist_ok=True)
            part.replace(paths[-1])
    try:
        yield paths
    finally:
        for path in paths:
            shutil.rmtree(path.parent, ignore_errors=True)


def _safe_name(name: str) -> str:
    last = name.replace("\\", "/").rpartition("/")[2]
    return (
        "".join(c if c.isalnum() or c in " .-()" else "_" for c in last)[-60:].strip(". ") or "file"
    )
