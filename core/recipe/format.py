"""What a recipe holds. The file's keys are the field names below: add, but never change one.

What a row or a title says is held only as fingerprints (see `model/lineage.py`).
"""

from dataclasses import dataclass, field

from ..actions.action import Action
from ..combine.choices import Combining
from ..model.corrections import Decision
from ..model.lineage import RowKey
from ..settings import Settings


@dataclass(frozen=True)
class Heading:
    """A row that is still itself when a column comes or goes, known by most of its labels."""

    labels: tuple[str, ...]
    nth: int = 1
    of: int = 1


@dataclass(frozen=True)
class OlderRow:
    """A data row as versions 1 and 2 knew it. They often saved none of its figures."""

    labels: tuple[str, ...]  # as few of its first as told it from the others
    also: tuple[str, ...] = ()  # its other labels
    cells: tuple[str, ...] = ()  # all its values, where no other row had the same
    nth: int = 1
    of: int = 1  # rows with these labels
    above: str = ""  # the first label of the row above
    quote: str = field(default="", compare=False)  # for doubts; it is never written


@dataclass(frozen=True)
class RangeEnd:
    """The left or right end of a range, known by a label in its header row."""

    label: str
    nth: int = 1
    of: int = 1
    beyond: int = 0  # the range goes on for this many columns past the label
    open: bool = False  # nothing stood beside it, so what stands there now is a new column


@dataclass(frozen=True)
class Edges:
    left: RangeEnd
    right: RangeEnd
    before: Heading | None = None  # the first row under the range; None if there was none
    gap: bool = False  # it ended at its first blank row
    cut_off: int = 0  # or else right above so many rows that look like data,
    record: RowKey | None = None  # and the first of them had a date or a number of its own


@dataclass(frozen=True)
class SavedCorrection:
    """Its decision's anchor says which of the fields hold its place."""

    action: Decision
    heading: Heading | None = None
    row: RowKey | None = None
    older_row: OlderRow | None = None
    every: bool = False  # all the rows with these words had this correction
    offset: int = 0  # the row that is meant is blank, and lies this far below the one named
    edges: Edges | None = None
    turn: int = 0  # splits, joins and ranges are made in this order, whichever table has them
    column: str = ""  # its header; "" for a column that has none
    nth: int = 1  # among the columns with that header
    aliases: tuple[str, ...] = ()  # the column's header in other tables


@dataclass(frozen=True)
class OlderAction:
    """A correction of version 1 or 2 that is an action by now."""

    action: Action
    stage: str  # see `older.upgrade.STAGES`
    row: OlderRow | None = None
    every: bool = False
    old: str = ""  # the fingerprint of what its cell said
    aliases: tuple[str, ...] = ()  # its column's header in other tables
    by_place: bool = False  # version 1's name for an added column may be another now


@dataclass(frozen=True)
class SavedTable:
    sheet: str = ""
    title: str = ""  # a fingerprint
    columns: tuple[str, ...] = ()
    names: tuple[str, ...] = ()  # by which the actions know the columns, where not by their headers
    corrections: tuple[SavedCorrection, ...] = ()
    actions: tuple[Action, ...] = ()
    older_actions: tuple[OlderAction, ...] = ()
    has_shared: bool = False  # the shared actions that it wants are among its own
    included: bool | None = None  # in the combined table, where a person said so

    @property
    def every_action(self) -> tuple[Action, ...]:
        return (*self.actions, *(one.action for one in self.older_actions))

    @property
    def changes(self) -> tuple[object, ...]:
        return (*self.corrections, *self.actions, *self.older_actions)


@dataclass(frozen=True)
class SavedFile:
    name: str
    tables: tuple[SavedTable, ...] = ()


@dataclass(frozen=True)
class Recipe:
    settings: Settings = field(default_factory=Settings)
    tables: tuple[SavedTable, ...] = ()  # of the one file that it was made from,
    files: tuple[SavedFile, ...] = ()  # or of each of several
    shared: tuple[SavedTable, ...] = ()  # one correction or some actions for all tables like each
    one_table: bool = False
    combining: Combining = Combining()  # noqa: RUF009 - it is frozen
    every_kind: bool = False  # tables with other columns are combined too
    actions: tuple[Action, ...] = ()  # of the combined table
    is_older: bool = field(default=False, compare=False)  # of version 1 or 2; it is never written

    @property
    def without_hidden_sheets(self) -> bool:
        """In the combined table, as version 2 had it even where hidden things were kept."""
        return self.is_older and self.one_table and not self.every_kind
