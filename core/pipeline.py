"""The steps in order. Every intermediate is kept, and the app only draws those."""

from collections.abc import Callable
from dataclasses import dataclass

from .model.corrections import Corrections
from .model.draft import Draft, Outcome
from .settings import Settings
from .steps.aside import set_aside
from .steps.clean import clean_text
from .steps.columns import arrange_columns
from .steps.field_columns import add_field_columns
from .steps.header import find_header
from .steps.repairs import make_repairs
from .steps.reshape.fill_down import fill_down
from .steps.reshape.levels import indents_to_levels
from .steps.reshape.totals import leave_out_totals
from .steps.reshape.transpose import transpose
from .steps.reshape.unpivot import unpivot
from .steps.sections import lift_sections
from .steps.split_values import split_values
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
    reshapes: bool = False  # off until asked for


@dataclass(frozen=True)
class Stage:
    """A step as it went for one table."""

    step: Step
    before: Draft
    outcome: Outcome
    on: bool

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
    Step("repairs", "Your repairs", "Changes values, joins rows and splits columns as you ask.",
         make_repairs),
    Step("columns", "Rename and leave out", "Leaves out and renames columns as you ask.",
         arrange_columns),
    Step("fill_down", "Fill down", "Gives a blank the value above it.",
         fill_down, "fill_down", reshapes=True),
    Step("levels", "Indents to columns", "Gives each level of indented labels a column.",
         indents_to_levels, "indent_levels", reshapes=True),
    Step("totals", "Leave out totals", "Takes out what only adds up other figures.",
         leave_out_totals, "leave_out_totals", reshapes=True),
    Step("transpose", "Swap rows and columns", "Turns the table on its side.",
         transpose, "transpose", reshapes=True),
    Step("unpivot", "Unpivot", "Makes a long table, with one value in each row.",
         unpivot, "unpivot", reshapes=True),
    Step("field_columns", "Fields as columns", "Puts values from around the table in every row.",
         add_field_columns, reshapes=True),
    Step("split_values", "Numbers out of text", "Puts units and marks beside their numbers.",
         split_values, "split_values", reshapes=True),
    Step("types", "Numbers and dates", "Reads numbers and dates where safe.",
         convert_types, "convert_types"),
)  # fmt: skip


def run_steps(found: Outcome, settings: Settings, corrections: Corrections) -> tuple[Stage, ...]:
    """Take a table from where it was found to the result."""
    # Finding works on the whole sheet, before there is a draft: as a step it hands its find on.
    find = Step(
        "find", "Find the table", "Finds where each table lies.", lambda *_: found, "find_tables"
    )
    stages = []
    draft = found.draft
    for step in (find, *STEPS):
        outcome = step.run(draft, settings, corrections)
        on = not step.switch or bool(getattr(settings, step.switch))
        stages.append(Stage(step, draft, outcome, on))
        draft = outcome.draft
    return tuple(stages)
