"""Every open visit, by a secret that only its own browser tab knows.

Streamlit's session ends with a reload, and holds on to its memory long after a visitor has left.
So the work is kept here, for as long as its page says now and then that it is still open.
"""

import asyncio
import gc
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

import pyarrow as pa
import streamlit as st

from ..state.visit import Visit

CLOSED_SECONDS = 120  # that the work of a closed page is kept, since a reload closes it too
ROUND_SECONDS = 10

_kept: dict[str, tuple[Visit, float]] = {}  # each with the time at which it is let go


def absent_seconds() -> float:
    """How long the work of a silent page is kept: its computer may be asleep."""
    return float(st.get_option("server.disconnectedSessionTTL"))


def keep(visit: Visit, seconds: float) -> None:
    _kept[visit.secret] = visit, time.monotonic() + seconds


def visit_of(secret: str) -> Visit | None:
    kept = _kept.get(secret)
    return kept[0] if kept else None


def visits() -> list[Visit]:
    return [visit for visit, _ in _kept.copy().values()]


def let_go(now: float) -> bool:
    """Close the visits whose time is up. Returns whether there were any."""
    over = [visit for visit, until in _kept.copy().values() if until <= now]
    for visit in over:
        del _kept[visit.secret]
        visit.close()
        visit.worker.stop()
    return bool(over)


@asynccontextmanager
async def letting_go(_app: st.App) -> AsyncIterator[None]:
    """For as long as the server runs."""
    import_module("pandas")  # Arrow would at the first file, too late for the next line
    gc.freeze()  # Streamlit collects after every click, and need not look through the libraries
    watch = asyncio.create_task(_watch())
    try:
        yield
    finally:
        watch.cancel()


async def _watch() -> None:
    closed = False
    while True:
        await asyncio.sleep(ROUND_SECONDS)
        if closed:  # a round ago, so their threads have ended
            gc.collect()
            pa.default_memory_pool().release_unused()
        closed = let_go(time.monotonic())
