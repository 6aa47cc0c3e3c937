import pytest

from core import read_tables
from core.model.fate import Fate
from tests.layout.drawn import only


def table_with(cell, **settings):
    return only(f"<table><tr><th>No<th>Text<tr><td>1<td>{cell}<tr><td>2<td>b</table>", **settings)


@pytest.mark.parametrize(
    ("cell", "setting", "clean", "as_it_was"),
    [
        ("Mill<br>Lane&nbsp;", "tidy_spaces", "Mill Lane", "Mill\nLane\xa0"),
        ("Mill&shy;er\u200b", "remove_invisible", "Miller", "Mill\xader\u200b"),
        ("Looe<sup>[1]</sup>", "remove_citations", "Looe", "Looe[1]"),
    ],
)
def test_each_cleaning_has_its_own_switch(cell, setting, clean, as_it_was):
    assert table_with(cell).rows()[0][1] == clean
    assert table_with(cell, **{setting: False}).rows()[0][1] == as_it_was
    assert table_with(cell, clean_text=False).rows()[0][1] == as_it_was


def test_a_joiner_inside_a_persian_word_stays():
    assert table_with("می\u200cروم").rows()[0][1] == "می\u200cروم"


def test_a_space_after_the_separator_is_no_indent():
    table = only("Day,Payee,Sum\n1,Baker,4\n2, Smith,9\n3,Baker,2\n")
    assert not table.suggestions


def test_a_cell_that_is_cleaned_away_is_in_the_ledger():
    assert table_with("<sup>[1]</sup>").ledger.counts()[Fate.CLEANED] == 1


def test_struck_out_text_goes_with_a_doubt_that_can_keep_it():
    table = table_with("<s>12</s> 15")
    (doubt,) = table.doubts
    assert "reads “12 15” with a part struck out, so “15” was kept" in doubt.message
    assert "12 15" in table_with("<s>12</s> 15", **doubt.answers[0].settings).rows()[0]


def test_a_consoles_colour_codes_are_invisible():
    (table,) = read_tables(b"Test,State\nOne,\x1b[1;32mpassed\x1b[0m\nTwo,failed\n")
    assert table.rows()[0] == ["One", "passed"]
