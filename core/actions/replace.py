"""Change one value, or every cell of a column that says the same."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..model.draft import Draft
from ..model.fate import Fate
from ..model.phrases import counted, listed, quoted
from ..values.drafts import as_in_column
from .action import Action, Effect, MenuLine, Plan, argument, unchanged
from .cells import CellWriter, Positions, distinct_texts
from .finding import DoesNotFit, RowKey, column_at, row_at


@dataclass(frozen=True)
class SetValue(Action):
    name, title, about = "set value", "Change a value", "Changes one cell, and no other."
    effect = Effect.EDITS

    row: RowKey | int
    column: str
    value: str = argument("New value")

    def plan(self, draft: Draft) -> Plan:
        row, at = row_at(draft, self.row), column_at(draft, self.column)
        (old,) = draft.sheet.shown(draft.ids[row, at : at + 1])
        if old == self.value:
            return unchanged(draft, f"The cell says {_said(old)} already.")
        did = f"changed {_said(old)} to {_said(self.value)} in one cell"
        return _rewritten(draft, at, np.array([row]), [self.value], np.zeros(1, np.intp), did)

    @classmethod
    def menu(cls, draft: Draft, row: int | None, column: int | None) -> Iterator[MenuLine]:
        if row is not None and column is not None:
            (text,) = draft.sheet.shown(draft.ids[row, column : column + 1])
            yield MenuLine("Change this value", cls(row, draft.names[column], text), "value")


@dataclass(frozen=True)
class Replace(Action):
    name, title = "replace", "Replace values"
    about = "Changes every cell of a column that says exactly this."
    effect = Effect.EDITS

    column: str = argument("Column")
    old: tuple[str, ...] = argument("Replace")
    new: tuple[str, ...] = argument("With")  # one for each, or one for all

    def plan(self, draft: Draft) -> Plan:
        at = column_at(draft, self.column)
        new = self.new * len(self.old) if len(self.new) == 1 else self.new
        if len(new) != len(self.old):
            raise DoesNotFit("it needs one new value for each old one")
        successors = {old: own for old, own in zip(self.old, new, strict=True) if old != own}
        texts, which = distinct_texts(draft.sheet, draft.ids[:, at])
        rows = np.flatnonzero(np.array([text in successors for text in texts], bool)[which])
        name, found = quoted(draft.names[at]), [text for text in texts if text in successors]
        if not found:
            return unchanged(draft, f"Nothing in {name} is left to replace.")
        pairs = listed([f"{_said(old)} with {_said(successors[old])}" for old in found], most=2)
        did = f"replaced {pairs} in {counted(len(rows), 'cell')} of {name}"
        texts = [successors.get(text, "") for text in texts]
        return _rewritten(draft, at, rows, texts, which[rows], did)

    @classmethod
    def menu(cls, draft: Draft, row: int | None, column: int | None) -> Iterator[MenuLine]:
        if row is not None and column is not None:
            texts = tuple(draft.sheet.shown(draft.ids[row, column : column + 1]))
            yield MenuLine(
                "Replace it throughout the column", cls(draft.names[column], texts, texts), "new"
            )


def _rewritten(
    draft: Draft, at: int, rows: Positions, texts: list[str], which: Positions, did: str
) -> Plan:
    writer, ids = CellWriter(draft), draft.ids.copy()
    for part, own, _ in draft.by_part():  # each file has its way to write numbers
        if (here := np.isin(rows, own)).any():
            piece = replace(draft, ids=draft.ids[own], rows=draft.rows[own])
            piece = replace(piece, made_out=part.made_out or part) if draft.parts else piece
            written = as_in_column(piece, at, texts)
            ids[rows[here], at] = writer.write(at, rows[here], written, which[here])
    return Plan(ids, draft.columns, did, sheet=writer.sheet(), fate=Fate.CHANGED)


def _said(text: str) -> str:
    return quoted(text) if text else "a blank"
