"""Holds the page until the visitor's changes are made, with a bar when they take a while."""

import streamlit as st

from ...state.worker import Worker
from ..text import label

NOTICEABLE_SECONDS = 0.3
POLL_SECONDS = 0.1


def wait_for(worker: Worker) -> None:
    bar = st.container(key="progress").empty()
    ready = worker.is_ready(NOTICEABLE_SECONDS)
    while not ready:
        doing, share = worker.progress
        bar.progress(min(share, 1.0), label(doing or "Cleaning"))
        ready = worker.is_ready(POLL_SECONDS)
    bar.empty()
