"""The addresses that the page's script calls, each time with its visit's secret.

Files travel here because Streamlit's uploader writes them to disk and drops those given while it
is busy, and its download button can show no progress.
"""

import json
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from typing import Any
from urllib.parse import quote

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import QueryParams
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from core.limits import MAX_FILE_BYTES, MEGABYTE
from core.writers.clipboard import Copied, copied

from ..state.gestures import menu_at
from ..state.opening import Upload
from ..state.visit import Visit
from .visitors import CLOSED_SECONDS, absent_seconds, keep, visit_of, visits

Handler = Callable[[Visit, Request], Awaitable[Response | None]]

NO_TABLE = "There is no table to copy."
NO_SUCH_FILE = "This download is no longer there. Go back to Unmerge and press its button again."


def file_limit() -> int:
    return min(int(st.get_option("server.maxUploadSize")) * MEGABYTE, MAX_FILE_BYTES)


def routes() -> list[Route]:
    base = "/".join(["", *filter(None, st.get_option("server.baseUrlPath").split("/")), "visit"])
    handlers: dict[str, Handler] = {
        "here": _here,
        "closed": _closed,
        "resume": _resume,
        "file": _file,
        "paste": _paste,
        "menu": _menu,
        "copy": _copy,
    }
    posts = [Route(f"{base}/{name}", _of(one), methods=["POST"]) for name, one in handlers.items()]
    return [*posts, Route(base + "/download/{ticket}", _download)]


def _of(handler: Handler) -> Callable[[Request], Awaitable[Response]]:
    async def answer(request: Request) -> Response:
        visit = visit_of(request.headers.get("x-visit", ""))
        if visit is None:
            return Response(status_code=410)
        try:
            return await handler(visit, request) or Response(status_code=204)
        except (ClientDisconnect, KeyError, ValueError):
            return Response(status_code=400)

    return answer


async def _here(visit: Visit, _request: Request) -> Response:
    """The answer lets a page that has missed something, while it was cut off, catch up."""
    keep(visit, absent_seconds())
    return JSONResponse(visit.worker.asked if visit.worker.is_ready(0) else 0)


async def _closed(visit: Visit, _request: Request) -> None:
    keep(visit, min(CLOSED_SECONDS, absent_seconds()))


async def _resume(visit: Visit, request: Request) -> None:
    earlier = await _json(request, MEGABYTE)
    visit.resume(visit_of(earlier["secret"]), earlier["hasFiles"])


async def _file(visit: Visit, request: Request) -> None:
    """One of the files that were given together. With the last, they are opened."""
    # In an address, the name would be written to the log of any proxy.
    given, limit = QueryParams(request.headers["x-file"]), file_limit()
    data = await _body(request, limit) if int(given["size"]) <= limit else None
    refusal = f"The file is larger than {limit // MEGABYTE} MB: split it into smaller ones."
    upload = Upload(given["name"], data or b"", refusal if data is None else "")
    if given["number"] == "1":
        visit.arriving.clear()
    visit.arriving.append(upload)
    if given["number"] == given["of"]:
        uploads, visit.arriving = visit.arriving, []
        visit.open(uploads, add=given["add"] == "true")


async def _paste(visit: Visit, request: Request) -> None:
    flavours = await _json(request, MAX_FILE_BYTES)
    visit.paste(flavours["html"], flavours["text"])


async def _menu(visit: Visit, request: Request) -> Response:
    event = await _json(request, MEGABYTE)
    return JSONResponse(await run_in_threadpool(menu_at, visit, event))


async def _copy(visit: Visit, _request: Request) -> Response:
    await run_in_threadpool(visit.worker.is_ready)
    result = visit.workspace and visit.workspace.result
    contents = await run_in_threadpool(copied, result) if result else Copied(refusal=NO_TABLE)
    return JSONResponse(asdict(contents))


async def _download(request: Request) -> Response:
    """A link can't carry the secret unseen, so each file has a ticket, good for one fetch."""
    for visit in visits():
        if file := visit.written.pop(request.path_params["ticket"], None):
            name = f"attachment; filename*=UTF-8''{quote(file.file_name, errors='replace')}"
            headers = {"Content-Disposition": name, "Cache-Control": "no-store"}
            return Response(file.data, headers=headers, media_type=file.mime)
    return PlainTextResponse(NO_SUCH_FILE, 404)


async def _json(request: Request, limit: int) -> Any:
    return json.loads(await _body(request, limit) or b"")


async def _body(request: Request, limit: int) -> bytes | None:
    """None for one past the limit."""
    chunks, size = [], 0
    async for chunk in request.stream():
        chunks.append(chunk)
        if (size := size + len(chunk)) > limit:
            return None
    return b"".join(chunks)
