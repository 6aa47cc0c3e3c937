"""Small pieces of the sentences that we show."""

from collections.abc import Sequence
from typing import SupportsInt

QUOTE_LENGTH = 40
LIST_LENGTH = 4


def counted(count: SupportsInt, noun: str, plural: str = "") -> str:
    return f"{int(count):,} {noun if int(count) == 1 else plural or noun + 's'}"


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text if len(text) <= QUOTE_LENGTH else text[: QUOTE_LENGTH - 1] + '…'}”"


def listed(items: Sequence[object], most: int = LIST_LENGTH) -> str:
    """ "A, B and C", cut short where there are many."""
    words = [str(item) for item in items[: most + 1]]
    if len(items) > len(words):
        words[-1] = f"{len(items) - most:,} more"
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def rows_named(rows: Sequence[int]) -> str:
    """0-based source rows as "row 4" or "rows 4, 5 and 9"."""
    return ("row " if len(rows) == 1 else "rows ") + listed([row + 1 for row in rows])
