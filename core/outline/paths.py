"""Each row with the rows that it lies under, and the blanks in labels that mean "as above"."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..model.grid import any_in_rows
from ..model.outline import Outline
from ..model.sheet import Flags, Ints, Sheet, per_sheet
from .figures import Lines
from .parents import section_lines

_DITTO = ('"', "''", "”", "“", "„", "〃", '-"-', "同上", "ditto", "do.", "idem", "same as above")
_OFTEN = 0.15  # of a column's cells are blank, before that is a habit


def paths_of(outline: Outline) -> Lines:
    """For each row its ancestors, outermost first, then itself; and -1 for the rest."""
    chain = [np.arange(len(outline.parents))]
    while (above := np.where(chain[-1] >= 0, outline.parents[chain[-1]], -1)).max() >= 0:
        chain.append(above)
    return flush_left(np.column_stack(chain[::-1]))


def flush_left(lines: Lines) -> Lines:
    return np.take_along_axis(lines, np.argsort(lines < 0, axis=1, kind="stable"), axis=1)


def has_named_levels(outline: Outline) -> bool:
    """Whether labels are staggered over columns that each have a name, as Region and Town."""
    paths = [outline.body.paths[at] for at in outline.labels.columns]
    return len(set(paths)) == len(paths) > 1 and all(paths)


def has_levels(outline: Outline) -> bool:
    """Whether the outline has more to say than the columns of sections do already."""
    body, labels = outline.body, outline.labels
    if len(labels.columns) > 1 and not has_named_levels(outline):
        return True
    if not labels.columns or outline.parents.max() < 0:
        return False
    if (
        labels.shown_by == "dashes"
        or not body.is_section[outline.parents[outline.parents >= 0]].all()
    ):
        return True
    details = ~outline.rows.repeats & ~body.is_section
    above = paths_of(outline)[details]
    above = np.where(body.is_section[above], above, -1) + 1
    return bool((above.sum(axis=1) != (section_lines(body)[details] + 1).sum(axis=1)).any())


def with_parents_beside(outline: Outline) -> Ints:
    """The columns of staggered labels, with each row's ancestors in theirs."""
    body = outline.body
    own = body.ids[:, outline.labels.columns]
    own = np.where(body.sheet.kinds(own) > 0, own, np.int32(-1))
    ids = own.copy()
    for above in paths_of(outline).T:
        gives = (above >= 0) & ~body.is_section[above] & (above < np.arange(len(ids)))
        before_own = np.cumsum(own >= 0, axis=1) == 0
        ids = np.where(gives[:, None] & before_own & (own[above] >= 0), own[above], ids)
    return ids


def blank_as_above(outline: Outline) -> list[int]:
    """The columns in which a label is typed once, for its own row and those that follow."""
    body, labels = outline.body, outline.labels
    if len(labels.columns) > 1 or not outline.holds_values.any():
        return []
    named = ~outline.rows.repeats & ~body.is_section
    named[[one.total for one in outline.rows.equations if one.parts[0] > one.total]] = True
    ids = body.ids[named, : outline.holds_values.argmax()]
    filled = (body.sheet.kinds(ids) > 0) & ~ditto_marks(body.sheet)[ids]
    found: list[int] = []
    starts: Flags = np.arange(len(ids)) == 0  # of the groups in the columns further left
    for at in range(ids.shape[1] - 1):
        texts = np.array(body.sheet.shown(ids[:, at]), object)
        again = filled[1:, at] & (texts[1:] == texts[:-1])
        blank = ~filled[:, at]
        if len(blank) and blank.mean() >= _OFTEN:
            go_on = any_in_rows(filled[blank, at + 1 :])
            if (starts & blank).any() or (again & ~starts[1:]).any() or go_on.mean() < 0.9:
                break
            found.append(at)
        starts |= ~blank & ~np.append(False, again)
    return found


@per_sheet
def ditto_marks(sheet: Sheet) -> Flags:
    """For each cell, and lastly for the id -1."""
    marks = pc.is_in(pc.utf8_lower(sheet.texts), pa.array(_DITTO, sheet.texts.type))
    return np.append(np.asarray(marks)[sheet.text_id], False)
