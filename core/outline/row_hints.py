"""What the words, looks and places of rows say about which are totals."""

import re
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from ..model.grid import any_in_rows
from ..model.outline import AllRows, Equation, Labels
from ..model.sheet import Flags, Ints, Kind
from ..words.totals import Says, subject_of, total_labels
from .figures import Figures, Lines, Numbers
from .odds import LIKELY, STRESSED, SURE
from .proof import check

_WORDY_COLUMNS = 7  # a total's label stands in one of the first few
_SHORT = 300  # rows; in no more than these, it is looked for in many
_MANY_COLUMNS = 24
_IN_FRONT = re.compile(r"^[\W\d]+(?=[^\W\d])")
_NEAR = 0.1  # a parent that misses the sum of its children by more is something else


def what_rows_say(body: AllRows, labels: Labels) -> tuple[NDArray[np.int8], Ints]:
    """For each row whether it is called a total, and the cell that does so."""
    width = _MANY_COLUMNS if len(body.ids) <= _SHORT else _WORDY_COLUMNS
    last_label = max((1, *labels.columns))  # the label may follow a code
    ids = body.ids[:, : max(width, last_label + 1)].T.copy()
    says = total_labels(body.sheet, ids)
    if not says.any():
        return says[0], labels.cells
    # Where the word fills a column, as under "Sex: Total", it is what the table is about.
    says[((says == Says.TOTAL) | body.is_section).all(axis=1)] = Says.NOTHING
    labelled = np.zeros(len(body.ids), bool)
    for at, texts in enumerate(body.sheet.text_id[ids] * (ids >= 0)):
        if at > last_label:  # past a row's own label, only the bare word counts
            says[at, labelled & (says[at] == int(Says.MAYBE))] = Says.NOTHING
        labelled |= (texts > 0) & (np.diff(texts, prepend=0) != 0)
    cells = ids[says.argmax(axis=0), np.arange(len(body.ids))]
    return says.max(axis=0), np.where(says.any(axis=0), cells, labels.cells)


def stressed_rows(body: AllRows, labels: Labels, values: Ints) -> Flags:
    """Rows whose label or first value is bold or shaded, as few others are."""
    sheet, found = body.sheet, np.zeros(len(body.ids), bool)
    for look in ([one.bold for one in sheet.styles], [bool(one.fill) for one in sheet.styles]):
        for cells in (labels.cells, values) if any(look) else ():
            has = np.array(look)[sheet.style_id[cells]] & (cells >= 0) & ~body.is_section
            found |= has & (has.sum() <= 0.6 * np.count_nonzero(~body.is_section))
    return found


def unlabelled_rows(body: AllRows, holds_values: Flags) -> Flags:
    """Rows that lack the last of the labels that most rows have."""
    leading = body.sheet.kinds(body.ids[:, : min(int(holds_values.argmax()), _WORDY_COLUMNS)]) > 0
    usual = np.flatnonzero(leading.mean(axis=0) > 0.5)
    if not len(usual):
        return ~any_in_rows(leading) & leading.any()
    lacking: Flags = ~any_in_rows(leading[:, usual[-1] :])
    if usual[-1]:  # or whose first label is merged over it
        lacking |= body.ids[:, usual[-1]] == body.ids[:, usual[-1] - 1]
    return lacking


def closed_groups(body: AllRows, labels: Labels, named: Mapping[int, str]) -> dict[int, int]:
    """For each row such as "Total Fruit", the last row before it that is labelled "Fruit"."""
    subjects = {line: _bare(subject_of(_bare(text))) for line, text in named.items()}
    wanted = set(subjects.values()) - {""}
    if not wanted:
        return {}
    cells = np.column_stack([labels.cells, body.ids[:, : max((0, *labels.columns)) + 1]])
    # Only the first of a run of equal labels opens a group.
    texts = body.sheet.text_id[cells] * (body.sheet.kinds(cells) == Kind.TEXT)
    lines, columns = np.nonzero((texts > 0) & (np.diff(texts, axis=0, prepend=0) != 0))
    events = zip(lines.tolist(), body.sheet.shown(cells[lines, columns]), strict=True)
    opened: dict[str, int] = {}
    closed = {}
    for line, text in events:
        if line in subjects and text == named[line]:
            if opened.get(subjects[line], line) < line:
                closed[line] = opened[subjects[line]]
        elif _bare(text) in wanted:
            opened[_bare(text)] = line
    return closed


def _bare(label: str) -> str:
    """Without the dashes or the number in front, which a total may not repeat."""
    return (_IN_FRONT.sub("", label) or label).casefold().rstrip(": ")


def families(parents: Lines, counts: Flags) -> list[Equation]:
    """Each row that has figures, over the rows with figures that lie right under it."""
    above = parents.copy()
    while (bare := (above >= 0) & ~counts[above]).any():
        above[bare] = parents[above[bare]]
    children = np.flatnonzero((above >= 0) & counts)
    children = children[np.argsort(above[children], kind="stable")]
    heads, starts = np.unique(above[children], return_index=True)
    groups = np.split(children, starts[1:])
    return [
        Equation(int(head), tuple(own.tolist())) for head, own in zip(heads, groups, strict=False)
    ]


def parent_bits(figures: Figures, proposed: list[Equation]) -> Numbers:
    """Where parents are sums as a rule, one that has a part withheld or a slip in it is one too."""
    checks = check(figures, proposed)
    stated = figures.values[[one.total for one in proposed]]
    missing = checks.misses.sum(axis=1)
    fits = (checks.bits > 0).sum(axis=1) > (checks.misses & ~checks.among).sum(axis=1)
    excused = (missing == 0) & np.array(
        [figures.withheld[list(one.plus)].any() for one in proposed]
    )
    near = ~(checks.misses & ~(np.abs(checks.sums - stated) <= _NEAR * np.abs(stated))).any(axis=1)
    near &= (checks.terms.max(axis=1) > 1) | (missing == 0)
    if 3 * (fits | excused).sum() < len(fits):
        return np.full(len(fits), -STRESSED)
    return np.where(excused | (near & (2 * fits.sum() >= len(fits))), SURE, LIKELY)
