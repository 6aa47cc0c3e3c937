"""What a person can do to a table. Each works on the table as the one before it left it."""

from .action import Action
from .add_fields import AddFields
from .add_links import AddLinks
from .fill_down import FillDown
from .filter_rows import FilterRows
from .join_above import JoinAbove
from .leave_out import LeaveOutColumns, LeaveOutRows
from .levels import IndentLevels
from .read_as import ReadAs
from .rename import Rename
from .replace import Replace, SetValue
from .split_column import SplitColumn
from .split_values import SplitValues
from .totals import LeaveOutTotals
from .transpose import Transpose
from .unpivot import Unpivot

# In the order of the menus. Recipes, the command, the library and the app all read this list.
EVERY_ACTION: tuple[type[Action], ...] = (
    SetValue,
    Replace,
    Rename,
    ReadAs,
    SplitColumn,
    SplitValues,
    FillDown,
    JoinAbove,
    LeaveOutRows,
    FilterRows,
    LeaveOutColumns,
    LeaveOutTotals,
    IndentLevels,
    Unpivot,
    Transpose,
    AddFields,
    AddLinks,
)
ACTIONS = {one.name: one for one in EVERY_ACTION}
