"""Routes that return the workspace's msgspec Structs, and their place in the OpenAPI document."""

from __future__ import annotations

import inspect
import json
import re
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

from gleanery.errors import GleaneryError
from gleanery.export.report import ExportReport
from gleanery.messages import Message, render
from gleanery.web.templating import language_of

Count = Annotated[int, Field(ge=0, le=2**40)]
Place = Annotated[int, Field(ge=1, le=2**40, description="In its list, from 1.")]
Limit = Annotated[int, Field(ge=0, le=1000)]
# Pydantic checks that text is valid Unicode only where it has a limit to check.
Text = Annotated[str, Field(max_length=4000)]
LongText = Annotated[str, Field(max_length=100_000)]

MAX_BODY, MAX_UPLOAD = 8 * 2**20, 512 * 2**20
_MOST_NOTES, _DEEPEST = 10, 10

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


def exported(request: Request, name: str, write: Callable[[BinaryIO], ExportReport]) -> Response:
    """Download an export, with what its user should know of it in the headers."""
    reports: list[ExportReport] = []
    response = download(name, lambda file: reports.append(write(file)))
    (report,) = reports
    notes = [Message("web.exported", count=report.lines), *report.notes[:_MOST_NOTES]]
    worded = [render(note, "web", language_of(request)) for note in notes]
    response.headers["Gleanery-Folded"] = str(report.folded)
    response.headers["Gleanery-Notes"] = json.dumps(worded)
    return response


@contextmanager
def saved(folder: Path, uploads: list[UploadFile]) -> Iterator[tuple[Path, list[Path]]]:
    """Hold uploads as files under their own names and folders. Yield their root, and each path."""
    with TemporaryDirectory(dir=folder, prefix="upload-") as scratch:
        paths = []
        for upload in uploads:
            parts = re.split(r"[/\\]", upload.filename or "")[-_DEEPEST:]
            path = Path(scratch, *filter(None, map(_safe_name, parts)))
            path = first = path / "file" if path.is_dir() else path
            number = 1
            while path.exists():
                path = first.with_stem(f"{first.stem} ({(number := number + 1)})")
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("wb") as file:
                    shutil.copyfileobj(upload.file, file)
            except OSError as error:
                raise GleaneryError(
                    "web.unsaved_upload", name=path.name, why=error.strerror
                ) from error
            paths.append(path)
        yield Path(scratch), paths


def _safe_name(name: str) -> str:
    """Keep what every file system allows, and nothing that leads out of the folder."""
    plain = "".join(c if c.isprintable() and c not in '<>:"|?*' else "_" for c in name)
    return plain.encode()[-200:].decode(errors="ignore").rstrip(". ")
