"""A fingerprint for each row, handed down from the rows that it was made of.

It is taken before any action, so a row is still found when an earlier action is changed.
Recipes store these numbers: never change how they are worked out.
"""

import hashlib
import unicodedata
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from .sheet import Ints, Kind, Sheet

Hashes = NDArray[np.uint64]

EXACT, WORDS = 0, 1  # the two keys of a row: of all that it says, and of its words alone


def hashes_of(texts: Iterable[str]) -> Hashes:
    """Spacing and letter case don't count."""
    plain = ("".join(unicodedata.normalize("NFKC", text).casefold().split()) for text in texts)
    digests = (hashlib.blake2b(text.encode(), digest_size=8).digest() for text in plain)
    return np.frombuffer(b"".join(digests), "<u8")


def source_keys(sheet: Sheet, ids: Ints) -> Hashes:
    kinds = sheet.kinds(ids)
    cells, is_word = np.zeros(ids.shape, np.uint64), np.zeros(ids.shape, bool)
    is_text = (kinds == Kind.TEXT) | (kinds == Kind.ERROR)
    used, which = np.unique(sheet.text_id[ids[is_text]], return_inverse=True)
    texts: list[str] = sheet.texts.take(used).to_pylist()
    cells[is_text] = hashes_of(texts)[which]
    is_word[is_text] = np.array([text.lstrip()[:1].isalpha() for text in texts], bool)[which]
    stored = kinds >= Kind.NUMBER
    cells[stored] = _mixed((sheet.number[ids[stored]] + 0.0).view(np.uint64) + kinds[stored])
    places = _mixed(np.arange(1, ids.shape[1] + 1, dtype=np.uint64))
    exact = (_mixed(cells + places) * (kinds > 0)).sum(axis=1, dtype=np.uint64)
    words = (cells * (is_word | ~is_word.any(axis=1, keepdims=True))).sum(axis=1)
    return np.column_stack([exact, words])


def derived_keys(
    before: Callable[[], Hashes], parents: Ints, joined_to: Ints | None, tags: Hashes | None
) -> Hashes:
    """See `Plan` for the arguments. Untagged rows of one parent are told apart by their order."""
    old = before()
    if joined_to is None:
        keys = np.vstack([old, np.zeros((1, 2), np.uint64)])[parents]
    else:
        keys = np.zeros((len(parents), 2), np.uint64)
        np.add.at(keys, joined_to[joined_to >= 0], old[joined_to >= 0])
    if tags is None:
        first = np.maximum.accumulate(np.arange(len(parents)) * (np.diff(parents, prepend=-2) != 0))
        tags = (np.arange(len(parents)) - first).astype(np.uint64)
    return np.where(tags[:, None] > 0, _mixed(keys + _mixed(tags)[:, None]), keys)


def _mixed(numbers: Hashes) -> Hashes:
    """Spreads every bit over all others, so that sums of these don't collide."""
    for factor in (0xD6E8FEB86659FD93, 0xD6E8FEB86659FD93):
        numbers = (numbers ^ (numbers >> np.uint64(32))) * np.uint64(factor)
    return numbers ^ (numbers >> np.uint64(32))
