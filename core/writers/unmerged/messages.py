"""What a person should know of the unmerged workbook before using it, in sentences."""

from collections.abc import Iterator, Mapping, Sequence

from ...model.phrases import listed, quoted
from ...model.places import cell_name
from .dependents import Dependent
from .formulas import CELL
from .merges import BookMerges, MergedValue
from .plan import Choices, Unmerging

_NAMED_IN_FULL, _FORMULA_LENGTH = 3, 80


def messages(book: BookMerges, plan: Unmerging, choices: Choices) -> Iterator[str]:
    if not plan.sheets:
        yield "There is nothing to unmerge, so the workbook stays as it is."
    yield from _on_unfilled("number", {} if choices.fill_numbers else plan.read_numbers)
    yield from _on_unfilled("label", {} if choices.fill_labels else plan.read_labels)
    yield from _on_changes(plan.changing)
    locked = [value for sheet in plan.sheets for value in sheet.values if value.is_locked]
    for sentence, values in (
        ("Not filled, since a formula would then go round in a circle", plan.circular),
        ("Not filled, as part of an array formula, a pivot table or a table's heading", locked),
        ("Still merged, since they could not be read otherwise", plan.unreadable_alone),
    ):
        if values:
            yield f"{sentence}: {_merges(values)}."
    yield from _on_covered_cells(plan)
    if plan.sheets and book.signatures:
        yield "The digital signature is taken off, since it would not fit the changed workbook."
    yield from _on_hidden_parts(book)


def _on_unfilled(kind: str, read: Mapping[MergedValue, Dependent]) -> Iterator[str]:
    groups: dict[Dependent, list[MergedValue]] = {}
    for value, dependent in read.items():
        groups.setdefault(dependent, []).append(value)
    for dependent, values in list(groups.items())[:_NAMED_IN_FULL]:
        stay = "stays in its first cell" if len(values) == 1 else "stay in their first cells"
        reads = "reads" if dependent.reference.is_sure else "may read"
        yield (
            f"The {kind}{'s' * (len(values) > 1)} merged over {_merges(values)} {stay}, since "
            f"{_named(dependent)} {reads} the others too."
        )
    if others := [value for values in list(groups.values())[_NAMED_IN_FULL:] for value in values]:
        yield f"The same goes for the {kind}{'s' * (len(others) > 1)} in {_merges(others)}."


def _on_changes(changing: Sequence[tuple[Dependent, MergedValue]]) -> Iterator[str]:
    for dependent, value in changing[:_NAMED_IN_FULL]:
        named, kind = _named(dependent), "label" if value.is_label else "number"
        reads = "reads" if dependent.reference.is_sure else "may read"
        yield (
            f"{named[0].upper()}{named[1:]} may change: it {reads} {_merges([value])}, whose "
            f"{kind} will stand in each cell."
        )
    if others := [_place(dependent) for dependent, _ in changing[_NAMED_IN_FULL:]]:
        yield f"The same goes for {listed(others)}."


def _on_covered_cells(plan: Unmerging) -> Iterator[str]:
    if replaced := [
        f"{quoted(text)} in {value.sheet}!{cell_name(*place)}"
        for value in plan.filled
        for place, text in value.hidden
    ]:
        yield f"Filling replaces what was hidden under merged cells: {listed(replaced)}."
    shown = [(one.sheet, place) for one in plan.filled for place in one.formulas]
    shown += [(one.sheet, place) for one in plan.once for place in sorted(one.occupied)]
    if cells := [f"{sheet}!{cell_name(*place)}" for sheet, place in shown]:
        yield f"What was hidden under merged cells stays, and comes into view: {listed(cells)}."


def _on_hidden_parts(book: BookMerges) -> Iterator[str]:
    parts = [f"the sheet {quoted(name)}" for name in book.hidden_sheets]
    parts += [
        f"{' and '.join(sheet.hides)} on {quoted(sheet.name)}"
        for sheet in book.sheets
        if sheet.hides and sheet.name not in book.hidden_sheets
    ]
    if parts:
        yield (
            f"What the workbook hides is still in it, and still hidden: {listed(parts)}. "
            "Whoever gets the file can show it."
        )


def _merges(values: Sequence[MergedValue]) -> str:
    return listed([f"{value.sheet}!{value.box}" for value in values])


def _place(dependent: Dependent) -> str:
    sheet, formula, _ = dependent
    if formula.owner == CELL:
        return f"{sheet}!{cell_name(*formula.place)}"
    return f"a {formula.owner} on {quoted(sheet)}"


def _named(dependent: Dependent) -> str:
    from .references import shown

    if dependent.formula.owner != CELL:
        return _place(dependent)
    text = shown(dependent.formula)
    text = text if len(text) <= _FORMULA_LENGTH else text[: _FORMULA_LENGTH - 1] + "…"
    return f"{text} in {_place(dependent)}"
