"""Other readings of a table: what we offer where our best guess is not what a person sees."""

from dataclasses import replace

from .layout.explain.alternatives import Alternative
from .model.corrections import Corrections, Scope, row_decisions
from .model.doubt import Answer
from .model.draft import Draft
from .pipeline import STEPS
from .settings import Settings
from .steps.find import Find, find_tables
from .steps.sections.detect import section_alternatives

MOST_READINGS = 3
_MOST_TWINS = 60
_ABOUT_LAYOUT = (Scope.TABLES, Scope.HEADER, Scope.ROW)


def other_answers(find: Find, settings: Settings, corrections: Corrections) -> list[Answer]:
    """The likeliest first, each with a result of its own. `corrections` are all of the file's."""

    def drafts(more: Corrections) -> list[Draft]:
        return [
            one.draft
            for one in find_tables(find.sheets, settings, corrections + more)
            if one.is_data
        ]

    finds = find_tables(find.sheets, settings, corrections)
    twins = [one for one in finds if one.is_data and _are_twins(one.draft, find.draft)]
    theirs = [
        {one.change: one.answer for one in _alternatives(twin, settings, corrections)}
        for twin in twins[:_MOST_TWINS]
    ]
    answers, seen = [], [_outcome(drafts(()), corrections)]
    for _, answer, change in _alternatives(find, settings, corrections):
        if same := [own[change] for own in theirs if change and change in own]:
            answer = replace(
                answer,
                label=f"{answer.label}, and the same in the tables like it",
                corrections=sum((one.corrections for one in same), answer.corrections),
            )
        found = drafts(answer.corrections)
        outcome = _outcome(found, corrections + answer.corrections)
        if outcome not in seen and any(lies_in(one, find.draft) for one in found):
            answers.append(answer)
            seen.append(outcome)
        if len(answers) == MOST_READINGS:
            break
    return answers


def lies_in(one: Draft, other: Draft) -> bool:
    """Whether a table takes the place of another, or of a part of it."""
    return one.sheet_index == other.sheet_index and one.box.overlaps(other.region)


def _alternatives(find: Find, settings: Settings, corrections: Corrections) -> list[Alternative]:
    """What a doubt offers comes first."""
    found, own = find.alternatives(settings, corrections), _within(find.draft, corrections)
    draft, doubts = find.draft, find.outcome.doubts
    for step in STEPS:
        outcome = step.run(draft, settings, own)
        doubts += outcome.doubts
        if step.key == "sections":
            found += section_alternatives(draft, own)
            break
        draft = outcome.draft
    changes = {one.answer.corrections: one.change for one in found}
    offered = [
        Alternative(0, answer, changes.get(answer.corrections))
        for doubt in doubts
        for answer in doubt.answers
        if {one.decision.scope in _ABOUT_LAYOUT for one in answer.corrections} == {True}
    ]
    return sorted(offered + found, key=lambda one: one.behind)


def _within(draft: Draft, corrections: Corrections) -> Corrections:
    on_sheet = (one for one in corrections if one.sheet == draft.sheet_index)
    return tuple(one for one in on_sheet if draft.region.holds(one.row, one.column))


def _are_twins(one: Draft, other: Draft) -> bool:
    """Two tables of one template, as a workbook has for each month, are misread alike."""
    if (one.sheet_index, one.box) == (other.sheet_index, other.box) or one.box[1::2] != other.box[
        1::2
    ]:
        return False
    return _last_header_row(one) == _last_header_row(other) != []


def _last_header_row(draft: Draft) -> list[str]:
    ids = draft.ids[draft.rows == max(draft.layout.header_rows, default=-1)].ravel()
    return [text for text in draft.sheet.shown(ids) if text]


def _outcome(drafts: list[Draft], corrections: Corrections) -> list[object]:
    """Enough of the tables to tell whether two readings differ."""

    def of(draft: Draft) -> object:
        box, decided = draft.box, row_decisions(_within(draft, corrections))
        inside = {row: its for row, its in decided.items() if box.top < row < box.bottom}
        return draft.sheet_index, box, draft.layout.header_rows, inside

    return [*map(of, drafts)]
