"""Labelled values among a document's text, such as an invoice's number and date.

The readers put them over the table as "Label: value", where they are found as a workbook's are.
"""

from collections.abc import Iterator, Sequence

from ...words.labels import (
    asks_for_a_value,
    bare_label,
    can_be_label,
    is_usual_label,
    label_and_value,
)
from .lines import Phrase, TextLine, gap, shared_width
from .wording import PAGE_NUMBER

SMALL_TABLE = 4  # rows: the values above such a table hold for the next one too

_MOST_WORDS = 8  # of a value


def labelled_values(lines: Sequence[TextLine]) -> dict[str, str]:
    """Of a label that recurs, the last value."""
    return {label: value for label, value, _ in _pairs(lines)}


def is_form(lines: Sequence[TextLine]) -> bool:
    """Whether these are labels and their values more than they are a table's rows."""
    return 2 * sum(used for *_, used in _pairs(lines)) >= sum(len(one.phrases) for one in lines)


def _pairs(lines: Sequence[TextLine]) -> Iterator[tuple[str, str, int]]:
    """Each label, its value, and how many phrases the two take."""
    taken: set[Phrase] = set()
    for at, line in enumerate(lines):
        for place, phrase in enumerate(line.phrases):
            if phrase in taken or PAGE_NUMBER.match(phrase.text):
                continue
            label, value = label_and_value(phrase.text) or (phrase.text, "")
            if value and _belong_together(label, value, asks=True):
                yield label, value, 1
            if value or not _is_label(phrase.text):
                continue
            lower = (one for below in lines[at + 1 : at + 3] for one in below.phrases)
            under = [one for one in lower if shared_width(one, phrase) > 0 and gap(phrase, one) < 1]
            asks = asks_for_a_value(phrase.text)
            for other in line.phrases[place + 1 : place + 2] + under[:1]:
                is_value = not (other in taken or label_and_value(other.text))
                if is_value and _belong_together(label, other.text, asks):
                    taken.add(other)
                    yield bare_label(label), other.text, 2
                    break


def _is_label(text: str) -> bool:
    return can_be_label(bare_label(text)) and (asks_for_a_value(text) or not _has_digits(text))


def _belong_together(label: str, value: str, asks: bool) -> bool:
    """It takes two of three signs: a colon, a label that forms have, and digits in the value."""
    signs = asks + is_usual_label(label) + _has_digits(value)
    return signs >= 2 and len(value.split()) <= _MOST_WORDS and len(label.split()) <= 5


def _has_digits(text: str) -> bool:
    return any(map(str.isdigit, text))
