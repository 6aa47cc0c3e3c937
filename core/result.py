"""What one table and a combination of many have in common: actions, suggestions and values."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import pyarrow as pa

from .actions.action import Action
from .actions.suggest import TriedAnswer, suggestions_for
from .model.doubt import Answer, Doubt
from .model.draft import Draft, Typed
from .model.frames import as_frame, as_html, as_table
from .model.lazy import lazy
from .model.sheet import Value
from .outline.verdict import NO_TOTALS, SumCheck, is_checkable, verdict_of
from .pipeline import Stage

if TYPE_CHECKING:
    import pandas as pd


class Result(ABC):
    """It is never changed in place: each action makes a new one."""

    @property
    @abstractmethod
    def actions(self) -> tuple[Action, ...]: ...

    @abstractmethod
    def with_actions(self, actions: Sequence[Action]) -> Self:
        """With this list in place of its own."""

    @property
    @abstractmethod
    def untyped_stages(self) -> tuple[Stage, ...]:
        """All but the last, which reads numbers and dates."""

    @abstractmethod
    def _read_types(self) -> Stage: ...

    @property
    @abstractmethod
    def doubts(self) -> list[Doubt]:
        """The close calls; empty when we are sure."""

    @property
    @abstractmethod
    def hidden(self) -> list[str]:
        """What was left out since the file hides it. It names hidden things: write it nowhere."""

    @lazy
    def stages(self) -> tuple[Stage, ...]:
        return (*self.untyped_stages, self._read_types())

    @property
    def untyped(self) -> Draft:
        """The table that the next action would work on."""
        return self.untyped_stages[-1].after

    @property
    def result(self) -> Draft:
        return self.stages[-1].after

    @property
    def header_paths(self) -> list[list[str]]:
        """Each column's header levels, top first."""
        return [list(column.path) for column in self.untyped.columns]

    @property
    def names(self) -> list[str]:
        """A unique name for each column."""
        return list(self.result.names)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.untyped.rows), len(self.untyped.columns)

    @property
    def typed(self) -> tuple[Typed, ...]:
        return self.result.typed or ()

    def apply(self, *actions: Action, at: int | None = None) -> Self:
        """With these actions after its own, or at a place among them.

        One that doesn't fit only adds a doubt.
        """
        table = self
        for place, action in enumerate(actions, len(self.actions) if at is None else at):
            had = table.actions
            before = table.untyped_stages[place - len(had) - 1].after
            table = table.with_actions((*had[:place], action.pinned(before), *had[place:]))
        return table

    def why_idle(self, first: int, count: int = 1) -> str:
        """Why so many actions from this place on changed nothing; "" if one of them did."""
        outcomes = [one.outcome for at in range(count) for one in self._stages_of(first + at)]
        if any(outcome.did for outcome in outcomes):
            return ""
        said = (str(one) for outcome in outcomes for one in (*outcome.doubts, *outcome.why))
        return next(said, "That changes nothing.")

    def _stages_of(self, action: int) -> Sequence[Stage]:
        return [self.untyped_stages[action - len(self.actions)]]

    def taking(self, answer: Answer) -> Self:
        """As far as the answer is about actions."""
        if answer.instead_of is None:
            return self.apply(*answer.actions)
        own = (answer.actions if one == answer.instead_of else (one,) for one in self.actions)
        return self.with_actions([action for some in own for action in some])

    def preview_of(self, answer: Answer) -> Draft | None:
        """What it makes of a sample, where that spares working out the whole table."""
        return answer.preview if isinstance(answer, TriedAnswer) else None

    @lazy
    def suggestions(self) -> list["Suggestion"]:
        """Up to three, the best first."""
        return [Suggestion(answer, self) for answer in self._suggested()]

    def _suggested(self) -> list[Answer]:
        return [*suggestions_for(self.untyped)]

    @lazy
    def check(self) -> SumCheck:
        """The table's own cells, summed and set against the source's totals."""
        return verdict_of(self.result) if is_checkable(self.untyped) else NO_TOTALS

    @property
    def adds_up(self) -> bool | None:
        """Whether its values give the source's totals; None where that can't be told."""
        return self.check.adds_up

    def rows(self) -> list[list[Value]]:
        """Values before the Types step: text from HTML and CSV, stored values from workbooks."""
        height, width = self.shape
        values = self.untyped.sheet.values(self.untyped.ids.ravel())
        return [values[row * width : (row + 1) * width] for row in range(height)]

    def to_arrow(self) -> pa.Table:
        return as_table(self.typed, self.names)

    def to_pandas(self, multiindex: bool = False) -> "pd.DataFrame":
        """Typed, with unique column names or, with `multiindex`, a level for each header row."""
        return as_frame(self.to_arrow(), self.result.columns if multiindex else None)

    @property
    def summary(self) -> str:
        done = ", ".join(filter(None, (stage.outcome.did for stage in self.stages[1:])))
        return f"{done[0].upper()}{done[1:]}." if done else "Nothing needed changing."

    def _repr_html_(self) -> str:
        """The first rows, under the summary and the doubts."""
        hidden = [f"Left out, as the file hides it: {', '.join(self.hidden)}."] * bool(self.hidden)
        checks = (f"Check: {doubt}" for doubt in self.doubts)
        return as_html(self.to_arrow(), [self.summary, *hidden, *checks])


@dataclass(frozen=True, eq=False)
class Suggestion:
    answer: Answer
    of: Result

    @property
    def label(self) -> str:
        return self.answer.label

    @lazy
    def table(self) -> Any:
        """A Table or a Combined, as the one that it was made for."""
        return self.of.taking(self.answer)

    @lazy
    def preview(self) -> Draft:
        return self.of.preview_of(self.answer) or self.table.untyped

    def __repr__(self) -> str:
        return f"<Suggestion: {self.label}>"
