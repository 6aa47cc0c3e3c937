"""Forms, and lists of labels and values, as one row for each record."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Self

import numpy as np

from ..model.draft import Column, Draft
from ..model.fate import Fate
from ..model.phrases import counted
from .action import Action, Plan, check_size, unchanged
from .cells import CellWriter
from .evidence.labels import LabelledValue, form_strength, labelled_values, own_texts
from .evidence.profile import LIKELY
from .evidence.rows import group_starts
from .finding import DoesNotFit, first_own_column
from .transpose import MOST_ROWS


@dataclass(frozen=True)
class ReadForms(Action):
    """
    Name:  Ana    Days:  3     ReadForms()   Name  Days  Team
    Team:  Depot                             Ana   3     Depot
    Name:  Ben    Days:  2                   Ben   2
    """

    name, title = "read forms", "Labels into columns"
    about = "Makes a column of each label, and a row of each form or record."

    @property
    def per_table(self) -> bool:
        return True

    def plan(self, draft: Draft) -> Plan:
        front, groups = first_own_column(draft), np.cumsum(group_starts(draft)).tolist()
        pairs = list(labelled_values(own_texts(draft)))
        if not any(one.label for one in pairs):
            return unchanged(draft, "No cell is a label with a value after it.")
        grouped = groupby(pairs, lambda one: groups[one.row])
        records = [record for _, own in grouped for record in _records(list(own))]
        places: dict[tuple[str, int], int] = {}  # of each label, and each repeat of it
        columns, slots = list[Column](), []
        for number, record in enumerate(records):
            seen = Counter[str]()
            for one in record:
                seen[label := one.label.casefold()] += 1
                if (key := (label, seen[label])) not in places:
                    places[key] = len(columns)
                    name = one.label or "Other"
                    columns.append(Column(path=(f"{name} {key[1]}" if key[1] > 1 else name,)))
                slots.append((number, places[key]))
        if len(columns) > MOST_ROWS:
            raise DoesNotFit(f"{len(columns):,} labels are too many to become columns")
        check_size(len(records), front + len(columns))

        rows, label_at, value_at = np.array([(p.row, p.label_at, p.value_at) for p in pairs]).T
        cells = np.where(value_at >= 0, draft.ids[rows, front + value_at], -1)
        writer, is_shared = CellWriter(draft), value_at == label_at
        for at in np.unique(value_at[is_shared]).tolist():
            own = np.flatnonzero(is_shared & (value_at == at))
            cells[own] = writer.write(front + at, rows[own], [pairs[n].text for n in own])
        ids = np.full((len(records), len(columns)), -1, np.int32)
        ids[tuple(np.array(slots).T)] = cells
        first = np.array([record[0].row for record in records], np.int32)
        every = np.arange(len(draft.rows))
        return Plan(
            np.hstack([draft.ids[first, :front], ids]),
            (*draft.columns[:front], *columns),
            f"made {counted(len(columns), 'column')} of labels",
            sheet=writer.sheet(),
            parents=first,
            joined_to=(np.searchsorted(first, every, "right") - 1).astype(np.int32),
            fate=Fate.DATA,
            other_fate=(
                Fate.HEADER,
                draft.ids[rows, front + label_at][(label_at >= 0) & ~is_shared],
            ),
        )

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Self]:
        if form_strength(draft) >= LIKELY:
            yield cls()

    def offer(self, draft: Draft) -> str:
        return "A column for each label"


def _records(pairs: Sequence[LabelledValue]) -> list[list[LabelledValue]]:
    """A new one begins where the labels start over. One form may well ask for two dates."""
    labels = [one.label.casefold() for one in pairs]
    order = {label: at for at, label in enumerate(dict.fromkeys(filter(None, labels)))}
    if len(order) > 0.7 * sum(map(bool, labels)):
        return [list(pairs)]
    records: list[list[LabelledValue]] = [[]]
    seen, last = set[str](), ""
    for label, one in zip(labels, pairs, strict=True):
        if label in seen and (order[label] < order[last] or not order[label]):
            records.append([])
            seen = set()
        records[-1].append(one)
        if label:
            seen.add(last := label)
    return records
