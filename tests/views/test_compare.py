import io
from pathlib import Path

import openpyxl
import pytest
from openpyxl.styles import Font

from core import Settings, read_tables
from core.model.places import Box
from core.views.compare import AFTER, BEFORE, Spot, result_view, stage_view

SAMPLES = sorted((Path(__file__).parents[2] / "sample_data").iterdir())
MERGED = b"""<table><tr><th>Day<th>Club<th>Pupils<tr><td rowspan=2>Monday<td>Chess<td>12
<tr><td>Art&nbsp; room<td>9<tr><td>Friday<td>Choir<td>30</table>"""
RESHAPED = Settings(indent_levels=True, leave_out_totals=True, transpose=True, unpivot=True)


def view_of(data, key):
    [table] = read_tables(data)
    return stage_view(table, next(stage for stage in table.stages if stage.key == key))


def cells(pane):
    return [cell for line in pane["cells"] for cell in line]


def marked(pane):
    return [(cell["text"], cell["mark"]) for cell in cells(pane) if "mark" in cell]


def long_table(rows, untidy=()):
    lines = (f"item{'  ' if n in untidy else ' '}{n},{n}\n" for n in range(rows))
    return ("Item,Count\n" + "".join(lines)).encode()


def test_a_merge_is_drawn_merged_before_and_its_copy_is_marked_after():
    before, after = view_of(MERGED, "unmerge").panes()
    assert [(cell["text"], cell["span"]) for cell in cells(before) if "span" in cell] == [
        ("Monday", (2, 1))
    ]
    assert marked(after) == [("Monday", "changed")]
    assert [cell["origin"] for cell in cells(after) if cell["text"] == "Monday"] == ["A2", "A2"]


def test_spaces_that_were_tidied_are_made_visible():
    before, after = view_of(MERGED, "clean").panes()
    assert marked(before) == [("Art° room", "changed")]
    assert marked(after) == [("Art room", "changed")]


def test_a_step_with_nothing_to_do_marks_nothing():
    assert not view_of(MERGED, "stack").has_changes


def test_a_window_is_small_and_the_other_side_follows_it():
    view = result_view(read_tables(long_table(5000))[0])
    before, after = view.panes(Spot(AFTER, 3000, 0))
    assert len(after["rows"]) <= 200
    assert after["size"] == (5000, 2)
    assert cells(before)[0]["text"] == cells(after)[0]["text"] == "item 3000"


def test_next_change_visits_each_change_and_starts_again():
    view, spot, rows = view_of(long_table(1000, untidy={5, 700}), "clean"), None, []
    for _ in range(3):
        spot = view.next_change(spot)
        rows.append(spot.row)
        assert marked(view.panes(spot)[BEFORE])
    assert rows == [6, 701, 6]


def test_a_place_of_the_source_is_brought_into_view():
    view = result_view(read_tables(long_table(1000))[0])
    before = view.panes(view.spot_of(Box(800, 0, 800, 1)))[BEFORE]
    assert before["rows"][before["pointed"].top]["label"] == "801"


@pytest.mark.parametrize("settings", [Settings(), RESHAPED], ids=["plain", "reshaped"])
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_cells_and_merges_tile_every_pane_exactly(sample, settings):
    for table in read_tables(sample, settings):
        for view in (result_view(table), *(stage_view(table, one) for one in table.stages)):
            for pane in view.panes() + view.panes(view.next_change(None)):
                spans = [cell.get("span", (1, 1)) for cell in cells(pane)]
                area = sum(rows * columns for rows, columns in spans)
                assert area == len(pane["rows"]) * len(pane["columns"])


def test_swapped_rows_are_numbered_anew():
    [table] = read_tables(MERGED, Settings(transpose=True))
    assert {row["label"] for row in result_view(table).panes()[AFTER]["rows"]} == {"1", "2"}


def test_indents_show_in_the_sheet_but_not_in_the_result():
    table = read_tables(next(path for path in SAMPLES if path.name == "club_budget.xlsx"))[0]
    before, after = result_view(table).panes()
    assert any("indent" in cell for cell in cells(before))
    assert not any("indent" in cell for cell in cells(after))


def test_before_looks_like_the_sheet():
    book = openpyxl.Workbook()
    for row in [("Item", "Price"), ("Drinks", 10.5), ("      Tea", 0.25), ("Jam", 3)]:
        book.active.append(row)
    book.active["B2"].number_format = '"£"0.00'
    book.active["A2"].font = Font(bold=True, strike=True)
    book.save(file := io.BytesIO())
    before = result_view(read_tables(file.getvalue())[0]).panes()[BEFORE]
    drawn = {cell["origin"]: cell for cell in cells(before)}
    assert drawn["B2"]["text"] == "£10.50"
    assert drawn["A2"]["looks"] == ["bold", "struck"]
    assert drawn["A3"]["indent"] == 2 and "indent" not in drawn["A4"]
