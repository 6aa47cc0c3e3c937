"""The lessons of the Learn page: a few sentences, and a table to try them on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from core.actions.action import Action
from core.actions.pivot import Pivot
from core.actions.unpivot import Unpivot
from core.actions.unpivot_measures import UnpivotMeasures

_MOONS = Path(__file__).parents[3] / "sample_data" / "moons_of_uranus.html"


@dataclass(frozen=True)
class Lesson:
    label: str
    title: str
    text: str  # Markdown
    html: str
    exercise: str  # Markdown
    worksheet: bool = False  # told as a workbook stores it
    step: str = ""  # shows this step's before and after, instead of a walk-through,
    settings: tuple[str, ...] = ()  # with these to try
    shapes: Mapping[str, tuple[Action, ...]] = field(default_factory=dict)  # or the last of these


MINE = "mine"

# The keys are the lessons' links: /learn?lesson=colspan.
LESSONS = {
    "rowspan": Lesson(
        "Rowspan",
        "A tall cell is written only once",
        "`rowspan` makes a cell reach down into the rows below. Those rows don't mention it: they "
        "just list fewer cells. To find each cell's column, you must remember what is still "
        "hanging down from above.",
        """<table>
<tr><th>Day<th>Class<th>Room
<tr><td rowspan=3>Monday<td>Yoga<td>Hall
<tr><td rowspan=2>Chess<td>Attic
<tr><td>Library
<tr><td>Friday<td>Choir<td>Hall
</table>""",
        exercise="Under **Edit**, give Monday a rowspan of 2. Before you look: where will "
        "“Library” land?",
    ),
    "colspan": Lesson(
        "Colspan",
        "A wide cell pushes its neighbours along",
        "`colspan` makes a cell cover the columns to its right. The next cell starts where the "
        "wide one ends, so the third cell of a row need not be in the third column.",
        """<table>
<tr><th>Room<th>Morning<th>Noon<th>Evening
<tr><td>Hall<td colspan=2>Exams<td>Choir
<tr><td>Attic<td>Chess<td colspan=2>Free
<tr><td>Gym<td colspan=3>Closed
</table>""",
        exercise="Under **Edit**, take the colspan away from “Exams”. When does the choir sing "
        "now?",
    ),
    "both": Lesson(
        "Both",
        "One cell can hold a whole block",
        "With `rowspan` and `colspan` together a cell holds a rectangle. The rows below must step "
        "over every one of its columns, wherever in the row they meet it.",
        """<table>
<tr><th>Time<th>Mon<th>Tue<th>Wed
<tr><td>9:00<td rowspan=2 colspan=2>Trip<td>Art
<tr><td>10:00<td rowspan=2>Maths
<tr><td>11:00<td>Music<td>French
</table>""",
        exercise="Under **Edit**, split “Trip”. How many cells does the HTML need for what one "
        "said?",
    ),
    "moons": Lesson(
        "Moons of Uranus",
        "A real table: the moons that Voyager 2 found",
        "Dates and discoverers are shared by several moons, in merges of many lengths. "
        "Portia's row lists two cells for five columns. Use **Jump to a skip** to go straight to "
        "the moves that matter.",
        _MOONS.read_text(encoding="utf-8"),
        exercise="Step to the end. Read in order, how many moons are still under “Name”?",
    ),
    "rowspan-zero": Lesson(
        "Rowspan 0",
        "Odd case: rowspan 0 means “to the end”",
        '`rowspan="0"` is not a cell of no height. It reaches to the last row of its row group '
        "(its `<thead>`, `<tbody>` or `<tfoot>`), however many rows that has.",
        """<table>
<tbody><tr><th>Bed<th>Crop<th>Plants
<tr><td rowspan=0>South<td>Leek<td>3
<tr><td>Kale<td>2
<tr><td>Beet<td>4
<tbody><tr><td>North<td>Pea<td>5
</table>""",
        exercise="Under **Edit**, add a row after “Beet”. Does “South” reach it? Would "
        '`rowspan="3"`?',
    ),
    "past-the-end": Lesson(
        "Past the end",
        "Odd case: a rowspan that is too long",
        "Someone deleted rows and left the number as it was. A browser adds no rows for it, and "
        "stops it at the end of its row group, so the total below stays where it belongs.",
        """<table>
<tbody><tr><th>Van<th>Stop<th>Parcels
<tr><td rowspan=5>Blue<td>Mill<td>4
<tr><td>Quay<td>7
<tfoot><tr><td>Total<td>2 stops<td>11
</table>""",
        exercise="Under **Edit**, delete the `<tfoot>` tag and the `</tbody>` before it. Where "
        "does “Total” go?",
    ),
    "overlap": Lesson(
        "Overlap",
        "Odd case: two cells want the same slot",
        "Only a cell's first slot has to be free. A wide cell can run into a tall one; then "
        "nothing moves aside, and the later cell is drawn over the earlier.",
        """<table>
<tr><th>Mon<th>Tue<th>Wed
<tr><td>Art<td rowspan=3>Swim<td>Maths
<tr><td colspan=2>Trip<td>Music
<tr><td>Drama<td>French
</table>""",
        exercise="Under **Edit**, give “Swim” a rowspan of 1. Which one value changes its column?",
    ),
    "excel": Lesson(
        "In Excel",
        "How Excel stores a merge",
        "In a workbook every cell carries its own address, so nothing can shift. A merge is a "
        "separate note: its value is in the top left cell and the rest are empty. That is why "
        "filters and pivot tables miss the rows under a merged cell.",
        """<table>
<tr><td>Area<td>Shop<td>Sales
<tr><td rowspan=3>North<td>Leeds<td>120
<tr><td>York<td>95
<tr><td>Hull<td>80
<tr><td colspan=2>Total<td>295
</table>""",
        exercise="Step to the end. If only the values are read, what do the sales of “North” add"
        " up to? Then, under **Edit**, merge “Leeds” with “York”: what is left?",
        worksheet=True,
    ),
    "nested": Lesson(
        "Nested tables",
        "A table inside a cell is a table of its own",
        "The inner table's rows are not rows of the outer one, and its words are not the text of "
        "the cell around it. Each table has its own grid and its own cursor.",
        """<table>
<tr><th>Box<th>Holds<th>Price
<tr><td>Small<td>Fruit<table>
<tr><td rowspan=2>Pears<td>Red
<tr><td>Green
</table><td>8
</table>""",
        exercise="Under **Edit**, add a row to the inner table. Does the outer grid grow?",
    ),
    "titles": Lesson(
        "Titles",
        "A title is not a row of the table",
        "A title has to come out, or it would end up in the names of the columns. A text alone in "
        "the top row is easy to tell. Here a second cell stands beside it, so its length decides. "
        "What is set aside is not lost: it stays with the table as its title.",
        """<table>
<tr><td>Rainfall at the allotments, spring<td colspan=2>Draft
<tr><td>Month<td>Rain<td>Wet days
<tr><td>March<td>41<td>12
<tr><td>April<td>58<td>15
<tr><td>May<td>33<td>9
</table>""",
        exercise="Raise **Title length** past 34, the length of that text. What are the columns "
        "called now?",
        step="aside",
        settings=("title_length",),
    ),
    "grouped-headers": Lesson(
        "Grouped headers",
        "Two header rows make one name for each column",
        "Once unmerged, a row of group labels repeats itself: *Home, Home, Away, Away*. That "
        "repeating is the clue that the header goes on below. Raise the ratio past the share that "
        "repeats, and the second row is taken for data.",
        """<table>
<tr><td>Team<td colspan=2>Home<td colspan=2>Away
<tr><td>Name<td>Shirt<td>Shorts<td>Shirt<td>Shorts
<tr><td>Otters<td>Blue<td>White<td>Grey<td>Black
<tr><td>Herons<td>Green<td>Black<td>White<td>Green
<tr><td>Foxes<td>Red<td>Red<td>Yellow<td>Blue
</table>""",
        exercise="Find the ratio at which the header shrinks to one row. Why just there?",
        step="header",
        settings=("group_repeat_ratio", "header_search_rows"),
    ),
    "side-by-side": Lesson(
        "Side by side",
        "A long list, folded to fit the page",
        "When the whole header repeats across the table, the blocks are one list cut into pieces. "
        "Stacking puts them one under another, so that each kind of value has a single column.",
        """<table>
<tr><th>Locker<th>Name<th>Locker<th>Name
<tr><td>1<td>Amara<td>4<td>Dev
<tr><td>2<td>Ben<td>5<td>Elin
<tr><td>3<td>Chloe<td>6<td>Femi
</table>""",
        exercise="Which order keeps the lockers in sequence? Then rename one heading in the HTML.",
        step="stack",
        settings=("stack", "stack_order"),
    ),
    "long-and-wide": Lesson(
        "Long and wide",
        "The same figures, in another shape",
        "A wide table keeps some of its data in the header: here, the months. A long one gives "
        "them a column, so that a filter or a pivot table can get at them, and April adds rows "
        "instead of columns. No figure changes on the way. Point at any cell to see where it goes.",
        """<table>
<tr><th rowspan=2>Stall<th colspan=2>Jan<th colspan=2>Feb
<tr><th>Jars<th>Takings<th>Jars<th>Takings
<tr><td>Quay<td>12<td>54<td>15<td>66
<tr><td>Mill<td>31<td>140<td>47<td>205
</table>""",
        exercise="Point at “Jan”, and then at 47: how often does each stand in the long table? "
        "Why would the sum of “Value” mean nothing, and which shape avoids that?",
        shapes={
            "One value a row": (Unpivot(),),
            "One month a row": (UnpivotMeasures(("Jars", "Takings")),),
            "From long back to wide": (Unpivot(), Pivot("Category", "Value")),
        },
    ),
}
