"""A sheet as plain cells that are easy to change, with the tables that it is known to hold."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from core.model.places import Box
from core.model.sheet import Kind, Sheet, Style

PLAIN, BOLD = Style(), Style(bold=True)


class Cell(NamedTuple):
    kind: int
    value: str | float
    style: Style = PLAIN
    height: int = 1
    width: int = 1


class Known(NamedTuple):
    box: Box
    header: int  # rows, with the empty ones among them
    rows: int | None = None  # of data, where the change is about them

    @property
    def data(self):
        return range(self.box.top + self.header, self.box.bottom + 1)

    @property
    def columns(self):
        return range(self.box.left, self.box.right + 1)


def cell(value, style=PLAIN, width=1):
    return Cell(Kind.TEXT if isinstance(value, str) else Kind.NUMBER, value, style, 1, width)


@dataclass(frozen=True)
class Case:
    cells: dict[tuple[int, int], Cell]
    tables: tuple[Known, ...]
    name: str = "Data"
    cover: "Case | None" = None
    declared: tuple[Box, ...] = field(default=())

    @classmethod
    def of(cls, sheet, table):
        sizes = {(row, column): size for row, column, *size in sheet.merges}
        texts, cells = sheet.texts.to_pylist(), {}
        arrays = sheet.row, sheet.column, sheet.kind, sheet.number, sheet.text_id, sheet.style_id
        for row, column, kind, number, text, style in zip(
            *map(np.ndarray.tolist, arrays), strict=True
        ):
            value = texts[text] if kind <= Kind.ERROR else number
            cells[row, column] = Cell(
                kind, value, sheet.styles[style], *sizes.get((row, column), ())
            )
        return cls(cells, (table,), declared=sheet.declared_tables)

    @property
    def table(self):
        return self.tables[0]

    def filled(self, row):
        return [c for c in self.table.columns if self.cells.get((row, c), (0,))[0]]

    def putting(self, cells):
        return replace(self, cells=self.cells | cells)

    def knowing(self, **facts):
        return replace(self, tables=(self.table._replace(**facts),))

    def unstyled(self):
        cells = {at: one._replace(style=PLAIN) for at, one in self.cells.items()}
        return replace(self, cells=cells, declared=())

    def within(self, box):
        cells = {at: one for at, one in self.cells.items() if box.holds(*at)}
        return replace(self, cells=cells, declared=())

    def moved(self, down=0, across=0, row=0, column=0):
        """All from this row on goes down, and all from this column on goes to the right."""

        def to(r, c):
            return r + down * (r >= row), c + across * (c >= column)

        def stretched(r, c, one):
            (top, left), (bottom, right) = to(r, c), to(r + one.height - 1, c + one.width - 1)
            return one._replace(height=bottom - top + 1, width=right - left + 1)

        def boxed(box):
            return Box(*to(*box[:2]), *to(*box[2:]))

        cells = {to(*at): stretched(*at, one) for at, one in self.cells.items()}
        tables = tuple(one._replace(box=boxed(one.box)) for one in self.tables)
        return replace(self, cells=cells, tables=tables, declared=tuple(map(boxed, self.declared)))

    def alone(self, top=0, left=0):
        """The table and nothing else, at this place."""
        box = self.table.box
        return self.within(box).moved(top - box.top, left - box.left)

    def beside(self, other):
        return replace(self.putting(other.cells), tables=self.tables + other.tables)

    def sheets(self):
        places = sorted(self.cells)
        cells = [self.cells[at] for at in places]
        texts, styles = {"": 0}, {PLAIN: 0}
        text_ids = [
            texts.setdefault(c.value, len(texts)) if c.kind <= Kind.ERROR else 0 for c in cells
        ]
        style_ids = [styles.setdefault(one.style, len(styles)) for one in cells]
        spans = [
            (*at, *one[3:]) for at, one in zip(places, cells, strict=True) if one[3:] != (1, 1)
        ]
        sheet = Sheet(
            *np.array(places, np.int32).T.copy(),
            np.array([one.kind for one in cells], np.uint8),
            np.array([one.value if one.kind > Kind.ERROR else 0 for one in cells], float),
            np.array(text_ids, np.int32),
            pa.array(texts, pa.large_string()),
            np.array(style_ids, np.int32),
            tuple(styles),
            np.array(spans, np.int32).reshape(-1, 4),
            name=self.name,
            stores_types=True,
            declared_tables=self.declared,
        )
        return (*(self.cover.sheets() if self.cover else ()), sheet)
