"""The steps in order. Every intermediate is kept, and the app only draws those."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np

from .actions.action import Action, Effect, apply
from .model.corrections import Corrections, Decision
from .model.draft import Draft, Outcome, with_identities
from .model.lineage import Hashes, cell_hashes, row_keys
from .model.sheet import Sheet
from .outline.detect import with_outline
from .settings import DEFAULT_SETTINGS, Settings
from .steps.aside import set_aside
from .steps.clean import clean_text, cleaned
from .steps.find import Find
from .steps.header import find_header
from .steps.sections import lift_sections
from .steps.stack import stack_blocks
from .steps.types import convert_types
from .steps.unmerge import unmerge


@dataclass(frozen=True)
class Step:
    key: str  # settings name their step by this
    title: str
    about: str
    run: Callable[[Draft, Settings, Corrections], Outcome]
    switch: str = ""  # the setting that turns it on; the step itself obeys it


@dataclass(frozen=True)
class Stage:
    """A step as it went for one table."""

    key: str
    title: str
    about: str
    before: Draft
    outcome: Outcome
    switch: str = ""
    on: bool = True
    action: Action | None = None  # where the step is a person's

    @property
    def after(self) -> Draft:
        return self.outcome.draft


STEPS = (
    Step("unmerge", "Unmerge cells", "Repeats a merged value in each place it covers.",
         unmerge, "unmerge"),
    Step("clean", "Tidy the text", "Tidies spaces and drops citation marks.",
         clean_text, "clean_text"),
    Step("aside", "Titles and notes", "Takes titles, notes and empty rows out of the table.",
         set_aside, "set_aside"),
    Step("header", "Column names", "Finds the header rows and names each column.",
         find_header, "find_header"),
    Step("sections", "Section headings",
         "Moves a heading that stands between the rows into a column.", lift_sections),
    Step("stack", "Side-by-side lists", "Puts a list that is printed in halves back into one.",
         stack_blocks, "stack"),
)  # fmt: skip
TYPES = Step("types", "Numbers and dates", "Reads numbers and dates where safe.",
             convert_types, "convert_types")  # fmt: skip


def run_step(step: Step, draft: Draft, settings: Settings, corrections: Corrections) -> Stage:
    outcome = step.run(draft, settings, corrections)
    on = not step.switch or bool(getattr(settings, step.switch))
    return Stage(step.key, step.title, step.about, draft, outcome, step.switch, on)


def make_out(table: Find, settings: Settings, corrections: Corrections) -> tuple[Stage, ...]:
    """Take a table from where it was found to where a person's actions begin."""
    found = table.outcome
    # Finding works on the whole sheet, before there is a draft: as a step it hands its find on.
    find = Step(
        "find", "Find the table", "Finds where each table lies.", lambda *_: found, "find_tables"
    )
    stages = [run_step(find, found.draft, settings, corrections)]
    for step in STEPS:
        stages.append(run_step(step, stages[-1].after, settings, corrections))
    last = stages.pop()
    keys = cache(partial(_source_keys, table, last.after))
    keyed = replace(last.after, row_keys=keys)
    ready = _ready_for_actions(keyed, found.draft.sheet, settings, corrections)
    return (*stages, replace(last, outcome=replace(last.outcome, draft=ready)))


def _ready_for_actions(
    draft: Draft, uncleaned: Sheet, settings: Settings, corrections: Corrections
) -> Draft:
    columns = with_identities(draft.columns)
    if corrections:
        columns = tuple(
            replace(one, said_total=bool(one.correction(Decision.TOTAL_COLUMN, corrections)))
            for one in columns
        )
    draft = replace(draft, columns=columns, settings=settings, uncleaned=uncleaned)
    return with_outline(draft, settings, corrections)


def _source_keys(table: Find, draft: Draft) -> Hashes:
    """The same however text is tidied, and whether or not hidden columns and text are kept."""
    has_same_cells = table.source.unhidden and table.source.row is table.source.unhidden.row
    source = table.source if has_same_cells else table.draft.sheet
    places = np.array([min(one.sources, default=-1) for one in draft.columns], np.int32)
    on_show = ~np.isin(places, list(source.hidden_columns))
    on_show |= not on_show[places >= 0].any()
    ids, places = draft.ids[:, on_show], places[on_show]
    is_written = ids >= len(source.kind)
    cells, is_word = cell_hashes(
        cleaned(source, DEFAULT_SETTINGS)[0], np.where(is_written, -1, ids)
    )
    cells[is_written], is_word[is_written] = cell_hashes(draft.sheet, ids[is_written])
    first = places.min(initial=draft.box.right, where=places >= 0)
    return row_keys(cells, is_word, (places - first + 1).clip(0))


def act(
    draft: Draft, actions: Sequence[Action], corrections: Corrections, known: Sequence[Stage] = ()
) -> tuple[Stage, ...]:
    """A stage for each action. Those `known` from an earlier list are kept as far as they hold."""
    stages: list[Stage] = []
    is_frozen = bool(draft.parts)  # the outline; a combined table has those of its parts
    for at, action in enumerate(actions):
        if at < len(known) and known[at].before is draft and known[at].action == action:
            stage = known[at]
        else:
            outcome = apply(action, draft)
            if outcome.did and action.effect is Effect.EDITS and not is_frozen:
                edited = with_outline(outcome.draft, draft.settings, corrections)
                outcome = replace(outcome, draft=edited)
            stage = Stage(action.name, action.title, action.about, draft, outcome, action=action)
        is_frozen |= bool(stage.outcome.did) and action.effect is Effect.RESHAPES
        stages.append(stage)
        draft = stage.after
    return tuple(stages)
