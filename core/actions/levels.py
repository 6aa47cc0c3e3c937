"""Levels: labels that lie under one another get a column for each depth."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa

from ..model.draft import Column, Draft
from ..model.fate import Fate
from ..model.outline import Outline
from ..model.phrases import counted, listed, quoted
from ..model.sheet import Flags, Ints, Sheet
from ..outline.depths import BY_TOTALS, DASHES
from ..outline.figures import Lines
from ..outline.paths import flush_left, has_levels, has_named_levels, paths_of, with_parents_beside
from ..words.totals import subject_of
from .action import Action, Plan, unchanged
from .finding import DoesNotFit

_NONE = "No column has labels that lie under others."


@dataclass(frozen=True)
class IndentLevels(Action):
    name, title = "indent levels", "Indents to columns"
    about = "Gives each level of indented labels a column."

    @property
    def per_table(self) -> bool:
        return True

    def plan(self, draft: Draft) -> Plan:
        if draft.parts:
            raise DoesNotFit("levels are read in each table, so this must be the first step")
        outline, lines = draft.outline, draft.lines
        if not outline or lines is None or not (has_levels(outline) or _steps_in(draft)):
            return unchanged(draft, _NONE)
        places = [outline.places.get(column.key) for column in draft.columns]
        if not (own := [at for at, place in enumerate(places) if place in outline.labels.columns]):
            return unchanged(draft, _NONE)
        if has_named_levels(outline):
            ids, order = draft.ids.copy(), [outline.labels.columns.index(places[at]) for at in own]
            beside = with_parents_beside(outline)[lines][:, order]
            ids[:, own] = np.where(draft.filled[:, own], ids[:, own], beside)
            plan = Plan(ids, draft.columns, f"filled in {counted(len(own), 'level column')}")
        elif outline.labels.shown_by == BY_TOTALS:
            plan = _with_sections_by_totals(draft, outline, own[0])
        else:
            plan = _in_new_columns(draft, outline, own)
        names = listed([quoted(draft.names[at]) for at in own])
        by = outline.labels.shown_by or BY_TOTALS
        why = [
            f"The labels in {names} stand in levels, going by {by}.",
            "Each now has those that it lies under on its left.",
        ]
        kept = np.flatnonzero(~_headings(outline)[lines]).astype(np.int32)
        if headings := len(lines) - len(kept):
            why.append(f"That replaces {counted(headings, 'row')} with only a label.")
        elif _says_the_same(plan, draft):
            return unchanged(draft, _NONE)
        return plan._replace(ids=plan.ids[kept], parents=kept, why=tuple(why), fate=Fate.SECTION)

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Self]:
        if draft.outline and has_levels(draft.outline) and cls().plan(draft).did:
            yield cls()


def _says_the_same(plan: Plan, draft: Draft) -> bool:
    """As when it was done before."""
    if plan.ids.shape != draft.ids.shape:
        return False
    moved = plan.ids != draft.ids
    is_named_alike = [one.key for one in plan.columns] == [one.key for one in draft.columns]
    texts = (plan.sheet or draft.sheet).shown(plan.ids[moved])
    return is_named_alike and texts == draft.sheet.shown(draft.ids[moved])


def _steps_in(draft: Draft) -> bool:
    """Indents give a level column to whoever asks, even where the sections say all that they do."""
    assert draft.outline
    labels = draft.outline.labels
    depths = labels.depths[draft.lines]
    return labels.shown_by == "indents" and bool((np.diff(depths[depths >= 0]) > 0).any())


def _headings(outline: Outline) -> Flags:
    """A label with nothing beside it lives on in the rows under it, and needs no row of its own."""
    body, labels = outline.body, outline.labels
    others = np.ones(body.ids.shape[1], bool)
    others[[*labels.columns, *([] if labels.codes is None else [labels.codes])]] = False
    beside = (body.sheet.kinds(body.ids[:, others]) > 0) & (
        body.ids[:, others] != labels.cells[:, None]
    )
    headings: Flags = np.isin(np.arange(len(body.ids)), outline.parents) & ~beside.any(axis=1)
    return headings


def _with_sections_by_totals(draft: Draft, outline: Outline, own: int) -> Plan:
    """The labels are not indented, so they keep their column, and the sections are set right."""
    paths = paths_of(outline)[draft.lines]
    sheet, as_parent = _as_parents(draft.sheet, outline)
    cells = np.where((paths >= 0) & np.isin(paths, outline.parents), as_parent[paths], np.int32(-1))
    cells = cells[:, (cells >= 0).any(axis=0)]
    names = ["Section", *(f"Section {depth + 2}" for depth in range(cells.shape[1] - 1))]
    added = [Column(path=(name,), fate=Fate.SECTION) for name in names[: cells.shape[1]]]
    kept = [at for at, column in enumerate(draft.columns) if column.fate != Fate.SECTION]
    before, after = kept[: kept.index(own)], kept[kept.index(own) :]
    return Plan(
        np.hstack([draft.ids[:, before], cells, draft.ids[:, after]]),
        (*(draft.columns[at] for at in before), *added, *(draft.columns[at] for at in after)),
        f"made {counted(len(added), 'section column')}",
        sheet=sheet,
    )


def _in_new_columns(draft: Draft, outline: Outline, own: list[int]) -> Plan:
    lines = _labelled_lines(draft, outline, own)
    sections, levels = _parted(paths_of(outline)[lines], outline)
    sheet, as_parent = _as_parents(draft.sheet, outline)
    cells = np.where(levels == lines[:, None], outline.labels.cells[levels], as_parent[levels])
    cells = np.where(levels >= 0, cells, np.int32(-1))
    cells = cells[:, : max(1, np.count_nonzero((cells >= 0).any(axis=0)))]

    old = next((at for at in own if draft.columns[at].path or draft.columns[at].name), None)
    stem = "Level" if old is None else f"{draft.names[old]} level"
    header = draft.columns[own[0] if old is None else old].header
    added = [
        Column(path=(f"{stem} {depth + 1}",), header=header) for depth in range(cells.shape[1])
    ]
    columns: list[Column] = []
    ids: list[Ints] = []
    for at, column in enumerate(draft.columns):
        if at == own[0]:
            columns += added
            ids += list(cells.T)
        elif column.fate == Fate.SECTION and outline.body.is_section.any():
            level = int(column.key.removeprefix("Section") or 1) - 1
            if (sections[:, level : level + 1] >= 0).any():
                columns.append(column)
                ids.append(np.where(sections[:, level] >= 0, as_parent[sections[:, level]], -1))
        elif at not in own:
            columns.append(column)
            ids.append(draft.ids[:, at])
    did = f"made {counted(len(added), 'level column')}"
    return Plan(np.column_stack(ids), tuple(columns), did, sheet=sheet)


def _labelled_lines(draft: Draft, outline: Outline, own: list[int]) -> Lines:
    """For each row the first with its label, which may be merged over it or filled down into it."""
    assert draft.lines is not None
    if len(outline.labels.columns) > 1:
        return draft.lines.astype(np.intp)
    cells, first = np.unique(outline.labels.cells, return_index=True)
    at = np.searchsorted(cells, draft.ids[:, own[0]]).clip(max=len(cells) - 1)
    return np.where((cells[at] == draft.ids[:, own[0]]) & (cells[at] >= 0), first[at], draft.lines)


def _parted(paths: Lines, outline: Outline) -> tuple[Lines, Lines]:
    """The sections that keep their columns, being outermost in every row; and the rest."""
    is_section = (paths >= 0) & outline.body.is_section[paths]
    outer = np.logical_and.accumulate(is_section, axis=1)
    mixed = (is_section & ~outer).any(axis=1)
    count = outer.sum(axis=1)[mixed].min(initial=outline.body.sections.shape[1])
    outer[:, count:] = False
    sections = np.pad(np.where(outer, paths, -1), ((0, 0), (0, count)), constant_values=-1)
    return sections[:, :count], flush_left(np.where(outer, -1, paths))


def _as_parents(sheet: Sheet, outline: Outline) -> tuple[Sheet, Ints]:
    """Each row's label as it stands over others: "Total Fruit" heads its parts as "Fruit"."""
    body, cells = outline.body, outline.labels.cells.copy()
    heads = np.flatnonzero(body.is_section & (body.sections >= 0).any(axis=1))
    cells[heads] = body.sections[heads].max(axis=1, initial=-1)
    if outline.labels.shown_by == "dashes":
        labelled = cells[cells >= 0]
        texts = sheet.shown(labelled)
        dashed = [at for at, text in enumerate(texts) if DASHES.match(text)]
        bare = [DASHES.sub("", texts[at], count=1) for at in dashed]
        sheet = sheet.with_texts(labelled[dashed], pa.array(bare, pa.large_string()))
    under = np.flatnonzero(outline.parents > np.arange(len(cells)))
    below = np.unique(outline.parents[under])
    if len(below):
        subjects = [subject_of(text) or text for text in sheet.shown(cells[below])]
        sheet, cells[below] = sheet.with_cells(pa.array(subjects, pa.large_string()), cells[below])
    return sheet, cells
