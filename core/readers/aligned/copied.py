"""Text copied from a PDF viewer, which leaves one space between cells and lines nothing up.

Only the dates that open its lines and the figures that close them can be told from the rest.
"""

import re
from collections import Counter
from itertools import takewhile

from ...model.doubt import Doubt
from ...model.sheet import Kind, Sheet
from ..builder import SheetBuilder

_DATE = re.compile(r"(\d{1,4}[-/.]\d\d?[-/.]\d{2,4}|\d\d? [A-Z][a-z]{2}(?: \d{4})?) (.*)")
_AMOUNT = re.compile(r"[-−+(]?[$€£]?(?:0|[1-9]\d*|0(?=[.,]))(?:[.,]\d+)*[%)-]?")
_DECIMAL = re.compile(r"\d[.,]\d")
_MOST_CHARACTERS = 500_000  # nobody selects more by hand
_GUESSED = Doubt(
    "Only spaces part the values in this text, so the numbers that end each line were taken as "
    "columns: check them, or open the PDF itself if the text is from one."
)


def is_copied_table(text: str) -> bool:
    """Whether most lines are words and then two or more figures, with decimals among them."""
    if len(text) > _MOST_CHARACTERS or re.search(
        r"[\t;|]|,(?![\d ])|[^\d\s],\d|,\d+[.,]\d+,", text
    ):
        return False
    rows = [_split(line) for line in text.splitlines() if line.strip()]
    count, alike = _usual_count(rows)
    full = [(label, figures) for _, label, figures in rows if len(figures) >= count]
    has_decimals = sum(bool(_DECIMAL.search(" ".join(figures))) for _, figures in full)
    has_words = sum(any(map(str.isalpha, label)) for label, _ in full)
    return count >= 2 and min(alike, has_decimals, has_words) >= max(3, 0.6 * len(rows))


def read_copied_table(text: str) -> list[Sheet]:
    lines = [line.strip() for line in text.splitlines()]
    rows = list(map(_split, lines))
    count = _usual_count(rows)[0]
    dated = any(date for date, _, _ in rows)
    first = next(at for at, (_, _, figures) in enumerate(rows) if len(figures) >= count)
    builder = SheetBuilder()
    for row, (date, label, figures) in enumerate(rows):
        cells = [lines[row]]  # with fewer figures, there is no telling which columns they are in
        if len(figures) >= count:
            cells = [date] * dated + [" ".join([label, *figures[:-count]]), *figures[-count:]]
        elif row == first - 1 and len(lines[row].split()) == dated + 1 + count:
            cells = lines[row].split()
        for column, cell in enumerate(cells):
            if cell:
                builder.add(row, column, Kind.TEXT, text=cell)
    return [builder.build(doubts=(_GUESSED,))]


def _split(line: str) -> tuple[str, str, list[str]]:
    """Its date, its words and its figures."""
    dated = _DATE.fullmatch(line.strip())
    words = (dated[2] if dated else line).split()
    end = len(words) - len(list(takewhile(_AMOUNT.fullmatch, reversed(words))))
    return dated[1] if dated else "", " ".join(words[:end]), words[end:]


def _usual_count(rows: list[tuple[str, str, list[str]]]) -> tuple[int, int]:
    """How many figures most lines end in, and how many lines do. A name can end in one more."""
    counts = Counter(len(figures) for _, _, figures in rows if figures)
    usual = max(sorted(counts), key=counts.__getitem__, default=0)
    return usual, counts[usual] + counts[usual + 1]
