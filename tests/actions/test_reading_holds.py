"""Neither an action nor another file changes how the rest of a table's values are read."""

from datetime import date

import pytest

from core import combine_tables, read_tables
from core.actions import (
    FilterRows,
    JoinColumns,
    LeaveOutColumns,
    LeaveOutRows,
    Pivot,
    Replace,
    SetValue,
)
from tests.readers.workbooks import excel

GERMAN = "Art;Menge;Preis\nTee;1.250;3,5\nReis;2.000;4,25\nSalz;3.100;7,1\n"
AMERICAN = 'Art,Menge,Preis\nTea,"1,250",3.5\nRice,"2,000",4.25\nSalt,"3,100",7.1\n'


def table_of(*texts):
    tables = [read_tables(text.encode())[0] for text in texts]
    return combine_tables(tables) if tables[1:] else tables[0]


def values(table, name):
    return table.to_arrow()[name].to_pylist()


@pytest.mark.parametrize("files", [1, 2])
@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,5", "1,250", "2,125"], [1.25, 2.125]),
        (["950", "1,250", "2,125"], [1250, 2125]),
        (["1.000,5", "1.250", "2.125"], [1250, 2125]),
        (["13/02/2024", "01/03/2024", "02/04/2024"], [date(2024, 3, 1), date(2024, 4, 2)]),
        (["02/13/2024", "01/03/2024", "02/04/2024"], [date(2024, 1, 3), date(2024, 2, 4)]),
        (["01067", "10115", "20095"], ["10115", "20095"]),
        (["01", "1015", "295"], [1015, 295]),  # a row that numbers the columns
    ],
)
def test_a_row_that_is_left_out_still_shows_how_the_rest_is_written(files, cells, expected):
    def text(nth):
        rows = zip(["Ash", f"Elm{nth}", "Oak"], cells, strict=True)
        return "Tree,Said\n" + "".join(f'{name},"{cell}"\n' for name, cell in rows)

    table = table_of(*map(text, "xy"[:files])).apply(FilterRows("Tree", "Ash"))
    assert values(table, "Said") == expected * files
    assert not table.doubts


def test_so_does_a_column():
    table = table_of('Tree,Girth,Load\nAsh,"1,5","1,250"\nElm,"2,25","2,125"\n')
    assert values(table.apply(LeaveOutColumns("Girth")), "Load") == [1.25, 2.125]


def test_files_with_different_decimal_marks_each_keep_their_own():
    both = table_of(GERMAN, AMERICAN)
    assert values(both, "Menge") == [1250, 2000, 3100] * 2
    assert values(both.apply(LeaveOutColumns("Preis")), "Menge") == [1250, 2000, 3100] * 2
    assert not both.doubts


def test_a_file_from_abroad_changes_nothing_in_one_that_shows_its_own_way():
    both = table_of(GERMAN, "Art,Menge,Preis\nTea,12.5,3.5\nRice,7.25,4.25\n")
    assert values(both, "Menge") == [1250, 2000, 3100, 12.5, 7.25]


@pytest.mark.parametrize("typed", ["1.5", "1,5"])
@pytest.mark.parametrize("text", [GERMAN, AMERICAN])
def test_a_typed_number_is_read_beside_the_others_whichever_its_mark(text, typed):
    table = table_of(text).apply(SetValue(0, "Menge", typed), SetValue(0, "Preis", typed))
    assert values(table, "Menge") == [1.5, 2000, 3100]
    assert values(table, "Preis") == [1.5, 4.25, 7.1]


def test_a_replacement_is_written_as_each_file_writes_its_numbers():
    both = table_of(GERMAN, AMERICAN).apply(Replace("Menge", ("1.250", "1,250"), "0.5"))
    assert values(both, "Menge") == [0.5, 2000, 3100] * 2


def test_a_typed_number_among_words_stays_as_typed():
    assert values(table_of(GERMAN).apply(SetValue(0, "Art", "1.5")), "Art")[0] == "1.5"


def test_one_date_each_way_round_is_a_doubt_with_both_readings():
    days = ["13/02/2024", "02/13/2024", *(f"0{day}/03/2024" for day in range(4, 9))]
    table = table_of("Who,When\n" + "".join(f"Ann,{day}\n" for day in days))
    (doubt,) = table.apply(LeaveOutRows(6)).doubts
    assert [answer.label for answer in doubt.answers[:2]] == [
        "Read the rest: 04/03/2024 is 4 March 2024",
        "Read the rest: 04/03/2024 is 3 April 2024",
    ]


@pytest.mark.parametrize(("answer", "last"), [(0, date(2024, 3, 1)), (1, date(2024, 1, 3))])
def test_the_answer_for_an_unsure_file_leaves_those_that_show_their_way(answer, last):
    firsts = ("13/02/2024", "02/13/2024", "02/05/2024")
    every = table_of(*(f"Who,When\nAna,{day}\nBo,01/03/2024\n" for day in firsts))
    (doubt,) = every.doubts
    every = every.taking(doubt.answers[answer])
    assert values(every, "When")[1::2] == [date(2024, 3, 1), date(2024, 1, 3), last]
    assert not every.doubts


def test_a_code_that_a_workbook_draws_with_zeros_keeps_them_in_a_text():
    def fill(book, sheet):
        sheet.write_row(0, 0, ["Town", "Code", "Staff"])
        for row, (town, code) in enumerate([("Agawam", 1001), ("Albany", 12201)], 1):
            sheet.write_row(row, 0, [town, None, 7 * row])
            sheet.write(row, 1, code, book.add_format({"num_format": "00000"}))

    (table,) = read_tables(excel(fill))
    joined = table.apply(JoinColumns(("Code", "Town"), to="Place"))
    assert values(joined, "Place") == ["01001 Agawam", "12201 Albany"]
    assert table.apply(Pivot("Code", "Staff")).names == ["Town", "01001", "12201"]
