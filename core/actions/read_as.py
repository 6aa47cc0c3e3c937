"""Say what a column holds. The last step, Numbers and dates, then reads it so."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..model.draft import Column, Draft
from ..model.phrases import listed, quoted
from ..model.sheet import Kind
from ..values.choices import CHOICES, MENU
from ..values.columns import candidates_for
from ..values.measures import measures_in
from .action import Action, Effect, MenuLine, Plan, argument
from .finding import DoesNotFit, columns_at


@dataclass(frozen=True)
class ReadAs(Action):
    name, title, about = "read as", "Read as", "Reads a column as text, numbers, dates or times."
    effect = Effect.EDITS

    columns: tuple[str, ...] = argument("Columns")
    type: str = argument("Read as", choices=tuple(CHOICES))

    def plan(self, draft: Draft) -> Plan:
        chosen = columns_at(draft, self.columns)
        names = listed([quoted(draft.names[at]) for at in chosen])
        if not any(self._reads(draft, at) for at in chosen):
            raise DoesNotFit(f"nothing in {names} can be read as a {self.type}")
        columns = tuple(
            replace(one, read_as=self.type) if at in chosen else one
            for at, one in enumerate(draft.columns)
        )
        return Plan(draft.ids, columns, f"read {names} as {self.type}")

    def _reads(self, draft: Draft, at: int) -> bool:
        choice = CHOICES[self.type]
        column = candidates_for(draft.sheet, draft.ids[:, at], "", draft.settings, choice)
        if choice.kind == Kind.TEXT or choice.kind in column.cells.kinds or not column.cells.kinds:
            return True
        # Numbers out of text may yet find the 828 in "828 m".
        measured = choice.kind == Kind.NUMBER and measures_in(
            draft.sheet, draft.ids[:, at], "", False
        )
        return any(one.fitting for one in column.readings) or bool(
            measured and draft.settings.split_values
        )

    @classmethod
    def menu(cls, draft: Draft, row: int | None, column: int | None) -> Iterator[MenuLine]:
        if row is None and column is not None:
            yield MenuLine("Read as", cls((draft.names[column],), "text"), "type", tuple(MENU))


def common_type(columns: Sequence[Column]) -> str:
    """For one column made of these. A word on how numbers are written holds for all of them."""
    said = {column.read_as for column in columns}
    if len(said) > 1:
        said -= {"", "text"}
    return said.pop() if len(said) == 1 else ""
