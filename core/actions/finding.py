"""How an action names columns and rows, and finds them again in the table as it then is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..model.draft import Draft
from ..model.fate import Fate
from ..model.lineage import EXACT, WORDS
from ..model.phrases import quoted

_UNIT = re.compile(r" \([^()]*\)$")  # which the last step may add to a name
_ADDED_IN_FRONT = (Fate.SECTION, Fate.FIELD, Fate.TITLE)


class DoesNotFit(Exception):
    """The message goes after "was not done:". `row` is like the one that was meant."""

    def __init__(
        self, why: str, row: int | None = None, instead_of: "RowKey | None" = None
    ) -> None:
        super().__init__(why)
        self.row, self.instead_of = row, instead_of


@dataclass(frozen=True)
class RowKey:
    """A row, known by fingerprints of what its source said, so that a recipe quotes none of it."""

    exact: str
    words: str  # a row with the same words and other figures is only like it
    nth: int = 1
    of: int = 1  # equal rows


def column_at(draft: Draft, identity: str) -> int:
    """Its position. Raises DoesNotFit."""
    known = [(one.identity,) for one in draft.columns]
    at = _first(identity, known, [(one,) for one in draft.names], _aliases(draft))
    if at is None:
        raise DoesNotFit(f"the table has no column {quoted(identity)}")
    return at


def columns_at(draft: Draft, identities: Sequence[str]) -> list[int]:
    """The positions of those that are there, ascending. Raises DoesNotFit where none is."""
    found, misfit = set(), None
    for identity in identities:
        try:
            found.add(column_at(draft, identity))
        except DoesNotFit as error:
            misfit = error
    if misfit and not found:
        raise misfit
    return sorted(found)


def identity_of(draft: Draft, name: str) -> str:
    """Of the column that a person sees under this name; the name itself if there is none."""
    names = [(one,) for one in draft.names]
    at = _first(name, names, [(one.identity,) for one in draft.columns], _aliases(draft))
    at = _first(_UNIT.sub("", name), names) if at is None else at
    return name if at is None else draft.columns[at].identity


def _aliases(draft: Draft) -> list[tuple[str, ...]]:
    return [column.aliases for column in draft.columns]


def _first(wanted: str, *namings: Sequence[Sequence[str]]) -> int | None:
    wanted = wanted.casefold()
    found = (
        at for names in namings for at, own in enumerate(names) if wanted in map(str.casefold, own)
    )
    return next(found, None)


def first_own_column(draft: Draft) -> int:
    """The position of the first column that is not made of sections, fields or titles."""
    own = (at for at, column in enumerate(draft.columns) if column.fate not in _ADDED_IN_FRONT)
    return next(own, 0)


def key_of_row(draft: Draft, row: RowKey | int) -> RowKey:
    if isinstance(row, RowKey):
        return row
    if not -len(draft.rows) <= row < len(draft.rows):
        raise ValueError(f"There is no row {row}: the table has {len(draft.rows):,}, from 0.")
    keys = draft.row_keys()
    equal = keys[:, EXACT] == keys[row, EXACT]
    exact, words = (f"{key:016x}" for key in keys[row, [EXACT, WORDS]].tolist())
    return RowKey(exact, words, int(equal[:row].sum()) + 1, int(equal.sum()))


def row_at(draft: Draft, row: RowKey | int) -> int:
    """The position of that very row. Raises DoesNotFit, with the row that is like it if one is."""
    key, keys = key_of_row(draft, row), draft.row_keys()
    equal = np.flatnonzero(keys[:, EXACT] == np.uint64(int(key.exact, 16)))
    if len(equal) == key.of:
        return int(equal[key.nth - 1])
    alike = equal if len(equal) else np.flatnonzero(keys[:, WORDS] == np.uint64(int(key.words, 16)))
    if len(alike) != 1:
        raise DoesNotFit("its row is gone, or can't be told from another")
    at = int(alike[0])
    texts = filter(None, draft.sheet.shown(draft.ids[at]))
    raise DoesNotFit(f"its row is gone, and {quoted(', '.join(texts))} is only like it", at, key)
