"""What every page has: the visitor's own Visit, and the script that keeps in touch with it."""

import streamlit as st

from core.limits import MAX_PASTE_BYTES

from ...server.routes import file_limit
from ...server.visitors import absent_seconds, keep
from ...state.visit import Visit
from ..component import mount


def own_visit() -> Visit:
    if "visit" not in st.session_state or st.session_state["visit"].is_closed:
        st.session_state["visit"] = Visit()
    visit: Visit = st.session_state["visit"]
    keep(visit, absent_seconds())
    return visit


def connect(visit: Visit, converts: bool) -> None:
    """`converts`: this is the page on which a paste opens a table."""
    data = {
        "secret": visit.secret,
        "hasFiles": visit.workspace is not None,
        "unsaved": bool(visit.workspace and visit.workspace.job.has_changes and not visit.is_saved),
        "tickets": list(visit.written),
        "converts": converts,
        "fileLimit": file_limit(),
        "pasteLimit": MAX_PASTE_BYTES,
        "asked": visit.worker.asked,  # how much of what was asked for is drawn
    }
    mount("frame/frame.js", key="frame", data=data)
