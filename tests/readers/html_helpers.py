"""Small tables in HTML, and what was read from them."""

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st

from core.readers.html import read_html

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def only_sheet(html):
    (sheet,) = read_html(html)
    return sheet


def texts(sheet):
    return sheet.shown(np.arange(len(sheet.row), dtype=np.int32))


def places(sheet):
    """Each cell's text, with its row and column."""
    slots = zip(sheet.row.tolist(), sheet.column.tolist(), strict=True)
    return dict(zip(texts(sheet), slots, strict=True))


def styles(sheet):
    return [sheet.styles[style] for style in sheet.style_id]


@st.composite
def spanning_tables(draw):
    """Ragged tables with row groups and spans of every odd kind. No two cells have one text."""
    span = st.tuples(st.sampled_from([1, 1, 1, 2, 3, 0, 9]), st.sampled_from([1, 1, 1, 2, 3]))
    rows = st.lists(st.lists(span, min_size=1, max_size=4), min_size=1, max_size=4)
    tags = st.sampled_from(["tbody", "tbody", "thead", "tfoot"])
    html = ["<table>"]
    for tag, group in draw(st.lists(st.tuples(tags, rows), min_size=1, max_size=3)):
        html.append(f"<{tag}>")
        for row in group:
            html.append("<tr>")
            for rowspan, colspan in row:
                html.append(f"<td rowspan={rowspan} colspan={colspan}>c{len(html)}")
    return "".join(html)
