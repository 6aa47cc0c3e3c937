"""What a person can do to a table. Each works on the table as the one before it left it."""

from .action import Action
from .add_colour import AddColour
from .add_fields import AddFields
from .add_links import AddLinks
from .copies import LeaveOutCopies
from .fill_down import FillDown
from .fill_up import FillUp
from .filter_rows import FilterRows
from .fold_rows import FoldRows
from .footnotes import SplitFootnotes
from .forms import ReadForms
from .header_row import CornerAsColumn, HeaderAsRow, RowAsHeader
from .headings import HeadingsAsColumn
from .join_above import JoinAbove
from .join_columns import JoinColumns
from .join_wrapped import JoinWrapped
from .leave_out import LeaveOutColumns, LeaveOutRows
from .levels import IndentLevels
from .pivot import Pivot
from .read_as import ReadAs
from .rename import Rename
from .replace import Replace, SetValue
from .split_column import SplitColumn
from .split_rows import SplitRows
from .split_values import SplitValues
from .totals import LeaveOutTotals
from .transpose import Transpose
from .unpivot import Unpivot
from .unpivot_measures import UnpivotMeasures

# In the order of the menus. Recipes, the command, the library and the app all read this list.
# fmt: off
GROUPS: dict[str, tuple[type[Action], ...]] = {
    "Columns": (
        SetValue, Replace, Rename, ReadAs, SplitColumn, SplitValues, SplitFootnotes, JoinColumns,
        FillDown, FillUp, AddFields, AddColour, AddLinks, LeaveOutColumns,
    ),
    "Rows": (
        JoinAbove, LeaveOutRows, FilterRows, LeaveOutCopies, LeaveOutTotals, SplitRows, JoinWrapped,
        HeaderAsRow, RowAsHeader,
    ),
    "Shape": (
        Unpivot, UnpivotMeasures, Pivot, FoldRows, ReadForms, Transpose, IndentLevels,
        HeadingsAsColumn, CornerAsColumn,
    ),
}
# fmt: on
EVERY_ACTION = tuple(kind for kinds in GROUPS.values() for kind in kinds)
ACTIONS = {one.name: one for one in EVERY_ACTION}
