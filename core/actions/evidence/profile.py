"""What sort of value each slot of a small table holds, and how alike its columns are."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import wraps
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ...model.draft import Draft
from ...model.sheet import Flags
from ...values.date_forms import form_of
from ...values.marks import marked_form, stands_for_no_value
from ...values.number_forms import forms_of, is_mark
from ...words.periods import MONTHS
from ..cells import Positions, distinct_texts
from ..finding import first_own_column

Floats = NDArray[np.float64]
_Found = TypeVar("_Found")

LIKELY = 0.35  # the strength, from 0 to 1, from which a sign is worth a proposal

_AS_NINES = str.maketrans("012345678", "9" * 9)
_TIME = re.compile(r"9{1,2}:99(?::99)?(?: ?[ap]\.?m\.?)?", re.I)
_MONTH_AND_YEAR = re.compile(rf"(?:{'|'.join(MONTHS)})[-. ]99(?:99)?", re.I)
_EXPONENT = re.compile(r"-?9(?:\.9+)?e[-+]?9+", re.I)
_LETTERS, _DIGITS = re.compile(r"[^\W\d_]+(?:[ '’.]+[^\W\d_]+)*"), re.compile(r"\d+(?:[.,]\d+)*")
_WHOLE_PART = re.compile(r"\d+(?:[,. ]\d{3}(?!\d))*")
_LONGEST = 40  # characters that are looked at


class Sort(IntEnum):
    EMPTY = 0  # or a mark for no value
    NUMBER = 1
    DATE = 2  # or time
    TEXT = 3


def sort_of(text: str) -> Sort:
    shape = text.translate(_AS_NINES)
    if "9" not in shape:
        is_empty = not text or is_mark(text) or (len(text) > 1 and stands_for_no_value(text))
        return Sort.EMPTY if is_empty else Sort.TEXT
    if len(shape) > _LONGEST:
        return Sort.TEXT
    marked = marked_form(shape)
    if (marked and forms_of(shape[slice(*marked.value)])) or _EXPONENT.fullmatch(shape):
        return Sort.NUMBER
    is_date = form_of(shape) or _TIME.fullmatch(shape) or _MONTH_AND_YEAR.fullmatch(shape)
    return Sort.DATE if is_date else Sort.TEXT


def per_draft(compute: Callable[[Draft], _Found]) -> Callable[[Draft], _Found]:
    """Keep the result on the draft, for a proposal and the measure ask the same questions."""

    @wraps(compute)
    def remembered(draft: Draft) -> _Found:
        if compute.__name__ not in vars(draft):
            vars(draft)[compute.__name__] = compute(draft)
        found: _Found = vars(draft)[compute.__name__]
        return found

    return remembered


@dataclass(frozen=True, eq=False)
class SlotProfile:
    """Each matrix is shaped as the draft's ids."""

    distinct: list[str]
    which: Positions  # of these texts a slot says
    sorts: NDArray[np.uint8]
    sizes: Floats  # the order of magnitude of a number, or of a text's length
    forms: Positions  # equal for "AB-12" and "C-7"
    filled: Flags
    own: range  # the columns after those of sections, fields and sources

    def texts(self, at: int) -> list[str]:
        return [self.distinct[code] for code in self.which[:, at].tolist()]

    def sort(self, at: int) -> Sort:
        """The commonest in the column."""
        counts = np.bincount(self.sorts[:, at], minlength=len(Sort))
        return Sort(int(counts[1:].argmax()) + 1) if counts[1:].any() else Sort.EMPTY

    def variety(self, at: int) -> int:
        return len(set(self.which[self.filled[:, at], at].tolist()))

    def mixing_if(self, arranged: Callable[[NDArray[Any]], NDArray[Any]]) -> float:
        """How unlike the cells in a column would be, were the slots arranged in this way."""
        sorts = arranged(self.sorts)
        unlike = unlikeness(sorts, arranged(self.sizes), arranged(self.forms))
        return float(unlike[sorts > 0].mean()) if sorts.any() else 0.0

    def mixing(self, columns: Sequence[int]) -> float:
        """How unlike their cells are, each within its own column."""
        return self.mixing_if(lambda slots: slots[:, columns])

    def mixing_as_one(self, columns: Sequence[int]) -> float:
        return self.mixing_if(lambda slots: slots[:, columns].reshape(-1, 1))


@per_draft
def profile_of(draft: Draft) -> SlotProfile:
    texts, which = distinct_texts(draft.sheet, draft.ids.ravel())
    which = which.reshape(draft.ids.shape)
    known: dict[str, tuple[Sort, float, int]] = {}
    forms: dict[str, int] = {}
    described = []
    for text in texts:
        if (shape := text.translate(_AS_NINES)) not in known:
            sort = sort_of(shape)
            form = _DIGITS.sub("9", _LETTERS.sub("a", shape[:_LONGEST]))[:4]
            form = "9" if sort == Sort.NUMBER and "%" not in shape else form
            known[shape] = sort, np.log10(len(shape) + 1) * 2, forms.setdefault(form, len(forms))
        sort, size, number = known[shape]
        described.append((sort, _magnitude(text) if sort == Sort.NUMBER else size, number))
    sorts, sizes, numbers = np.array(described, float).reshape(-1, 3).T
    own = range(first_own_column(draft), len(draft.columns))
    sorts, numbers = sorts.astype(np.uint8), numbers.astype(np.intp)
    return SlotProfile(texts, which, sorts[which], sizes[which], numbers[which], draft.filled, own)


def _magnitude(number: str) -> float:
    """Roughly: 1.234 may be either, and all that lies under 1 is alike."""
    try:
        size = abs(float(number))
    except ValueError:
        whole = _WHOLE_PART.search(number)
        size = float(re.sub(r"\D", "", whole[0])) if whole else 0.0
    return float(np.log10(min(size, 1e15) + 1))


def unlikeness(sorts: NDArray[np.uint8], sizes: Floats, forms: Positions) -> Floats:
    """For each cell, how unlike the others in its column it is: from 0 to about 1."""
    found = np.zeros(sorts.shape)
    others = np.maximum((sorts > 0).sum(axis=0) - 1, 1)
    for sort in (Sort.NUMBER, Sort.DATE, Sort.TEXT):
        if not (own := sorts == sort).any():
            continue
        count = own.sum(axis=0)
        mean = (sizes * own).sum(axis=0) / np.maximum(count, 1)
        spread = np.sqrt((((sizes - mean) * own) ** 2).sum(axis=0) / np.maximum(count - 1, 1))
        strangers = ((sorts > 0).sum(axis=0) - count) / others
        found += own * (strangers + 0.4 * np.minimum(spread, 1.2))
    keys = np.where(sorts > 0, forms + 1, 0) * sorts.shape[1] + np.arange(sorts.shape[1])
    _, inverse, counts = np.unique(keys.ravel(), return_inverse=True, return_counts=True)
    same_form = (counts[inverse].reshape(sorts.shape) - 1) / others
    alone = (sorts > 0).sum(axis=0) < 2
    found += 0.2 * (1 - same_form) * (sorts > 0) * ~alone
    return found
