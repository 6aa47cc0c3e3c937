"""What a recipe holds. The file's keys are the field names below: add, but never change one."""

from dataclasses import dataclass, field

from ..actions.action import Action
from ..combine.choices import Combining
from ..model.corrections import Decision
from ..settings import Settings


@dataclass(frozen=True)
class RowMark:
    """A row, known by what it says."""

    labels: tuple[str, ...]
    offset: int = 0  # the row that is meant lies this far below the one with the labels
    every: bool = False  # all the rows with these labels are meant
    nth: int = 1  # or else this one,
    of: int = 1  # among so many,
    above: str = ""  # with this label in the row above,
    cells: tuple[str, ...] = ()  # and these values, which no other row had
    also: tuple[str, ...] = ()  # its other labels
    lead: tuple[str, ...] = ()  # the number or date ahead of them, where that names the row
    edge: str = ""  # "first" or "last" among the data
    sketchy: bool = False  # from version 1, which saved none of these three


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
    before: RowMark | None = None  # the first row under the range; None if there was none
    gap: bool = False  # it ended at its first blank row


@dataclass(frozen=True)
class SavedCorrection:
    action: Decision
    row: RowMark | None = None
    edges: Edges | None = None
    column: str = ""  # its header; "" for a column that has none
    nth: int = 1  # among the columns with that header
    aliases: tuple[str, ...] = ()  # the column's header in other tables


@dataclass(frozen=True)
class SavedAction:
    """All but `action` come from older versions, whose corrections have become actions."""

    action: Action
    stage: str = ""  # see `versions.STAGES`
    row: RowMark | None = None  # of an action that names its row by its words
    old: str = ""  # what its cell said
    aliases: tuple[str, ...] = ()  # its column's header in other tables
    by_place: bool = False  # version 1's name for an added column may be another now


@dataclass(frozen=True)
class SavedTable:
    sheet: str = ""
    title: str = ""
    columns: tuple[str, ...] = ()
    corrections: tuple[SavedCorrection, ...] = ()
    included: bool | None = None  # in the combined table, where a person said so
    names: tuple[str, ...] = ()  # by which the actions know the columns, where not by their headers
    actions: tuple[SavedAction, ...] = ()


@dataclass(frozen=True)
class SavedFile:
    name: str
    tables: tuple[SavedTable, ...] = ()


@dataclass(frozen=True)
class Recipe:
    settings: Settings = field(default_factory=Settings)
    tables: tuple[SavedTable, ...] = ()  # of the one file that it was made from,
    files: tuple[SavedFile, ...] = ()  # or of each of several
    shared: tuple[
        SavedTable, ...
    ] = ()  # each with one correction or some actions, for every table like it
    one_table: bool = False
    combining: Combining = Combining()  # noqa: RUF009 - it is frozen
    every_kind: bool = False  # tables with other columns are combined too
    actions: tuple[Action, ...] = ()  # of the combined table
