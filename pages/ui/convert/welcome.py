"""The first page: what Unmerge does, the ways in, and where a file goes."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import streamlit as st

from ...state.samples import SAMPLES
from ...state.visit import Visit
from ..component import asset
from ..text import draw_problems, plain
from .advice import draw_hidden_files
from .opener import sample_button

FORMATS_READ = "Excel, CSV, Word, PDF or a saved web page. Several files, or a folder, are fine."
STAYS_HERE = "Your files stay on this computer, and are never changed."
GOES_THERE = "Your files go to the computer that runs this page. It stores none of them."


def draw_welcome(visit: Visit) -> None:
    with st.container(key="welcome", gap="small"):
        st.title("Turn a messy table into a clean one", anchor=False)
        draw_problems(visit.worker.problems)
        draw_hidden_files(visit)
        with st.container(horizontal=True, vertical_alignment="center", key="invitation"):
            st.html(asset("convert/picture.html"))
            _draw_ways_in()
        plain("Or try a sample", "heading")
        with st.grid(4, min_column_width=150, gap="xsmall", key="jobs"):
            for sample in SAMPLES:
                if sample.job:
                    sample_button(visit, sample, f"**{sample.job}** {sample.shows}")
        with st.container(horizontal=True, horizontal_alignment="center", gap="xsmall", key="more"):
            for sample in SAMPLES:
                if not sample.job:
                    sample_button(visit, sample, sample.title)


def _draw_ways_in() -> None:
    with st.container(key="opener", gap="xsmall", horizontal_alignment="center"):
        st.markdown("**Drop files here**, or copy a table and press **Ctrl+V** (⌘V on a Mac)")
        st.button("Choose files", "choose-files", type="primary", icon=":material/upload:")
        plain(FORMATS_READ, "quiet")
        plain(STAYS_HERE if is_own_computer(st.context.url or "") else GOES_THERE, "quiet")
        st.page_link("help.py", label="How it works", icon=":material/help:")


def is_own_computer(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
