"""Names that are data, and data that are names."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pyarrow as pa

from ..model.draft import Column, Draft
from ..model.fate import Fate
from ..model.phrases import counted, quoted
from ..model.places import column_letter
from .action import Action, Effect, Plan, unchanged
from .cells import spare_name
from .evidence.headers import first_row_is_header, header_is_record, header_of
from .finding import first_own_column
from .header_cells import header_cells


@dataclass(frozen=True)
class HeaderAsRow(Action):
    """
    Mara Quill      HeaderAsRow()   Column A
    14 Alder Way                    Mara Quill
                                    14 Alder Way
    """

    name, title = "header as row", "Use the names as the first row"
    about = "Moves the columns' names down into the table."

    @property
    def per_table(self) -> bool:
        return True

    def plan(self, draft: Draft) -> Plan:
        own = range(front := first_own_column(draft), len(draft.columns))
        named = [at for at in own if draft.columns[at].path or draft.columns[at].name]
        if not named or not len(draft.rows):
            return unchanged(draft, "The table has no names over its rows.")
        sheet, cells = header_cells(draft, named)
        top = np.full((cells.shape[1], len(draft.columns)), -1, np.int32)
        top[:, :front], top[:, named] = draft.ids[0, :front], cells.T
        sources = [draft.columns[at].sources for at in own]
        columns = (
            Column(one, path=() if one else (f"Column {column_letter(at)}",))
            for at, one in enumerate(sources)
        )
        return Plan(
            np.vstack([top, draft.ids]),
            (*draft.columns[:front], *columns),
            f"made {counted(len(top), 'row')} of the names",
            sheet=sheet,
            parents=np.arange(-len(top), len(draft.rows), dtype=np.int32).clip(0),
        )

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Self]:
        is_one_column = len(draft.columns) - first_own_column(draft) == 1
        if is_one_column or header_is_record(draft):
            yield cls()


@dataclass(frozen=True)
class RowAsHeader(Action):
    """
    Column A  Column B   RowAsHeader()   Mon  Tue
    Mon       Tue                        Oak  Elm
    Oak       Elm
    """

    name, title = "row as header", "Use the first row as names"
    about = "Names each column by what its first row says."

    @property
    def per_table(self) -> bool:
        return True

    def plan(self, draft: Draft) -> Plan:
        if len(draft.rows) < 2:
            return unchanged(draft, "No row would be left under the names.")
        front, top = first_own_column(draft), draft.ids[0]
        cells = zip(draft.columns, top.tolist(), draft.sheet.shown(top), strict=True)
        columns = [
            Column(one.sources, (cell,), (text,), fate=one.fate) if text and at >= front else one
            for at, (one, cell, text) in enumerate(cells)
        ]
        return Plan(
            draft.ids[1:],
            tuple(columns),
            "took the names from the first row",
            parents=np.arange(1, len(draft.rows), dtype=np.int32),
            fate=Fate.HEADER,
        )

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Self]:
        if first_row_is_header(draft):
            yield cls()


@dataclass(frozen=True)
class CornerAsColumn(Action):
    """
    Ashby  2024   CornerAsColumn()   Group  Item   2024
    Sales  35                        Ashby  Sales  35
    """

    name, title = "corner as column", "Corner as a column"
    about = "Puts the text of the top left corner, which names the block, in every row."
    effect = Effect.KEEPS

    @property
    def per_table(self) -> bool:
        return True

    def plan(self, draft: Draft) -> Plan:
        at, texts = first_own_column(draft), list[str]()
        which = np.zeros(len(draft.rows), np.intp)
        for part, rows, _ in draft.by_part():
            which[rows] = len(texts)
            texts.append(header_of(part, first_own_column(part)))
        if not any(texts):
            return unchanged(draft, "The corner is empty.")
        column = draft.columns[at]
        like = np.full(len(texts), max([0, *column.header]), np.int32)
        sheet, cells = draft.sheet.with_cells(pa.array(texts, draft.sheet.texts.type), like)
        added = Column(path=(spare_name(draft, "Group", "Block"),), fate=Fate.TITLE)
        item = spare_name(draft, "Item", "Label")
        renamed = replace(column, header=(), path=(item,), name="", identity="", aliases=())
        return Plan(
            np.insert(draft.ids, at, cells[which], axis=1),
            (*draft.columns[:at], added, renamed, *draft.columns[at + 1 :]),
            f"put the corner in {quoted(added.key)}",
            sheet=sheet,
        )
