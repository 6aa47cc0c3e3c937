"""A fingerprint for each row, handed down from the rows that it was made of.

It is taken before any action, so a row is still found when an earlier action is changed.
Recipes store these numbers: never change how they are worked out.
"""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .sheet import Flags, Ints, Kind, Sheet

Hashes = NDArray[np.uint64]

EXACT, WORDS = 0, 1  # the two keys of a row: of all that it says, and of its words alone

_WORDS = re.compile(r"\W*[^\W\d]|[\d.\s-]+[^\W\d]{3}\D*$")  # "Rent" or "4100 Rent", but no date
_FINGERPRINT = re.compile(r"[0-9a-f]{16}")


@dataclass(frozen=True)
class RowKey:
    """A row, known by fingerprints of what its source said, so that a recipe quotes none of it."""

    words: str
    exact: str = ""  # without it, the row's figures may change
    nth: int = 1
    of: int = 1  # rows with the same key

    def __post_init__(self) -> None:
        check_fingerprints(self.words, *filter(None, [self.exact]))
        if not 1 <= self.nth <= self.of:
            raise ValueError("A row is counted wrongly.")

    @classmethod
    def at(cls, keys: Hashes, row: int, by_words: bool = False) -> "RowKey":
        key = keys[:, WORDS if by_words else EXACT]
        equal = key == key[row]
        words, exact = (f"{one:016x}" for one in keys[row, [WORDS, EXACT]].tolist())
        return cls(words, "" if by_words else exact, int(equal[:row].sum()) + 1, int(equal.sum()))

    def equal(self, keys: Hashes) -> list[int]:
        return _having(keys[:, EXACT], self.exact) if self.exact else self.alike(keys)

    def alike(self, keys: Hashes) -> list[int]:
        return _having(keys[:, WORDS], self.words)

    def find(self, keys: Hashes) -> int | None:
        """That very row. With a twin more or fewer, nobody can say which one is meant."""
        equal = self.equal(keys)
        return equal[self.nth - 1] if len(equal) == self.of else None

    def likeliest(self, keys: Hashes) -> int | None:
        """The row to ask about where that very one is not found."""
        alike = self.equal(keys) or self.alike(keys)
        return alike[min(self.nth, len(alike)) - 1] if len(alike) in (1, self.of) else None


def check_fingerprints(*texts: str) -> None:
    if not all(map(_FINGERPRINT.fullmatch, texts)):
        raise ValueError("A fingerprint has not 16 hexadecimal digits.")


def fingerprint(text: str) -> str:
    return f"{hashes_of([text])[0]:016x}"


def hashes_of(texts: Iterable[str]) -> Hashes:
    """Spacing and letter case don't count."""
    plain = ("".join(unicodedata.normalize("NFKC", text).casefold().split()) for text in texts)
    digests = (hashlib.blake2b(text.encode(), digest_size=8).digest() for text in plain)
    return np.frombuffer(b"".join(digests), "<u8")


def cell_hashes(sheet: Sheet, ids: Ints) -> tuple[Hashes, Flags]:
    """For each slot, 0 where it is blank; and whether it holds words."""
    kinds = sheet.kinds(ids)
    cells, is_word = np.zeros(ids.shape, np.uint64), np.zeros(ids.shape, bool)
    is_text = (kinds == Kind.TEXT) | (kinds == Kind.ERROR)
    used, which = np.unique(sheet.text_id[ids[is_text]], return_inverse=True)
    texts: list[str] = sheet.texts.take(used).to_pylist()
    cells[is_text] = hashes_of(texts)[which]
    is_word[is_text] = np.array([bool(_WORDS.match(text)) for text in texts], bool)[which]
    stored = kinds >= Kind.NUMBER
    cells[stored] = _mixed((sheet.number[ids[stored]] + 0.0).view(np.uint64) + kinds[stored])
    return cells, is_word


def row_keys(cells: Hashes, is_word: Flags, places: Ints) -> Hashes:
    """Each column's place counts in the exact key: 50 under Debit is not 50 under Credit."""
    placed = _mixed(cells + _mixed(places.astype(np.uint64) + np.uint64(1)))
    exact = (placed * (cells != 0)).sum(axis=1, dtype=np.uint64)
    counts = is_word | ~is_word.any(axis=1, keepdims=True)
    counts[:, 1:] &= cells[:, 1:] != cells[:, :-1]  # however wide a merged label is
    return np.column_stack([exact, (cells * counts).sum(axis=1, dtype=np.uint64)])


def derived_keys(
    before: Callable[[], Hashes], parents: Ints, joined_to: Ints | None, tags: Hashes | None
) -> Hashes:
    """See `Plan` for the arguments. Untagged rows of one parent are told apart by their order."""
    old = before()
    if joined_to is None:
        # A row without a parent, such as a column that was, has its figures from all of them.
        of_all = np.array([[old[:, EXACT].sum(dtype=np.uint64), 0]], np.uint64)
        keys = np.vstack([old, of_all])[parents]
    else:
        keys = np.zeros((len(parents), 2), np.uint64)
        np.add.at(keys, joined_to[joined_to >= 0], old[joined_to >= 0])
    if tags is None:
        first = np.maximum.accumulate(np.arange(len(parents)) * (np.diff(parents, prepend=-2) != 0))
        tags = (np.arange(len(parents)) - first).astype(np.uint64)
    return np.where(tags[:, None] > 0, _mixed(keys + _mixed(tags)[:, None]), keys)


def _having(hashes: Hashes, wanted: str) -> list[int]:
    found: list[int] = np.flatnonzero(hashes == np.uint64(int(wanted, 16))).tolist()
    return found


def _mixed(numbers: Hashes) -> Hashes:
    """Spreads every bit over all others, so that sums of these don't collide."""
    for factor in (0xD6E8FEB86659FD93, 0xD6E8FEB86659FD93):
        numbers = (numbers ^ (numbers >> np.uint64(32))) * np.uint64(factor)
    return numbers ^ (numbers >> np.uint64(32))
