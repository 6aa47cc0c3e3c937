"""Sections: a label that heads the rows below it moves into a column in front of them."""

from dataclasses import replace

import numpy as np

from ...model.corrections import Corrections
from ...model.draft import Column, Draft, Outcome
from ...model.fate import Fate
from ...model.phrases import counted
from ...outline.headings import section_labels
from ...settings import Settings
from .detect import detect_sections
from .nesting import depths, first_cells
from .numbered import with_numbers_joined


def lift_sections(draft: Draft, settings: Settings, corrections: Corrections) -> Outcome:
    if not draft.ids.size:
        return Outcome(draft)
    is_section, why, doubts = detect_sections(draft, corrections)
    if not is_section.any():
        return Outcome(draft, why=("No row is only a label for the rows below it.",), doubts=doubts)
    count = counted(is_section.sum(), "section row")
    if settings.sections == "keep":
        return Outcome(draft, why=(*why, f"As you asked, the data keeps its {count}."))
    result = draft = with_numbers_joined(draft, is_section)
    if settings.sections == "column":
        labels = section_labels(draft, is_section, first_cells(draft), depths(draft, is_section))
        names = [f"Section {n + 1}" if n else "Section" for n in range(labels.shape[1])]
        added = tuple(Column(path=(name,), fate=Fate.SECTION) for name in names)
        result = replace(draft, ids=np.hstack([labels, draft.ids]), columns=added + draft.columns)
    did = f"turned {count} into a column" if settings.sections == "column" else f"left out {count}"
    return Outcome(result.without_rows(is_section, Fate.SECTION), did, why, doubts)
