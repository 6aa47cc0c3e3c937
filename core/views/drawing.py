"""Panes as plain HTML, for a notebook. Every text that goes in is escaped."""

from collections.abc import Iterable
from html import escape

from ..model.fate import Fate
from ..model.phrases import counted
from .panes import DrawnCell, Line, Pane

MOST_ROWS = 20

# Notebooks drop style sheets from saved output, so each element carries its own looks.
# The tints are see-through, to suit light and dark themes alike.
_CELL = "border:1px solid #8884;padding:2px 6px;white-space:nowrap;text-align:left;"
_EDGE = _CELL + "background:#8882;font-weight:400;"
_SIDE_BY_SIDE = "display:flex;flex-wrap:wrap;gap:8px 16px;line-height:1.4"
_SET_ASIDE = "background:#8883;"
_LOOKS = {
    Fate.DATA: "",
    Fate.HEADER: "background:#3b82d630;font-weight:600;",
    Fate.SECTION: "background:#3a9d5d30;",
    Fate.TITLE: "background:#9467d830;",
    Fate.NOTE: "background:#e8913a30;font-style:italic;",
    Fate.FIELD: "background:#d6449a30;text-decoration:underline;",
    Fate.CHANGED: "background:#f5c21855;text-decoration:underline dotted;",
    "changed": "background:#f5c21855;text-decoration:underline dotted;",
    "removed": "text-decoration:line-through;",
}


def checks(doubts: Iterable[object]) -> list[str]:
    return [f"Check: {doubt}" for doubt in doubts]


def paragraphs(texts: Iterable[str]) -> str:
    lines = "".join(f'<div style="line-height:1.5">{escape(text)}</div>' for text in texts)
    return _without_maths(lines, "margin-bottom:6px")


def panes_html(panes: Iterable[Pane]) -> str:
    return _without_maths("".join(map(_pane, panes)), _SIDE_BY_SIDE)


def _without_maths(html: str, style: str) -> str:
    """Jupyter would typeset whatever stands between two dollar signs."""
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{html}</div>'


def _pane(drawn: Pane) -> str:
    rows, columns = drawn["rows"][:MOST_ROWS], drawn["columns"]
    corner = f'<th style="{_EDGE}"></th>'
    lines = [corner + "".join(map(_edge, columns))]
    if drawn["names"]:
        lines.append(corner + "".join(_cell(name, 1) for name in drawn["names"]))
    for at, (row, cells) in enumerate(zip(rows, drawn["cells"], strict=False)):
        lines.append(_edge(row) + "".join(_cell(cell, len(rows) - at) for cell in cells))
    height, width = drawn["size"]
    size = f"{counted(height, 'row')} × {counted(width, 'column')}"
    if (len(rows), len(columns)) != (height, width):
        size += f", of which {len(rows)} × {len(columns)} are shown"
    body = "".join(f'<tr style="background:none">{line}</tr>' for line in lines)
    return (
        f'<div style="overflow:auto;min-width:0"><b>{escape(drawn["title"])}</b> {size}'
        f'<table style="border-collapse:collapse;font-size:12px;margin:4px 0">{body}</table></div>'
    )


def _edge(line: Line) -> str:
    return f'<th style="{_EDGE}">{escape(line["label"])} <i>{escape(line["note"])}</i></th>'


def _cell(cell: DrawnCell, rows_left: int) -> str:
    rowspan, colspan = cell.get("span", (1, 1))
    looks = _CELL + _LOOKS.get(cell.get("role", Fate.DATA), _SET_ASIDE)
    looks += _LOOKS.get(cell.get("mark", ""), "") + (
        "text-align:right" if "numeric" in cell else ""
    )
    spans = f' rowspan="{min(rowspan, rows_left)}" colspan="{colspan}"' if "span" in cell else ""
    return f'<td{spans} style="{looks}">{escape(cell["text"])}</td>'
