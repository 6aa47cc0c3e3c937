"""The page of a PDF with its table outlined, beside what was read from it."""

from base64 import b64encode

import streamlit as st

from core.model.sheet import PagePart, Sheet, per_sheet
from core.readers import PrintChoices

from ...state.visit import Visit
from ..component import mount
from ..grid import draw_grids

HOW = "Drag a column's edge to move it, click in the table to add one, or press its ✕."


def draw_pdf_page(visit: Visit) -> None:
    workspace = visit.loaded
    sheet, number = workspace.table.original, workspace.table.found.sheet_index + 1
    choices = PrintChoices(column_edges=workspace.settings.column_edges)

    def set_edges(edges: list[float] | None) -> None:
        visit.set(column_edges=choices.with_edges(number, edges))

    parts = {f"Page {part.page}": part for part in sheet.page_parts}
    page, read = st.columns(2)
    with page:
        name = next(iter(parts))
        with st.container(horizontal=True, vertical_alignment="center"):
            if len(parts) > 1:
                name = st.selectbox("Page", parts, label_visibility="collapsed", width=120)
            st.caption(HOW)
            if choices.edges_of(number) is not None:
                st.button("Reset the edges", "reset-edges", on_click=set_edges, args=(None,))
        view = {
            "picture": _picture(sheet, workspace.data, parts[name]),
            "about": f"{name} of the PDF, with the table outlined",
            "part": vars(parts[name]),
        }
        mount(
            "convert/pdf_page.js",
            ("convert/pdf_page.css",),
            key="pdf-page",
            data=view,
            on_event=lambda event: set_edges(event["edges"]),
        )
    with read:
        draw_grids(visit.view.panes()[1:], key="beside-page")


@per_sheet
def _picture(_sheet: Sheet, data: bytes, part: PagePart) -> str:
    from core.readers.pdf.picture import page_picture  # only a PDF pays for its library

    return b64encode(page_picture(data, part)).decode()
