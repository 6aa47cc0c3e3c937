"""The five repairs. Each returns how many cells, rows or columns it changed."""

import re

import numpy as np

from ...model.corrections import Correction, Corrections
from ...model.draft import added_column, unique_names
from ...model.sheet import Flags
from ...values.number_forms import may_be_number
from .bench import Bench

ANY_NUMBER = "any number"  # as a correction's text: each # in `old` stands for one

_NUMBER = re.compile(r"\d+(?:[.,:/-]\d+)*")
_MOST_PARTS = 20


def set_value(bench: Bench, one: Correction, _: Corrections) -> int:
    """Only while the cell says what it said: a value mended at the source is not written over."""
    at, lines = bench.slots_at(one)
    if not lines or bench.texts(at)[lines[0]] != one.old:
        return 0
    bench.write(at, lines, [one.text] * len(lines))
    return 1


def replace_value(bench: Bench, one: Correction, _: Corrections) -> int:
    if (at := bench.position(one)) is None:
        return 0
    lines = np.flatnonzero(bench.kept & (bench.texts(at) == one.old)).tolist()
    bench.write(at, lines, [one.text] * len(lines))
    return len(lines)


def leave_out_like(bench: Bench, one: Correction, _: Corrections) -> int:
    if (at := bench.position(one)) is None:
        return 0
    gone = bench.kept & saying(bench.texts(at).tolist(), one.old, one.text == ANY_NUMBER)
    bench.left_out |= gone
    bench.kept &= ~gone
    return int(gone.sum())


def join_above(bench: Bench, one: Correction, _: Corrections) -> int:
    joined = 0
    for line in bench.lines_of(one.row).tolist():
        above = next((n for n in range(line - 1, -1, -1) if bench.kept[n]), None)
        if above is None:
            continue
        for at, ids in enumerate(bench.ids):
            first, second = bench.texts(at)[[above, line]]
            if second and not first:
                bench.move(at, line, above)
            elif second and ids[above] != ids[line]:
                # With a space between them, 12 and 150 would be read as 12,150.
                between = "; " if may_be_number(first) and may_be_number(second) else " "
                bench.write(at, [above], [first + between + second])
        bench.kept[line] = False
        joined += 1
    return joined


def split_column(bench: Bench, one: Correction, corrections: Corrections) -> int:
    if (at := bench.position(one)) is None or not one.text:
        return 0
    texts = bench.texts(at)
    parts = {
        line: [part.strip() for part in texts[line].split(one.text, _MOST_PARTS - 1)]
        for line in np.flatnonzero(bench.kept).tolist()
        if one.text in texts[line]
    }
    column = bench.columns[at]
    name = bench.draft.separator.join(column.path) or f"Column {column.key}"
    for number in range(max(map(len, parts.values()), default=0)):
        if number:
            taken = [" ".join(other.path) for other in bench.columns]
            key = unique_names([*taken, f"{name} {number + 1}"])[-1]
            bench.add_column(at + number, added_column(key, corrections))
        lines = [line for line, own in parts.items() if len(own) > number]
        bench.write(at + number, lines, [parts[line][number] for line in lines])
    return int(bool(parts))


def without_numbers(text: str) -> str:
    return _NUMBER.sub("#", text)


def saying(texts: list[str], wanted: str, any_number: bool) -> Flags:
    return np.array([wanted == (without_numbers(t) if any_number else t) for t in texts], bool)
