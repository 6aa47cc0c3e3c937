"""Give a column another name."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..model.draft import Draft
from ..model.phrases import quoted
from .action import Action, Effect, MenuLine, Plan, argument, unchanged
from .finding import column_at


@dataclass(frozen=True)
class Rename(Action):
    name, title, about = "rename", "Rename", "Gives a column another name."
    effect = Effect.KEEPS

    column: str = argument("Column")
    to: str = argument("New name")

    def plan(self, draft: Draft) -> Plan:
        at, new = column_at(draft, self.column), self.to.strip()
        if not new or new in (draft.columns[at].name, draft.names[at]):
            return unchanged(draft, f"The column is called {quoted(draft.names[at])} already.")
        columns = (
            *draft.columns[:at],
            replace(draft.columns[at], name=new),
            *draft.columns[at + 1 :],
        )
        return Plan(draft.ids, columns, f"renamed {quoted(draft.names[at])} to {quoted(new)}")

    @classmethod
    def menu(cls, draft: Draft, row: int | None, column: int | None) -> Iterator[MenuLine]:
        if row is None and column is not None:
            yield MenuLine("Rename", cls(draft.names[column], draft.names[column]), "to")
