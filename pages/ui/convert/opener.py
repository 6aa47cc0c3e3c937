"""The ways in: a file, a paste or a sample."""

from collections.abc import Callable

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.limits import MAX_PASTE_BYTES, MEGABYTE

from ...leaving import forget_uploads
from ...samples import SAMPLES
from ...visit import PASTE_TOO_LARGE, Visit
from ...workspace import Upload
from ..component import Event, mount
from ..text import draw_problems, plain

UPLOAD_WIDTH = 96
TOO_LARGE_TYPE = "application/x-too-large"
FORMATS_READ = "Excel, OpenDocument, CSV, text or a saved web page. Several at once are fine."


def draw_welcome(visit: Visit) -> None:
    with st.container(key="welcome"):
        st.title("Turn a messy table into a clean one", anchor=False)
        plain(
            "Merged cells, stacked headers, titles and notes go in. "
            "One header row and one value in each cell come out.",
            "lead",
        )
        draw_problems(visit.problems)
        with st.container(key="opener", gap="xsmall"):
            st.markdown("**Drop a file here**, or copy a table and press **Ctrl+V** (⌘V on a Mac)")
            plain(FORMATS_READ, "quiet")
            uploader("Open a file", "files", visit.open, many=True)
        plain("Or try a sample", "heading")
        with st.grid(4, min_column_width=170, gap="xsmall", key="samples"):
            for sample in SAMPLES:
                if st.button(f"**{sample.title}** {sample.shows}", width="stretch", wrap=True):
                    visit.open([sample.upload()])
                    st.rerun()


def draw_opener(visit: Visit) -> None:
    """The same ways in, folded into the toolbar."""
    with st.container(key="opener", width=UPLOAD_WIDTH):
        uploader("Open another file", "files", visit.open, many=True)
    by_title = {sample.title: sample for sample in SAMPLES}
    st.menu_button(
        "Samples",
        list(by_title),
        key="sample",
        on_click=lambda: visit.open([by_title[st.session_state["sample"]].upload()]),
    )


def uploader(
    description: str, key: str, on_files: Callable[[list[Upload]], None], many: bool = False
) -> None:
    """Hands its files on and then starts afresh, so that the same file can be given again."""
    uses = st.session_state.setdefault(f"{key} uses", 0)

    def hand_on() -> None:
        # A click while the files are being read calls this again, for the same files.
        if st.session_state[f"{key} uses"] == uses and (given := st.session_state[f"{key} {uses}"]):
            st.session_state[f"{key} uses"] = uses + 1
            on_files([_upload(file) for file in (given if many else [given])])
            forget_uploads()

    st.file_uploader(
        description,
        accept_multiple_files=many,
        key=f"{key} {uses}",
        on_change=hand_on,
        label_visibility="collapsed",
    )


def _upload(file: UploadedFile) -> Upload:
    if file.type != TOO_LARGE_TYPE:
        return Upload(file.name, file.getvalue())
    limit = st.get_option("server.maxUploadSize")
    return Upload(file.name, b"", f"The file is larger than {limit} MB: split it in parts.")


def listen_for_paste(visit: Visit) -> None:
    """Ctrl+V, or a file dropped, anywhere on the page."""

    def pasted(event: Event) -> None:
        if event.get("tooLarge"):
            visit.refuse(PASTE_TOO_LARGE)
        else:
            visit.paste(event["html"], event["text"])

    data = {
        "pasteLimit": MAX_PASTE_BYTES,
        "fileLimit": st.get_option("server.maxUploadSize") * MEGABYTE,
        "tooLargeType": TOO_LARGE_TYPE,
    }
    mount("convert/opener.js", key="paste", data=data, on_event=pasted)
