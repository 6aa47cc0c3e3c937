"""A fill colour as a column, for where the colour is what says it."""

import colorsys
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..model.draft import Column, Draft
from ..model.grid import cells_at
from ..model.phrases import quoted
from ..model.sheet import Sheet
from .action import Action, Effect, MenuLine, Plan, argument, unchanged
from .cells import CellWriter, fills_of, spare_name
from .evidence.within import coloured_column
from .finding import column_at

_HUES = {
    15: "Red",
    42: "Orange",
    70: "Yellow",
    170: "Green",
    255: "Blue",
    300: "Purple",
    345: "Pink",
}
_HEX = re.compile(r"#?(?:[0-9a-f]{2})??([0-9a-f]{6})", re.IGNORECASE)
_MOST_SWATCHES = 50


@dataclass(frozen=True)
class AddColour(Action):
    """
    Weight          AddColour("Weight")   Weight  Colour
    157 (on grey)                         157     The scale was faulty
    160                                   160

    The words are the legend's, where the sheet has one, and else the colour's name.
    """

    name, title = "add colour", "Fill colour as a column"
    about = "Adds a column that says in words how each cell of another is filled."
    effect = Effect.KEEPS

    column: str = argument("Column")

    def plan(self, draft: Draft) -> Plan:
        at = column_at(draft, self.column)
        fills, which = fills_of(draft.sheet, draft.ids[:, at])
        if not any(fills):
            return unchanged(draft, f"No cell of {quoted(draft.names[at])} has a fill colour.")
        names, texts, said = _names(fills), list[str](), which.copy()
        for part, rows, _ in draft.by_part():
            legend = _legend(part)
            said[rows] += len(texts)
            texts += [legend.get(fill, name) for fill, name in zip(fills, names, strict=True)]
        writer = CellWriter(draft)
        cells = writer.write(at, np.arange(len(said)), texts, said)
        added = Column(path=(spare_name(draft, "Colour", f"{draft.names[at]} colour"),))
        did = f"added the fill colour of {quoted(draft.names[at])}"
        ids = np.column_stack([draft.ids, cells])
        return Plan(ids, (*draft.columns, added), did, sheet=writer.sheet())

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Self]:
        is_added = any(one.key.casefold().endswith("colour") for one in draft.columns)
        if not is_added and (at := coloured_column(draft)) is not None:
            yield cls(draft.names[at])

    def offer(self, draft: Draft) -> str:
        return "Add the fill colour as a column"

    @classmethod
    def menu(cls, draft: Draft, row: int | None, column: int | None) -> Iterator[MenuLine]:
        if row is None and column is not None:
            fills = fills_of(draft.sheet, draft.ids[:, column])[0]
            if len(fills) > 1:
                yield MenuLine(cls.title, cls(draft.names[column]))


def _legend(draft: Draft) -> dict[str, str]:
    """For each fill outside the table, the text in that cell or beside it, where there is one."""
    sheet, (top, left, bottom, right) = draft.sheet, draft.box
    has_fill = np.array([bool(style.fill) for style in sheet.styles])[sheet.style_id]
    beside = (
        (sheet.row < top) | (sheet.row > bottom) | (sheet.column < left) | (sheet.column > right)
    )
    is_seen = ~np.isin(sheet.row, list(sheet.hidden_rows))
    is_seen &= ~np.isin(sheet.column, list(sheet.hidden_columns))
    found: dict[str, set[str]] = {}
    for cell in np.flatnonzero(has_fill & beside & is_seen)[:_MOST_SWATCHES].tolist():
        found.setdefault(sheet.styles[sheet.style_id[cell]].fill, set()).add(_words(sheet, cell))
    return {fill: own.pop() for fill, own in found.items() if len(own) == 1 and "" not in own}


def _words(sheet: Sheet, cell: int) -> str:
    row, column = int(sheet.row[cell]), int(sheet.column[cell])
    near = [n for n in (column, column + 1, column - 1) if n >= 0 and n not in sheet.hidden_columns]
    ids = cells_at(sheet, np.full(len(near), row, np.int32), np.array(near, np.int32))
    text = next(filter(None, sheet.shown(ids)), "")
    return text if any(map(str.isalpha, text)) else ""


def _names(fills: list[str]) -> list[str]:
    """Two shades of one colour are numbered."""
    names = [_name(fill) if fill else "" for fill in fills]
    return [
        f"{name} {names[:at].count(name) + 1}" if names.count(name) > 1 else name
        for at, name in enumerate(names)
    ]


def _name(fill: str) -> str:
    if not (found := _HEX.fullmatch(fill)):
        return fill.capitalize() if fill.isalpha() else "Coloured"
    red, green, blue = (byte / 255 for byte in bytes.fromhex(found[1]))
    hue, saturation, brightness = colorsys.rgb_to_hsv(red, green, blue)
    if brightness < 0.2 or saturation < 0.05:
        return "Black" if brightness < 0.2 else "Grey"
    return next((name for below, name in _HUES.items() if hue * 360 < below), "Red")
