"""Put the addresses of linked text into columns of their own."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa

from ..model.draft import Column, Draft
from ..model.phrases import counted
from .action import Action, Effect, MenuLine, Plan, unchanged


@dataclass(frozen=True)
class AddLinks(Action):
    name, title, about = "add links", "Link addresses", "Adds the address beside linked text."
    effect = Effect.KEEPS

    @property
    def per_table(self) -> bool:
        return True

    def plan(self, draft: Draft) -> Plan:
        sheet, linked = draft.sheet, np.array(list(draft.sheet.links), np.int32)
        address_of = np.full(len(sheet.kind) + 1, -1, np.int32)
        address_of[linked] = len(sheet.kind) + np.arange(len(linked))
        columns, ids = [], []
        for column, name, cells in zip(draft.columns, draft.names, draft.ids.T, strict=True):
            columns.append(column)
            ids.append(cells)
            if (address_of[cells] >= 0).any():
                columns.append(Column(path=(f"{name} link",)))
                ids.append(address_of[cells])
        if not (added := len(columns) - len(draft.columns)):
            return unchanged(draft, "No cell of the table has a link.")
        sheet = sheet.with_cells(pa.array(sheet.links.values(), sheet.texts.type), linked)[0]
        did = f"added {counted(added, 'column')} of links"
        return Plan(np.column_stack(ids), tuple(columns), did, sheet=sheet)

    @classmethod
    def default_for(cls, draft: Draft) -> Self | None:
        return cls() if any(part.sheet.links for part, _, _ in draft.by_part()) else None

    @classmethod
    def menu(cls, draft: Draft, row: int | None, column: int | None) -> Iterator[MenuLine]:
        if (
            row is None
            and column is not None
            and np.isin(draft.ids[:, column], list(draft.sheet.links)).any()
        ):
            yield MenuLine("Add the links' addresses", cls())
