"""A table's steps as a person goes through them: what was made out, then their own actions."""

from enum import Enum, auto
from typing import NamedTuple

from ..combine import Combined
from ..model.phrases import counted
from ..pipeline import Stage
from ..result import Result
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
    WAITING = auto()  # a person's own step, which changes nothing as it is set
    IDLE = auto()  # it found nothing to do


class StepEntry(NamedTuple):
    key: str
    title: str
    about: str
    state: StepState
    stage: Stage
    said: str = ""  # what it did
    owner: Result | None = None  # of an action: the table whose list it is on,
    at: int = 0  # and its place there


class StepList(NamedTuple):
    done: list[StepEntry]  # in the order in which they ran
    idle: list[StepEntry]

    def entry(self, key: str) -> StepEntry | None:
        return next((one for group in self for one in group if one.key == key), None)

    def around(self, key: str) -> tuple[str, str]:
        """The steps before and after this one, of those that were done. The result ends both."""
        keys = [RESULT, *(one.key for one in self.done)]
        at = keys.index(key) if key in keys else None
        return (RESULT, RESULT) if at is None else (keys[at - 1], keys[(at + 1) % len(keys)])


def step_list(table: Table, combined: Combined | None = None) -> StepList:
    """In a combined table, those of this one of its tables come first."""
    entries = [_entry(table, stage) for stage in table.made_out]
    # A workbook or a PDF has no encoding or separator to choose.
    if not (table.original.stores_types or table.original.page_parts):
        entries.insert(
            0, StepEntry(READ, READ_TITLE, READ_ABOUT, StepState.DONE, table.made_out[0])
        )
    own = table.untyped_stages[len(table.made_out) :]
    entries += [_action_entry(stage, table, at) for at, stage in enumerate(own)]
    if combined:
        part = combined.tables[combined.part_of(table) or 0]
        count, (joining, *later) = len(combined.stack.in_each), combined.untyped_stages
        stages = [*part.untyped_stages[len(part.untyped_stages) - count :], *later]
        shared = [_action_entry(stage, combined, at) for at, stage in enumerate(stages)]
        entries += [*shared[:count], _entry(table, joining), *shared[count:]]
    entries.append(_entry(table, (combined or table).stages[-1]))
    idle = [one for one in entries if one.state is StepState.IDLE]
    return StepList([one for one in entries if one.state is not StepState.IDLE], idle)


def summary_of(result: Result) -> str:
    """A person's own steps are only counted, since the list beside the grids has them."""
    own = [stage.outcome.did for stage in result.stages if not stage.action and stage.key != "find"]
    if count := sum(not result.why_idle(at) for at in range(len(result.actions))):
        own.append("then " * any(own) + f"applied {counted(count, 'step')} of yours")
    said = ", ".join(filter(None, own))
    return f"{said[0].upper()}{said[1:]}." if said else result.summary


def action_key(owner: Result, at: int) -> str:
    return f"{'own' if isinstance(owner, Table) else 'combined'}-action-{at}"


def _entry(table: Table, stage: Stage) -> StepEntry:
    own = (name for name, spec in SPECS.items() if spec.step == stage.key)
    if stage.outcome.doubts:
        state = StepState.UNSURE
    elif not stage.on:
        state = StepState.OFF
    elif stage.outcome.did or any(getattr(table.settings, name) != DEFAULTS[name] for name in own):
        state = StepState.DONE  # a step must not fold away under the hand that moves its slider
    else:
        state = StepState.IDLE
    return StepEntry(stage.key, stage.title, stage.about, state, stage, _said(stage, state))


def _action_entry(stage: Stage, owner: Result, at: int) -> StepEntry:
    state = StepState.UNSURE if stage.outcome.doubts else StepState.DONE
    if state is StepState.DONE and not stage.outcome.did:
        state = StepState.WAITING
    said = _said(stage, state) if stage.outcome.did else "Changes nothing as it is set"
    return StepEntry(action_key(owner, at), stage.title, stage.about, state, stage, said, owner, at)


def _said(stage: Stage, state: StepState) -> str:
    said = stage.outcome.did or ("nothing to do" if state is StepState.DONE else "")
    return said[:1].upper() + said[1:]
