"""The whole sheet from above: where its tables and the cells set aside lie."""

import json
from collections.abc import Sequence

import altair as alt
import streamlit as st

from core.model.fate import ANOTHER_TABLE, Fate
from core.model.places import Box, column_letter
from core.table import Table
from core.views.overview import SET_ASIDE, sheet_patches

from ..text import plain

COLOURS = {
    Fate.DATA: "#5fb3a8",
    Fate.HEADER: "#3b82d6",
    Fate.SECTION: "#3a9d5d",
    Fate.TITLE: "#9467d8",
    Fate.NOTE: "#e8913a",
    Fate.FIELD: "#d6449a",
    SET_ASIDE: "#d9534f",
    ANOTHER_TABLE: "#a9b0ba",
    Fate.OUTSIDE: "#6f7680",
}
OUTLINE = "#7a828c"
MOST_TICKS = 20
MOST_OUTLINES = 200
HEIGHT = 400


def draw_sheet_map(table: Table, tables: Sequence[Table]) -> None:
    """`tables` are the file's, numbered as in the table chooser."""
    patches = sheet_patches(table)
    boxes = {
        number: one.result.box if one is table else one.find.draft.box
        for number, one in enumerate(tables, 1)
        if one.original is table.original and (one.is_data or one is table)
    }
    height = max(box.bottom for box, _ in patches) + 1
    width = max(box.right for box, _ in patches) + 1
    letters = json.dumps({at: column_letter(at) for at in _ticks(width)})
    x = alt.X("left:Q", scale=alt.Scale(domain=[-0.5, width - 0.5], nice=False)).axis(
        values=_ticks(width),
        labelExpr=f"{letters}[datum.value]",
        orient="top",
        title=None,
        grid=False,
    )
    y = alt.Y("top:Q", scale=alt.Scale(domain=[height - 0.5, -0.5], nice=False)).axis(
        values=_ticks(height), labelExpr="datum.value + 1", title=None, grid=False
    )
    found = [role for role in COLOURS if any(role == one for _, one in patches)]
    colours = alt.Scale(domain=found, range=[COLOURS[role] for role in found])
    cells = (
        _layer(patches)
        .mark_rect(opacity=0.7)
        .encode(x, y, x2="right:Q", y2="bottom:Q", tooltip=["Cells:N", "What:N"])
        .encode(alt.Color("What:N", scale=colours, title=None))
    )
    outlined = _layer([(box, f"Table {n}") for n, box in boxes.items()][:MOST_OUTLINES])
    outlines = outlined.mark_rect(filled=False, stroke=OUTLINE, strokeWidth=2)
    ink = "white" if st.context.theme.type == "dark" else "black"
    names = outlined.mark_text(align="left", baseline="top", dx=5, dy=4, color=ink, fontWeight=600)
    chart = cells + outlines.encode(x, y, x2="right:Q", y2="bottom:Q")
    if len(boxes) <= MOST_TICKS:
        chart += names.encode(x, y, text="What:N")
    plain("The whole sheet, with a frame round each table. Point at a patch to see its cells.")
    st.altair_chart(chart, width="stretch", height=HEIGHT)


def _ticks(size: int) -> list[int]:
    return list(range(0, size, -(-size // MOST_TICKS)))


def _layer(boxes: Sequence[tuple[Box, str]]) -> alt.Chart:
    """A slot's number is its middle, so its edges lie half a slot to each side."""
    values = [
        {"Cells": str(box), "What": what, "top": box.top - 0.5, "left": box.left - 0.5}
        | {"bottom": box.bottom + 0.5, "right": box.right + 0.5}
        for box, what in boxes
    ]
    return alt.Chart({"values": values})
