import io

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from core import Settings, read_tables
from core.actions import (
    LeaveOutColumns,
    ReadAs,
    Rename,
    Unpivot,
)
from core.document import open_document
from core.model.corrections import Correction, Decision
from core.model.fate import Fate

QUARTERS = b"""<table>
<tr><th rowspan=2>Region<th colspan=2>2023<th colspan=2>2024
<tr><th>Q1<th>Q2<th>Q1<th>Q2
<tr><td>North<td>1<td>2<td>9<td>4
<tr><td>South<td>5<td><td>7<td>8</table>"""
PIVOT = b"""Region,Product,Units,Price
North,Apples,10,3
,Pears,20,4
North Total,,30,7
South,Apples,5,2
,Plums,6,9
South Total,,11,11
Grand Total,,41,18
"""


def read(data, *corrections, **changed):
    return open_document(data).tables(Settings(**changed), corrections)[0]


def outcome(table, key):
    return next(stage.outcome for stage in table.stages if stage.key == key)


def grid(table):
    return [table.names, *(list(row.values()) for row in table.to_arrow().to_pylist())]


def indented(*rows):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Place", "People"], book.add_format({"bold": True}))
        for row, (indent, label, value) in enumerate(rows, 1):
            sheet.write(row, 0, label, book.add_format({"indent": indent}))
            sheet.write(row, 1, value)
    return file.getvalue()


PLACES = indented(
    (0, "Europe", 30), (1, "France", 20), (3, "Paris", 5), (1, "Spain", 10), (0, "Asia", 50)
)


def test_nothing_is_reshaped_unasked():
    for data in (PIVOT, PLACES, QUARTERS):
        assert read(data).actions == ()


def test_fill_down_fills_the_chosen_columns_but_not_a_totals_blanks():
    rows = read(PIVOT, fill_down=("region", "Product")).rows()
    assert [row[:2] for row in rows[:3]] == [
        ["North", "Apples"],
        ["North", "Pears"],
        ["North Total", None],
    ]


def test_fill_down_takes_ditto_marks_and_leaves_a_blank_top():
    data = b"Item,Clerk,Units\na,,1\nb,Kim,2\nc,ditto,3\nd,Same as above,4\n"
    assert [row[1] for row in read(data, fill_down=("Clerk",)).rows()] == [None, *["Kim"] * 3]


def test_fill_down_names_a_column_that_is_not_there():
    assert "no column “Town”" in str(read(PIVOT, fill_down=("Town",)).doubts[0])


def test_indents_become_level_columns():
    assert grid(read(PLACES, indent_levels=True)) == [
        ["Place level 1", "Place level 2", "Place level 3", "People"],
        ["Europe", None, None, 30],
        ["Europe", "France", None, 20],
        ["Europe", "France", "Paris", 5],
        ["Europe", "Spain", None, 10],
        ["Asia", None, None, 50],
    ]


def test_leading_spaces_are_indents_and_a_bare_heading_needs_no_row():
    data = b"Item,Cost\nFruit,\n  Apples,1\n  Pears,2\n    Total,3\nBread,4\n"
    assert read(data, indent_levels=True, sections="keep").rows() == [
        ["Fruit", "Apples", "1"],
        ["Fruit", "Pears", "2"],
        ["Fruit", "Total", "3"],
        ["Bread", None, "4"],
    ]


def test_totals_stay_without_a_doubt_and_are_named_when_they_go():
    table, gone = read(PIVOT), outcome(read(PIVOT, leave_out_totals=True), "leave out totals")
    assert "row 4 “North Total”, row 7 “South Total” and row 8" in gone.why[0]
    assert gone.did == "left out 3 total rows"
    assert (table.shape[0], table.doubts) == (7, [])


def test_totals_are_left_out_and_accounted_for():
    table = read(PIVOT, leave_out_totals=True)
    assert [row[1] for row in table.rows()] == ["Apples", "Pears", "Apples", "Plums"]
    assert table.ledger.counts()[Fate.TOTAL] == 9


def test_a_name_with_total_in_it_must_add_up():
    data = b"Film,Seats\nAlien,40\nTotal Recall,55\nHeat,20\nTotal seats,115\n"
    assert [row[0] for row in read(data, leave_out_totals=True).rows()] == [
        "Alien",
        "Total Recall",
        "Heat",
    ]


@pytest.mark.parametrize("label", ["TOTAL:", "Sub-total", "Summe", "合計", "小 計", "Итого"])
def test_words_for_totals(label):
    data = f"\ufeffItem,Units\nA,1\nB,2\n{label},4\n".encode()
    assert read(data, leave_out_totals=True).shape == (2, 2)


def test_the_bare_word_counts_in_a_later_column_and_a_longer_text_does_not():
    data = b"Year,Town,Kind,Units\n2023,Ely,Total,9\n2023,Ely,New,4\n2024,Hull,Sum insured,4\n"
    assert [row[2] for row in read(data, leave_out_totals=True).rows()] == ["New", "Sum insured"]


def test_a_parent_that_sums_its_children_is_a_total():
    data = indented((0, "Europe", 30), (1, "France", 20), (1, "Spain", 10), (0, "Asia", 50))
    rows = read(data, indent_levels=True, leave_out_totals=True).rows()
    assert [row[2] for row in rows] == [20, 10, 50]


def test_keep_as_data_beats_leaving_out_totals():
    table = read(PIVOT, Correction(Decision.KEEP_ROW, 0, 7, 0), leave_out_totals=True)
    assert table.rows()[-1][0] == "Grand Total"


def test_swap():
    assert grid(read(b"Fruit,North,South\nApples,1,2\nPears,3,4\n", transpose=True)) == [
        ["Fruit", "Apples", "Pears"],
        ["North", 1, 3],
        ["South", 2, 4],
    ]


def test_swap_gives_each_header_level_a_column():
    assert grid(read(QUARTERS, transpose=True))[:3] == [
        ["Year", "Quarter", "North", "South"],
        [2023, "Q1", 1, 5],
        [2023, "Q2", 2, None],
    ]


def test_unpivot_gives_each_header_level_a_column():
    rows = grid(read(QUARTERS, unpivot=True))
    assert rows[:3] == [
        ["Region", "Year", "Quarter", "Value"],
        ["North", 2023, "Q1", 1],
        ["North", 2023, "Q2", 2],
    ]
    assert [row[3] for row in rows[1:]] == [1, 2, 9, 4, 5, None, 7, 8]


def test_unpivot_keeps_numbered_labels_and_trailing_text():
    data = b"Name,Number,Jan,Feb,Doubt\nAnn,17,1,2,new\nBo,18,3,4,left\n"
    assert grid(read(data, unpivot=True))[:2] == [
        ["Name", "Number", "Doubt", "Month", "Value"],
        ["Ann", 17, "new", "Jan", 1],
    ]
    assert read(data, unpivot=True, unpivot_keep=1).shape == (8, 3)


def test_added_columns_can_be_renamed_typed_and_left_out():
    table = read(QUARTERS).apply(
        Rename("2023 > Q1", "Winter"),
        Unpivot(),
        Rename("Value", "Sales"),
        ReadAs("Sales", "text"),
        LeaveOutColumns("Year"),
    )
    assert grid(table)[:2] == [["Region", "Quarter", "Sales"], ["North", "Winter", "1"]]


@pytest.mark.parametrize(
    ("step", "limit"), [("unpivot", "action.MAX_SLOTS"), ("transpose", "transpose.MOST_ROWS")]
)
def test_too_large_a_result_is_refused_in_a_doubt(monkeypatch, step, limit):
    monkeypatch.setattr(f"core.actions.{limit}", 3)
    table = read(PIVOT, **{step: True})
    assert table.shape == (7, 4)
    assert [doubt.answers[0].label for doubt in table.doubts] == ["Remove this step"]


CELLS = st.sampled_from(["", "1", "2", "3", "Total", "a", " b", "  c", "2024", "ditto"])
SWITCHES = ("indent_levels", "leave_out_totals", "transpose", "unpivot", "find_header")


@settings(max_examples=80, derandomize=True, deadline=None)
@given(
    st.lists(st.lists(CELLS, max_size=4), max_size=6),
    st.fixed_dictionaries(dict.fromkeys(SWITCHES, st.booleans())),
)
def test_every_cell_keeps_a_fate(rows, switches):
    data = "\n".join(",".join(row) for row in [["x", "y"], *rows]).encode()
    for table in read_tables(data, Settings(fill_down=("x", "y"), **switches)):
        assert sum(table.ledger.counts().values()) == len(table.ledger) > 0
        assert table.to_arrow().shape == table.shape


@pytest.mark.parametrize(("corner", "name"), [("Shop", "Year"), ("Jahr", "Jahr")])
def test_swap_names_a_column_of_years_for_what_it_holds(corner, name):
    data = f"{corner},2022,2023\nQuay,15,20\nMill,31,47\n".encode()
    assert read(data, transpose=True).names == [name, "Quay", "Mill"]


@pytest.mark.parametrize(("name", "one", "two"), [("Year", 2023, 2024), ("Code", 10, 20)])
def test_unpivot_keeps_labels_that_are_numbers(name, one, two):
    data = f"Shop,{name},Online,Store\nA,{one},1,2\nB,{two},3,4\n".encode()
    assert grid(read(data, unpivot=True))[1] == ["A", one, "Online", 1]


def test_unpivot_sets_marks_apart():
    data = b'Trade,2022,2023p\nFood,120,"5,861*"\nFuel,[c],77 r\nWood,31,40\n'
    assert grid(read(data, unpivot=True))[:4] == [
        ["Trade", "Year", "Year mark", "Value", "Mark"],
        ["Food", 2022, None, 120, None],
        ["Food", 2023, "p", 5861, "*"],
        ["Fuel", 2022, None, None, "[c]"],
    ]
