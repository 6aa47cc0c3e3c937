"""Holds the page until the visitor's changes are made, with a bar when they take a while."""

import streamlit as st

from ..visit import Visit
from .text import label

NOTICEABLE_SECONDS = 0.3
POLL_SECONDS = 0.05


def wait_for(visit: Visit) -> None:
    bar = st.container(key="progress").empty()
    ready = visit.is_ready(NOTICEABLE_SECONDS)
    while not ready:
        name, share = visit.progress
        reading = name and share < 1
        bar.progress(min(share, 1.0), f"Reading {label(name)}" if reading else "Cleaning")
        ready = visit.is_ready(POLL_SECONDS)
    bar.empty()
