"""Holds the page until the visitor's changes are made, with a bar when they take a while."""

import streamlit as st

from ...visit import Visit
from ..text import label

NOTICEABLE_SECONDS = 0.3
POLL_SECONDS = 0.05
READING_SHARE = 0.8  # of the bar; the rest is for the steps


def wait_for(visit: Visit) -> None:
    bar = st.container(key="progress").empty()
    ready = visit.is_ready(NOTICEABLE_SECONDS)
    while not ready:
        name, share = visit.progress
        words = f"Reading {label(name)}" if name and share < 1 else "Cleaning"
        bar.progress(min(share, 1.0) * READING_SHARE, words)
        ready = visit.is_ready(POLL_SECONDS)
    bar.empty()
