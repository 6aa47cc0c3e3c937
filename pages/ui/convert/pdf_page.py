"""The page of a PDF with its table outlined, beside what was read from it."""

from base64 import b64encode

import streamlit as st

from core.model.sheet import PagePart, Sheet, per_sheet

from ...state.visit import Visit
from ..grid import draw_grids


def draw_pdf_page(visit: Visit) -> None:
    sheet = visit.loaded.table.original
    parts = {f"Page {part.page}": part for part in sheet.page_parts}
    page, read = st.columns(2)
    with page:
        name = next(iter(parts))
        if len(parts) > 1:
            name = st.selectbox("Page", parts, label_visibility="collapsed", width=160)
        picture = _picture(sheet, visit.loaded.data, parts[name])
        st.html(
            f'<div class="pdf-page" tabindex="0"><div><img src="data:image/png;base64,{picture}" '
            f'alt="{name} of the PDF, with the table outlined">'
            f'<i style="top: calc({parts[name].top:.1%} - 2rem)"></i></div></div>'
        )
    with read:
        draw_grids(visit.view.panes()[1:], key="beside-page")


@per_sheet
def _picture(_sheet: Sheet, data: bytes, part: PagePart) -> str:
    from core.readers.pdf.picture import page_picture  # only a PDF pays for its library

    return b64encode(page_picture(data, part)).decode()
