"""What becomes of each merge. Unless asked otherwise, no sum, count or chart's value changes."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from .dependents import CoveredCells, Dependent, circular, first_dependents
from .formulas import CELL
from .merges import BookMerges, MergedValue, SheetMerges

Titles = Collection[tuple[str | None, int, int]]  # the sheet, row and column of each

_BLIND_TO_TEXT = {
    *("SUM", "SUMSQ", "PRODUCT", "AVERAGE", "COUNT", "MEDIAN", "MIN", "MAX", "LARGE", "SMALL"),
    *("STDEV", "STDEV.S", "STDEV.P", "VAR", "VAR.S", "VAR.P", "RANK", "RANK.EQ"),
}
_LOOKUPS = {"VLOOKUP", "HLOOKUP", "XLOOKUP", "LOOKUP", "MATCH", "XMATCH", "INDEX"}


@dataclass(frozen=True)
class Choices:
    sheets: Collection[str] | None = None  # None for all
    keep_titles: bool = False  # they stay merged
    fill_numbers: bool = False  # those too that a formula, chart or pivot table reads
    fill_labels: bool = False  # those too that a sum or count goes by


@dataclass(frozen=True)
class Unmerging:
    sheets: list[SheetMerges]  # that change
    filled: list[MergedValue]
    once: list[MergedValue]  # unmerged, with the value in the first cell alone
    merged: list[MergedValue]  # still
    unreadable_alone: list[MergedValue]  # those of `merged` that nobody asked to keep
    circular: list[MergedValue]
    read_numbers: dict[MergedValue, Dependent]  # be they filled or not
    read_labels: dict[MergedValue, Dependent]
    changing: list[tuple[Dependent, MergedValue]]  # what reads a cell that gets filled


def planned(
    book: BookMerges, read: Sequence[Dependent], choices: Choices, titles: Titles
) -> Unmerging:
    sheets = [one for one in book.sheets if choices.sheets is None or one.name in choices.sheets]
    values = [value for sheet in sheets for value in sheet.values]
    open_to_change = [one for one in values if not (one.is_locked or one.is_filled_already)]
    titled = dict.fromkeys(one for one in values if _is_title(one, titles))
    kept = titled if choices.keep_titles else {}
    unlabelled = (one for one in open_to_change if not one.is_label and one not in kept)
    numbers = first_dependents(book, unlabelled, read)
    titled = {one: None for one in titled if one not in numbers}
    others = [one for one in values if one not in titled and not one.is_locked]
    changed = [one for one in open_to_change if one not in titled]
    labels = first_dependents(book, (one for one in changed if one.is_label), filter(_counts, read))
    held = ({} if choices.fill_numbers else numbers) | ({} if choices.fill_labels else labels)
    circles = circular(book, [one for one in others if one not in held], read)
    unfilled = dict.fromkeys([*held, *circles])

    unreadable = [one for one in unfilled if one.starts_hidden]
    unreadable += [one for one in titled if not (choices.keep_titles or _fits_alone(book, one))]
    merged = dict.fromkeys([*unreadable, *kept])
    return Unmerging(
        sheets=[one for one in sheets if len(one.merges) > sum(v in merged for v in one.values)],
        filled=[one for one in others if one not in unfilled],
        once=[one for one in (*titled, *unfilled) if one not in merged and not one.is_locked],
        merged=list(merged),
        unreadable_alone=unreadable,
        circular=circles,
        read_numbers=numbers,
        read_labels=labels,
        changing=_changing(book, [one for one in changed if one not in unfilled], read),
    )


def _is_title(value: MergedValue, titles: Titles) -> bool:
    """What is one column wide is as readable filled."""
    return value.box.left < value.box.right and (value.sheet, *value.box[:2]) in titles


def _counts(dependent: Dependent) -> bool:
    """Whether a figure hangs on how many cells a label stands in, as with SUMIF or COUNTA."""
    _, formula, reference = dependent
    is_harmless = reference.function in _BLIND_TO_TEXT or reference.function in _LOOKUPS
    return formula.owner == CELL and reference.is_sure and not is_harmless


def _fits_alone(book: BookMerges, title: MergedValue) -> bool:
    """Whether it looks as it did from its first cell, by running on over the others."""
    if title.box.top < title.box.bottom or title.occupied or title.starts_hidden:
        return False
    style = title.first.style
    return book.styles.is_centred(style) or (title.is_label and book.styles.overflows(style))


def _changing(
    book: BookMerges, filled: list[MergedValue], read: Sequence[Dependent]
) -> list[tuple[Dependent, MergedValue]]:
    """Each formula once. Those that read numbers come first."""
    found: dict[object, tuple[Dependent, MergedValue]] = {}
    for is_label in (False, True) if read else ():
        covered = CoveredCells(book, (one for one in filled if one.is_label == is_label))
        for one in read:
            is_blind = is_label and one.reference.function in _BLIND_TO_TEXT
            if not is_blind and (value := covered.first_within(one.reference)):
                found.setdefault((one.sheet, one.formula.owner, one.formula.place), (one, value))
    return list(found.values())
