"""Frees a visitor's memory after they leave.

Streamlit keeps a disconnected session in case the browser comes back, and drops it only when
a later visitor leaves. On a quiet server the last files would stay in memory for good.
"""

import asyncio
import gc
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import pyarrow as pa
import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SafeSessionState

from .visit import Visit

ROUNDS = 10  # looks at the sessions in the time that one is kept

_visitors: dict[str, tuple[SafeSessionState, float]] = {}  # each with the time it was last seen


def note_arrival() -> None:
    if context := get_script_run_ctx():
        _visitors[context.session_id] = context.session_state, time.monotonic()


def forget_uploads() -> None:
    """Streamlit would keep every file of a visit, long after another has replaced it."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_session_files(context.session_id)


@asynccontextmanager
async def freeing_memory(_app: st.App) -> AsyncIterator[None]:
    """For as long as the server runs."""
    watch = asyncio.create_task(_watch(st.get_option("server.disconnectedSessionTTL")))
    try:
        yield
    finally:
        watch.cancel()


async def _watch(kept_seconds: float) -> None:
    pause = max(kept_seconds, 1) / ROUNDS
    closed = False
    while True:
        await asyncio.sleep(pause)
        if closed:  # a round ago, so their threads have ended
            gc.collect()
            pa.default_memory_pool().release_unused()
        # Ahead of time, since a session that has expired can no longer be closed.
        closed = _close_absent(kept_seconds - 2 * pause)


def _close_absent(seconds: float) -> bool:
    server, now, closed = runtime.get_instance(), time.monotonic(), False
    for session, (state, seen) in _visitors.copy().items():
        if server.is_active_session(session):
            _visitors[session] = state, now
        elif now - seen >= seconds:
            del _visitors[session]
            server.close_session(session)
            _empty(state)
            closed = True
    return closed


def _empty(state: SafeSessionState) -> None:
    """The server holds on to the last session it served, and its widgets' callbacks to a Visit."""
    for key, value in state.filtered_state.items():
        if isinstance(value, Visit):
            value.close()
        del state[key]
