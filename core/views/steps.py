"""A table's steps as a person goes through them: what each did, and which did nothing."""

from enum import Enum, auto
from typing import NamedTuple

from ..pipeline import Stage
from ..settings import DEFAULTS, SPECS
from ..table import Table

RESULT = "result"
READ = "read"  # no step of the pipeline, but it has settings as they do
READ_TITLE = "Read the file"
READ_ABOUT = "If letters look garbled, or columns run together, choose the encoding or separator."


class StepState(Enum):
    DONE = auto()
    UNSURE = auto()
    OFF = auto()  # a person switched it off
    IDLE = auto()  # it found nothing to do
    OPTIONAL = auto()  # off until asked for


class StepEntry(NamedTuple):
    key: str
    title: str
    about: str
    state: StepState
    said: str = ""  # what it did, or could do


class StepList(NamedTuple):
    done: list[StepEntry]  # in the order in which they ran
    optional: list[StepEntry]
    idle: list[StepEntry]

    def entry(self, key: str) -> StepEntry | None:
        return next((one for group in self for one in group if one.key == key), None)

    def around(self, key: str) -> tuple[str, str]:
        """The steps before and after this one, of those that were done. The result ends both."""
        keys = [RESULT, *(one.key for one in self.done)]
        at = keys.index(key) if key in keys else None
        return (RESULT, RESULT) if at is None else (keys[at - 1], keys[(at + 1) % len(keys)])


def step_list(table: Table) -> StepList:
    entries = [_entry(table, stage) for stage in table.stages]
    # A workbook or a PDF has no encoding or separator to choose.
    if not (table.original.stores_types or table.original.page_parts):
        entries.insert(0, StepEntry(READ, READ_TITLE, READ_ABOUT, StepState.DONE))
    quiet = (StepState.OPTIONAL, StepState.IDLE)
    return StepList(
        [one for one in entries if one.state not in quiet],
        *([one for one in entries if one.state is state] for state in quiet),
    )


def stage_of(table: Table, key: str) -> Stage | None:
    return next((stage for stage in table.stages if stage.step.key == key), None)


def choices_of(table: Table, setting: str) -> list[str] | None:
    """What a setting that lists columns or fields can name; None for any other setting."""
    stage = stage_of(table, SPECS[setting].step)
    if setting == "field_columns":
        return list(table.fields)
    return stage.before.names if stage and stage.step.reshapes else None


def _entry(table: Table, stage: Stage) -> StepEntry:
    step, outcome = stage.step, stage.outcome
    own = (name for name, spec in SPECS.items() if spec.step == step.key)
    if outcome.doubts:
        state = StepState.UNSURE
    elif not stage.on and not step.reshapes:
        state = StepState.OFF
    elif outcome.did or any(getattr(table.settings, name) != DEFAULTS[name] for name in own):
        state = StepState.DONE  # a step must not fold away under the hand that moves its slider
    else:
        state = StepState.OPTIONAL if step.reshapes else StepState.IDLE
    said = outcome.did or outcome.offer or ("nothing to do" if state is StepState.DONE else "")
    return StepEntry(step.key, step.title, step.about, state, said[:1].upper() + said[1:])
