"""Names and values into columns: the inverse of Unpivot."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..model.doubt import Doubt
from ..model.draft import Column, Draft
from ..model.fate import Fate
from ..model.phrases import counted, listed, quoted
from .action import Action, Plan, argument, check_size, unchanged
from .cells import Positions, distinct_texts, row_codes, with_zeros
from .evidence.labels import names_and_values
from .finding import DoesNotFit, column_at, first_own_column
from .transpose import MOST_ROWS


@dataclass(frozen=True)
class Pivot(Action):
    """
    ID   Field  Value    Pivot("Field", "Value")   ID   Town   Plan
    101  Town   Leeds                              101  Leeds  Gold
    101  Plan   Gold

    Where a record has a name twice, the second value gets a row of its own, and a doubt says so.
    """

    name, title = "pivot", "Names and values into columns"
    about = "Makes a column of each name, with the values that stood beside it."

    names_column: str = argument("Names from")
    values_column: str = argument("Values from")

    def plan(self, draft: Draft) -> Plan:
        names, values = column_at(draft, self.names_column), column_at(draft, self.values_column)
        if names == values or not len(draft.rows):
            return unchanged(draft, "Choose one column of names, and another of their values.")
        keys = [at for at in range(len(draft.columns)) if at not in (names, values)]
        place, key = row_codes(draft, [names]), row_codes(draft, keys)
        if (width := int(place.max()) + 1) > MOST_ROWS:
            raise DoesNotFit(f"{width:,} names are too many to become columns")
        is_keyed = any(at >= first_own_column(draft) for at in keys)
        nth = _repeats(key * width + place) if is_keyed else _rounds(key, place)
        _, first, record = np.unique(nth * len(key) + key, return_index=True, return_inverse=True)
        first, record = np.sort(first), np.argsort(np.argsort(first))[record]
        check_size(len(first), len(keys) + width)

        ids = np.full((len(first), width), -1, np.int32)
        ids[record, place] = draft.ids[:, values]
        heads = draft.ids[np.unique(place, return_index=True)[1], names]
        added = [
            Column(header=(cell,), path=(text or "Other",), read_as=draft.columns[values].read_as)
            for cell, text in zip(heads.tolist(), with_zeros(draft.sheet, heads), strict=True)
        ]
        return Plan(
            np.hstack([draft.ids[first][:, keys], ids]),
            (*(draft.columns[at] for at in keys), *added),
            f"made {counted(width, 'column')} of {quoted(draft.names[names])}",
            parents=first.astype(np.int32),
            joined_to=record.astype(np.int32),
            fate=Fate.DATA,  # a key that stood in several rows now stands once
            other_fate=(Fate.HEADER, draft.ids[:, names]),
            doubts=(_repeated(draft, nth, keys, names),) if is_keyed and nth.any() else (),
        )

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Self]:
        if sign := names_and_values(draft):
            yield cls(draft.names[sign.at], draft.names[sign.at + 1])

    def offer(self, draft: Draft) -> str:
        names = distinct_texts(draft.sheet, draft.ids[:, column_at(draft, self.names_column)])[0]
        return f"A column each for {listed(names, most=2)}"

    @classmethod
    def default_for(cls, draft: Draft) -> Self | None:
        """With the last two columns, if the names in the first of them come more than once."""
        if len(draft.columns) - first_own_column(draft) < 2:
            return None
        top = draft.sheet.shown(draft.ids[:200, -2])
        return cls(draft.names[-2 if len(set(top)) * 2 <= len(top) else -1], draft.names[-1])


def _repeats(codes: Positions) -> Positions:
    """How often each has come before."""
    order = np.argsort(codes, kind="stable")
    found = np.empty(len(codes), np.intp)
    found[order] = np.arange(len(codes)) - np.searchsorted(codes[order], codes[order])
    return found


def _rounds(groups: Positions, names: Positions) -> Positions:
    """With nothing else to tell records apart, one ends where a name comes again."""
    found, seen, last, number = [], set[int](), 0, 0
    for group, name in zip(groups.tolist(), names.tolist(), strict=True):
        if name in seen or group != last:
            seen, number = set(), number + 1
        seen.add(name)
        found.append(number)
        last = group
    return np.array(found, np.intp)


def _repeated(draft: Draft, nth: Positions, keys: list[int], names: int) -> Doubt:
    row, count = int(np.flatnonzero(nth)[0]), np.count_nonzero(nth)
    *key, name = draft.sheet.shown(draft.ids[row, [*keys, names]])
    more = f" The same goes for {counted(count - 1, 'more value')}." if count > 1 else ""
    return Doubt(
        f"{quoted(', '.join(filter(None, key)))} has more than one {quoted(name)}, "
        f"so the second has a row of its own.{more}"
    )
