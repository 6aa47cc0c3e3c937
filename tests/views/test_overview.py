import datetime as dt
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest

from core import read_tables
from core.model.draft import Typed
from core.model.fate import ANOTHER_TABLE, Fate
from core.views.captions import caption, main_table
from core.views.overview import fate_counts, set_aside, sheet_patches
from core.views.profile import profile

SAMPLES = Path(__file__).parents[2] / "sample_data"


def test_the_counts_cover_every_cell_of_a_sheet_with_one_table():
    [table] = read_tables(SAMPLES / "regional_sales.xlsx")
    assert sum(fate_counts(table, table.ledger).values()) == np.count_nonzero(table.original.kind)


def test_what_was_set_aside_is_listed_in_reading_order():
    [table] = read_tables(SAMPLES / "regional_sales.xlsx")
    cells, total = set_aside(table, table.ledger, 3)
    assert [(cell.name, cell.fate) for cell in cells] == [
        ("A1", Fate.TITLE),
        ("A2", Fate.TITLE),
        ("A16", Fate.NOTE),
    ]
    assert total == 4


def test_cells_outside_any_table_are_counted_and_listed():
    first, second, *_ = read_tables(SAMPLES / "club_budget.xlsx")
    table = replace(first, find=replace(first.find, data_regions=[first.result.region]))
    assert fate_counts(table, table.ledger)[Fate.OUTSIDE] == len(second.ledger)
    assert ("A15", Fate.OUTSIDE, "Membership fees") in set_aside(table, table.ledger, 10)[0]


def test_the_map_tells_this_table_from_another():
    first, second, *_ = read_tables(SAMPLES / "club_budget.xlsx")
    for table, role in ((first, Fate.DATA), (second, ANOTHER_TABLE)):
        box = table.result.box
        [found] = [what for at, what in sheet_patches(first) if at.holds(box.bottom, box.left)]
        assert found == role


def test_the_map_of_a_long_sheet_is_coarse_but_keeps_the_header():
    [table] = read_tables(("Item,Count\n" + "".join(f"i{n},{n}\n" for n in range(5000))).encode())
    (_, first), (rest, second) = sheet_patches(table)
    assert (first, second, rest.bottom) == (Fate.HEADER, Fate.DATA, 5000)


def test_a_caption_gives_name_and_place():
    [table] = read_tables(b"<table><caption>Stock</caption><tr><th>A<th>B<tr><td>x<td>1</table>")
    assert caption(table) == "“Stock” · A1:B2"


def test_a_caption_quotes_the_title_and_not_a_word_above_it():
    [table] = read_tables(b"Logo\nStock at the end of May\n\nItem,Count\nTea,1\nJam,2\n")
    assert caption(table) == "“Stock at the end of May” · A4:B6"


@pytest.mark.parametrize(
    ("heights", "main"),
    [((4, 20, 30), 1), ((12, 20), 0), ((60, 900), 0), ((3, 4, 900), 2), ((2,), 0)],
)
def test_the_main_table_is_the_first_that_is_not_dwarfed(heights, main):
    page = "".join(f"<table><tr><th>A<th>B{'<tr><td>x<td>1' * rows}</table>" for rows in heights)
    tables = read_tables(page.encode())
    assert main_table(tables) is tables[main]


def test_numbers_are_spread_over_a_scale():
    found = profile(Typed("number", pa.array([1, 2, None, 100])))
    assert (found.fullness, found.spread) == ("75% full, 1 blank", "1 to 100")
    assert (found.bars[0], found.bars[-1]) == (("1 to 2", 2), ("100", 1))


def test_dates_have_a_scale_too():
    found = profile(Typed("date", pa.array([dt.date(2025, 3, 1), dt.date(2024, 1, 2)])))
    assert found.spread == "2024-01-02 to 2025-03-01"


def test_texts_show_their_commonest_values():
    found = profile(Typed("text", pa.array(["b", "a", "a"], pa.large_string())))
    assert found.bars == [("a", 2), ("b", 1)]
    assert found.fullness == "no blanks"


def test_an_empty_column_has_no_chart():
    assert profile(Typed("text", pa.nulls(3, pa.large_string()))) == ("empty", "", [], False)
