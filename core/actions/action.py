"""What every action is, and the one function that carries any of them out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import MISSING, dataclass, field, fields, replace
from enum import Enum, auto
from functools import cache, partial
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from ..limits import MAX_SLOTS
from ..model.doubt import Answer, Doubt
from ..model.draft import Column, Draft, Outcome, with_identities
from ..model.fate import Fate
from ..model.lineage import Hashes, derived_keys
from ..model.phrases import quoted
from ..model.places import Box
from ..model.sheet import Ints, Sheet
from .finding import DoesNotFit, RowKey, identity_of, key_of_row


class Effect(Enum):
    """What an action means for the outline, which says what adds up what."""

    EDITS = auto()  # cells say something else: it is worked out anew, unless it is frozen
    KEEPS = auto()  # it holds as it is
    RESHAPES = auto()  # the table is no longer laid out as its source, so it is frozen


class Plan(NamedTuple):
    """The table after an action."""

    ids: Ints
    columns: tuple[Column, ...]
    did: str = ""  # "split 2 columns"; "" when there is nothing to do, and `why` says why not
    why: tuple[str, ...] = ()
    sheet: Sheet | None = None  # with the cells that the action wrote
    parents: Ints | None = None  # the row that each row came from, or -1; None: the same rows
    joined_to: Ints | None = None  # where several rows became one: for each old row, its new one
    tags: Hashes | None = None  # where one row became several: what tells them apart
    fate: Fate | None = None  # of the cells that are gone; with None, none may go
    joined: tuple[Ints, Ints] | None = None  # new cells, and a further old cell that each holds
    doubts: tuple[Doubt, ...] = ()
    other_fate: tuple[Fate, Ints] | None = None  # of these cells if they are gone; it beats `fate`


class MenuLine(NamedTuple):
    """What a click offers. `asks` names the argument that the person still has to give."""

    label: str
    action: "Action"
    asks: str = ""
    choices: tuple[str, ...] = ()  # the answers to pick from
    is_likely: bool = True  # if not, it stands behind the menu's last line


def argument(
    label: str, default: Any = MISSING, choices: Sequence[str] = (), empty: str = ""
) -> Any:
    """A field that a person can change in the step's controls. `empty` is what no value means."""
    about = {"label": label, "choices": tuple(choices), "empty": empty}
    return field(default=default, metadata=about)


@dataclass(frozen=True)
class Action:
    """Something that a person does to a table. Its fields are its arguments and its recipe form.

    A field whose name ends in `column` or `columns` names columns, and one called `row` or `rows`
    holds positions, which `pinned` turns into keys.
    """

    name: ClassVar[str]  # in recipes and on the command line: never change one
    title: ClassVar[str]
    about: ClassVar[str]
    effect: ClassVar[Effect] = Effect.RESHAPES

    def plan(self, draft: Draft) -> Plan:
        """Raises DoesNotFit."""
        raise NotImplementedError

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Self]:
        """The arguments that fit this table."""
        return iter(())

    def offer(self, draft: Draft) -> str:
        """The label of a suggestion to do it."""
        return self.title

    @classmethod
    def menu(cls, draft: Draft, row: int | None, column: int | None) -> Iterator[MenuLine]:
        """For a click on a cell; on a column's name there is no row, and on a row's no column."""
        return iter(())

    @classmethod
    def default_for(cls, draft: Draft) -> Self | None:
        """With the arguments to start from where no cell was clicked; None if it needs one."""
        return None if any(one.default is MISSING for one in fields(cls)) else cls()

    def controls(self) -> list[str]:
        """The arguments that a person can change, in the order in which they are asked for."""
        return [one.name for one in fields(self) if "label" in one.metadata]

    def options(self, draft: Draft, name: str) -> Sequence[str]:
        """What a person can pick from for a list that names no columns."""
        return ()

    @property
    def per_table(self) -> bool:
        """Whether it reads each table's own layout, and so best runs before tables are combined."""
        return False

    def pinned(self, draft: Draft) -> Self:
        """With the names and positions that a person sees turned into what outlasts other steps."""
        return self.with_rows(partial(key_of_row, draft)).with_columns(partial(identity_of, draft))

    def with_rows(self, change: Callable[[Any], RowKey]) -> Self:
        return self._mapped(("row", "rows"), change)

    def with_columns(self, rename: Callable[[str], str]) -> Self:
        return self._mapped(("column", "columns"), rename)

    def _mapped(self, endings: tuple[str, str], change: Callable[[Any], str | RowKey]) -> Self:
        changed: dict[str, Any] = {}
        for one in fields(self):
            if one.name.rpartition("_")[2] in endings and (own := getattr(self, one.name)) != "":
                changed[one.name] = tuple(map(change, own)) if type(own) is tuple else change(own)
        return replace(self, **changed)

    def __post_init__(self) -> None:
        for one in fields(self):
            value, choices = getattr(self, one.name), one.metadata.get("choices")
            if getattr(one.type, "__origin__", None) is tuple and type(value) is not tuple:
                is_one = isinstance(value, str | int | RowKey)
                object.__setattr__(self, one.name, (value,) if is_one else tuple(value))
            elif choices and value not in choices:
                raise ValueError(f"{one.name} takes one of {', '.join(choices)}, not {value!r}.")


def unchanged(draft: Draft, *why: str) -> Plan:
    return Plan(draft.ids, draft.columns, why=why)


def check_size(rows: int, columns: int) -> None:
    """For a plan to call before it spends the memory."""
    if rows * columns > MAX_SLOTS:
        raise DoesNotFit(f"the table would have over {MAX_SLOTS:,} cells")


def apply(action: Action, draft: Draft) -> Outcome:
    """An action that doesn't fit changes nothing, and its doubt says why."""
    try:
        plan = action.plan(draft)
        check_size(*plan.ids.shape)
        if not plan.columns and draft.columns:
            raise DoesNotFit("a table needs at least one column")
    except DoesNotFit as misfit:
        return Outcome(draft, doubts=(_not_done(action, misfit, draft),))
    return Outcome(
        _carried_out(plan, draft) if plan.did else draft, plan.did, plan.why, plan.doubts
    )


def _not_done(action: Action, misfit: DoesNotFit, draft: Draft) -> Doubt:
    answers = []
    if misfit.row is not None:
        alike = key_of_row(draft, misfit.row)
        other = action.with_rows(lambda row: alike if row == misfit.instead_of else row)
        answers.append(Answer("It is that row", actions=(other,), instead_of=action))
    answers.append(Answer("Remove this step", instead_of=action))
    row = -1 if misfit.row is None or draft.parts else int(draft.rows[misfit.row])
    place: Box | None = draft.row_place(row) if row >= 0 else None
    return Doubt(f"{quoted(action.title)} was not done: {misfit}.", place, tuple(answers))


def _carried_out(plan: Plan, draft: Draft) -> Draft:
    result = replace(
        _with_fates(plan, draft),
        sheet=plan.sheet or draft.sheet,
        ids=plan.ids,
        typed=None,
        is_as_combined=False,
        made_out=draft.made_out or draft,
        columns=with_identities(plan.columns),
        joined=(*draft.joined, plan.joined) if plan.joined else draft.joined,
    )
    if plan.parents is None:
        return result
    if plan.fate == Fate.LEFT_OUT and plan.columns == draft.columns:
        gone = np.ones(len(draft.rows), bool)
        gone[plan.parents] = False
        result = replace(result, taken=(*draft.taken, draft.rows_taken(gone, Fate.LEFT_OUT)))
    keys = partial(derived_keys, draft.row_keys, plan.parents, plan.joined_to, plan.tags)
    return replace(result.descending(plan.parents), row_keys=cache(keys))


def _with_fates(plan: Plan, draft: Draft) -> Draft:
    """A header that is gone has named its column. Any other cell needs the plan's word."""
    heads = [cell for column in draft.columns for cell in column.header]
    if plan.other_fate:
        draft = draft.setting_aside(*plan.other_fate)
    if plan.fate and plan.ids is not draft.ids:
        stays = np.zeros(len((plan.sheet or draft.sheet).kind) + 1, bool)
        stays[plan.ids] = True
        draft = draft.setting_aside(plan.fate, draft.ids[~stays[draft.ids]])
    gone = set(heads).difference(*(column.header for column in plan.columns))
    takes_out = plan.fate in (Fate.LEFT_OUT, Fate.TOTAL)
    return draft.setting_aside(plan.fate if plan.fate and takes_out else Fate.HEADER, sorted(gone))
