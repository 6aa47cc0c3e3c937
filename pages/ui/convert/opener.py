"""The ways in, folded into the toolbar. frame.js hears the buttons that ask for files."""

import streamlit as st

from ...state.samples import SAMPLES, Sample
from ...state.visit import Visit
from ..text import plain


def draw_opener(visit: Visit) -> None:
    # A new key closes the menu, which would hide what came of it.
    menu = st.popover("Open", icon=":material/folder_open:", key=f"open-{visit.worker.asked}")
    with menu, st.container(gap="xsmall", width=340):
        st.button("Open other files", "choose-files", icon=":material/upload:", width="stretch")
        st.button("Add files to these", "add-files", icon=":material/add:", width="stretch")
        plain("You can also drop files on the page, or paste a table.", "quiet")
        plain("Samples", "heading")
        with st.container(horizontal=True, gap="xsmall"):
            for sample in SAMPLES:
                sample_button(visit, sample, sample.title)


def sample_button(visit: Visit, sample: Sample, words: str) -> None:
    st.button(
        words, f"sample-{sample.title}", None, lambda: visit.open(sample.uploads()), wrap=True
    )
