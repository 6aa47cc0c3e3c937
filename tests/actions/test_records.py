"""The reshaping actions by hand: what they say, what they keep, and what they stand up to."""

import random
from dataclasses import replace

import pytest

from core import Settings, combine_tables, read_tables
from core.actions import (
    EVERY_ACTION,
    FillUp,
    FilterRows,
    FoldRows,
    LeaveOutRows,
    Pivot,
    SplitColumn,
    SplitRows,
    Unpivot,
    UnpivotMeasures,
)
from core.model.fate import Fate

SHIFTS = b"Name,Day,Hours\nIda,2025-05-02,3\nJon,later,Sick\nKit,2025-05-04,\nIdris,2025-05-05,8\n"


def done(data, *actions):
    return read_tables(data)[0].apply(*actions)


@pytest.mark.parametrize(
    ("action", "left"),
    [
        (FilterRows("Hours", test="is blank"), "Ida Jon Idris"),
        (FilterRows("Hours", test="is not a number"), "Ida Idris"),
        (FilterRows("Day", test="is not a date"), "Ida Kit Idris"),
        (FilterRows("Name", "ID", "contains", keep=True), "Ida Idris"),
        (FilterRows("Name", test="is one of", texts=("Jon", "Kit")), "Ida Idris"),
    ],
)
def test_rows_are_filtered(action, left):
    assert [row[0] for row in done(SHIFTS, action).rows()] == left.split()


def test_a_repeated_key_is_reported_and_never_overwritten():
    data = b"ID,Field,Value\n1,Town,Leek\n1,Town,York\n1,Plan,Gold\n2,Town,Ely\n"
    table = done(data, Pivot("Field", "Value"))
    assert table.rows() == [["1", "Leek", "Gold"], ["1", "York", None], ["2", "Ely", None]]
    assert "“1” has more than one “Town”" in str(table.doubts[-1])


def test_a_short_record_is_reported():
    table = done(b"Entries\nIda\n31\nMax\n45\nUna\n", FoldRows(2))
    assert table.rows()[-1] == ["Una", None]
    assert "“Una” has 1" in str(table.doubts[-1])


def test_a_row_with_only_blanks_is_said_to_be_left_out():
    data = b"Shop,Jan,Feb\nQuay,1,\nMill,,\nDock,3,4\n"
    table = done(data, Unpivot(("Jan", "Feb"), skip_blanks=True))
    assert "less 3 blank values and 1 row with no other" in table.summary
    assert table.original.shown(table.ledger.cells_of(Fate.LEFT_OUT)) == ["Mill"]


def test_added_columns_get_no_name_that_is_taken():
    data = b"Category,Value,Web,Post\nTea,high,1,2\nJam,low,3,4\n"
    assert done(data, Unpivot(("Web", "Post"))).names == ["Category", "Value", "Heading", "Figure"]


def test_a_measure_that_one_set_lacks_is_blank_there():
    data = b"Shop,Sales Jan,Cost Jan,Sales Feb\nQuay,9,4,7\nMill,5,2,6\n"
    table = done(data, UnpivotMeasures(("Sales", "Cost")))
    assert table.rows()[:2] == [["Quay", "Jan", "9", "4"], ["Quay", "Feb", "7", None]]


def test_what_is_one_item_stays_one():
    data = b'No,Parts\n1,"Rod (long, thin), Wire 0,5 mm"\n2,"1,250.50"\n3,"[\'a\', \'b\']"\n'
    parts = [row[1] for row in done(data, SplitRows("Parts")).rows()]
    assert parts == ["Rod (long, thin)", "Wire 0,5 mm", "1,250.50", "a", "b"]


def test_one_item_of_a_list_can_be_left_out():
    table = done(b'Name,Tags\nIda,"a, b, c"\nMax,b\n', SplitRows("Tags"), LeaveOutRows(1))
    assert table.rows() == [["Ida", "a"], ["Ida", "c"], ["Max", "b"]]


def test_a_page_splits_at_its_line_breaks():
    page = (
        b"<table><tr><th>No<th>Class / Room<tr><td>1<td>Fine Art<br>Hall 2<tr><td>2<td>Judo<br>Gym"
    )
    table = done(page, SplitColumn("Class / Room", how="at line breaks"))
    assert [table.names, table.rows()[0]] == [["No", "Class", "Room"], ["1", "Fine Art", "Hall 2"]]


def test_nothing_is_filled_from_the_next_table():
    files = (b"Van,Stop,Load\nRed,Ely,1\n,Deal,2\n", b"Van,Stop,Load\n,Leek,3\nBlue,York,4\n")
    both = combine_tables([read_tables(data)[0] for data in files]).apply(FillUp("Van"))
    assert [row[1] for row in both.rows()] == ["Red", None, "Blue", "Blue"]


TEXTS = ["", "", "Jan", "2024", "7", "1,5", "a, b", "b; c", "x - y", "Name:", "Age: 3", "Total"]
TEXTS += ["12kg", "Ely*", "Q1 Sum", "Q2 Sum", "(", "-", "a\nb", "[]", "2024-01-02", "1e999", '"']


@pytest.mark.parametrize("seed", range(40))
def test_any_table_survives_every_suggestion_and_every_step(seed):
    rng = random.Random(seed)
    texts, width = rng.sample(TEXTS, rng.randint(2, 12)), rng.randint(1, 6)
    lines = (
        "<tr>" + "".join(f"<td>{rng.choice(texts)}" for _ in range(width)).replace("\n", "<br>")
        for _ in range(rng.randint(1, 9))
    )
    tables = read_tables(f"<table><tr><td>No{''.join(lines)}".encode(), Settings(find_tables=False))
    for table in (tables[0], combine_tables(tables * 2)):
        draft = table.untyped
        actions = [kind.default_for(draft) for kind in EVERY_ACTION]
        actions += [line.action for kind in EVERY_ACTION for line in kind.menu(draft, None, 0)]
        offered = [one.table for one in table.suggestions]
        for after in (*offered, *map(table.apply, filter(None, actions))):
            assert after.to_arrow().shape == after.shape  # and no cell is lost, or it would raise
        assert all(len(one.suggestions) <= 3 for one in offered)


def test_a_splits_names_stay_with_the_column_that_gave_them():
    table = done(b"Town/Trade,Shift\nLeek/Baker,early/late\nYork/Smith,late/night\n")
    (split,) = table.apply(SplitColumn("Town/Trade", "/")).actions
    other = table.with_actions([replace(split, column="Shift")])
    assert other.names == ["Town/Trade", "Shift", "Shift 2"]
