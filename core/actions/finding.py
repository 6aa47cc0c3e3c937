"""How an action names columns and rows, and finds them again in the table as it then is."""

import re
from collections.abc import Sequence

import numpy as np

from ..model.draft import Draft
from ..model.fate import Fate
from ..model.lineage import RowKey as RowKey
from ..model.phrases import quoted
from ..values.date_forms import form_of
from ..values.number_forms import may_be_number
from ..words.totals import BALANCE, CARRIED, name_totals

_UNIT = re.compile(r" \([^()]*\)$")  # which the last step may add to a name
_ID_HEADER = re.compile(r"(?:\b(?:no|nr|id|ref|order|invoice|date|datum)\.?|#|. number)$", re.I)
_PLACE = re.compile(r"[0-9]{1,3}\.?")  # in a numbered list
_ADDED_IN_FRONT = (Fate.SECTION, Fate.FIELD, Fate.TITLE)


class DoesNotFit(Exception):
    """The message goes after "was not done:". `row` is like the one that was meant."""

    def __init__(self, why: str, row: int | None = None, instead_of: RowKey | None = None) -> None:
        super().__init__(why)
        self.row, self.instead_of = row, instead_of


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
    return RowKey.at(draft.row_keys(), row)


def key_to_leave_out(draft: Draft, row: RowKey | int, shared: bool = False) -> RowKey:
    """A total is known by its words. So is a row for all similar tables, unless it is a record."""
    if isinstance(row, RowKey) and not shared:
        return row
    key, first = key_of_row(draft, row), first_own_column(draft)
    at = key.find(draft.row_keys())
    if at is None:
        return key
    texts, by_words = (
        draft.sheet.shown(draft.ids[at, first:]),
        RowKey.at(draft.row_keys(), at, True),
    )
    if shared:
        headers = [column.identity for column in draft.columns[first:]]
        return key if by_words.of > 1 or is_record(texts, headers, len(draft.rows)) else by_words
    if any(column.fate == Fate.HEADER for column in draft.columns):
        return key  # unpivoted: "Total" may be the column that this value stood in
    is_full = draft.filled[at].sum() >= np.median(draft.filled.sum(axis=1))
    return by_words if is_summary(texts, is_full) else key


def is_label(text: str) -> bool:
    """Words, which stay from month to month while numbers and dates change."""
    if not any(map(str.isalpha, text)):
        return False
    return not (any(map(str.isdigit, text)) and (may_be_number(text) or form_of(text)))


def is_record(texts: Sequence[str], headers: Sequence[str], height: int) -> bool:
    """Whether a date or number names the row, as an order's does: others may have its words."""
    first_label = next((at for at, text in enumerate(texts) if is_label(text)), 0)
    return any(
        form_of(text) or at < first_label or _ID_HEADER.search(header)
        for at, (text, header) in enumerate(zip(texts, headers, strict=True))
        if text and not is_label(text)
        if not (_PLACE.fullmatch(text) and int(text.strip(".")) <= height)
    )


def is_summary(texts: Sequence[str], is_full: bool) -> bool:
    """Whether a row is a total or a balance, which is still itself with next month's figures.

    A row with a date and as many cells as most is a booking, even if the payee is called Total.
    """
    label = next(filter(is_label, texts), "")
    if is_full and any(map(form_of, filter(None, texts))):
        return False
    if CARRIED.search(label) or BALANCE.search(label):
        return not is_full
    return bool(name_totals([label])[0])


def row_at(draft: Draft, row: RowKey | int) -> int:
    """The position of that very row. Raises DoesNotFit, with the row that is like it if one is."""
    key, keys = key_of_row(draft, row), draft.row_keys()
    if (at := key.find(keys)) is not None:
        return at
    if (at := key.likeliest(keys)) is None:
        raise DoesNotFit("its row is gone, or can't be told from another")
    texts = filter(None, draft.sheet.shown(draft.ids[at]))
    raise DoesNotFit(f"its row is gone, and {quoted(', '.join(texts))} is only like it", at, key)
