"""Text that is lined up with spaces, and text that only looks so."""

from pathlib import Path

import pytest

from core import read_sheets, read_tables
from core.readers import read
from core.readers.paste import pasted_bytes


def grid(text):
    (table,) = read_tables(pasted_bytes("", text))
    return ["|".join(value or "" for value in row) for row in [table.names, *table.rows()]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Name       Town\nAda Moss   Leeds\nBen Day    New York",
            ["Name|Town", "Ada Moss|Leeds", "Ben Day|New York"],
        ),
        (
            "Tool       Version\n---------- -------\n"
            "fork       2.1\nhoe        3.0\nlong spade 7.0",
            ["Tool|Version", "fork|2.1", "hoe|3.0", "long spade|7.0"],
        ),
        (
            "  PID TTY        TIME CMD\n"
            + "".join(f"{n:5} pts/0  00:00:01 sh\n" for n in (7, 81, 950, 4)),
            ["PID|TTY|TIME|CMD", *(f"{n}|pts/0|00:00:01|sh" for n in (7, 81, 950, 4))],
        ),
        (
            "Item      Out     In\nSeeds   1,200\nRent           3,400\nHose    2,050",
            ["Item|Out|In", "Seeds|1,200|", "Rent||3,400", "Hose|2,050|"],
        ),
        (
            "Ware     Menge   Preis\nGabel       12    0,50\nHacke        3   13,75",
            ["Ware|Menge|Preis", "Gabel|12|0,50", "Hacke|3|13,75"],
        ),
        (
            "品名      数量    単価\nりんご      10     120\nみかん箱     5   1,500",
            ["品名|数量|単価", "りんご|10|120", "みかん箱|5|1,500"],
        ),
        (
            "Item          Qty  Cost\nFork .......    3  ----\nHoe ........    5  4.20",
            ["Item|Qty|Cost", "Fork|3|----", "Hoe|5|4.20"],
        ),
        (
            "            ON     UNIT\nITEM      HAND     COST\n"
            "----     -----    -----\n"
            "Fork         3     2.00\nHoe          5     4.20\n",
            ["ITEM|ON HAND|UNIT COST", "Fork|3|2.00", "Hoe|5|4.20"],
        ),
        (
            "Item Qty Price\nBolt M8 x 40 12 0.50\nHex nut 3 3.75\nBelt 1 1,112.50",
            ["Item|Qty|Price", "Bolt M8 x 40|12|0.50", "Hex nut|3|3.75", "Belt|1|1,112.50"],
        ),
    ],
    ids=[
        "words",
        "dashes",
        "one space",
        "blanks",
        "commas",
        "wide",
        "leaders",
        "two lines",
        "copied",
    ],
)
def test_columns_are_found(text, expected):
    assert grid(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "It was late.  The shop had closed and\n"
        "nobody came.  We waited.  Then we\nleft by the back.  It rained on us.",
        "1.  Buy seeds\n2.  Call the bank\n3.  Post the letter\n4.  Water the beds",
        "Name:    Ada Moss\nTown:    Leeds\nRole:    Gardener",
        "Ada Moss\nBen  Day\nCarla Diaz\nDev  Rao\nEve Long",
        "Ada 020 7946 0001\nBen 020 7946 0002\nCy 020 7946 0003",
    ],
    ids=["prose", "list", "form", "names", "telephones"],
)
def test_other_text_stays_one_column(text):
    assert [cell[4] for cell in read_sheets(text.encode())[0].cells()] == text.splitlines()


@pytest.mark.parametrize("mark", ",;|\t")
def test_values_padded_with_spaces_are_parted_by_their_separator(mark):
    text = "name,    age,  town\nAda,     34,   Leeds\nBen,     27,   York\nCy,      22,   Hull"
    assert read(text.replace(",", mark).encode())[0].separator == mark


def test_a_chosen_separator_is_obeyed():
    (sheet,) = read(b"Name   Town\nAda    Leeds\nBen    York", separator=";")
    assert len(sheet.cells()) == 3


def test_the_sample_report_of_two_pages_is_one_table():
    (table,) = read_tables(Path(__file__).parents[2] / "sample_data/stock_report.txt")
    assert table.names == ["ITEM", "DESCRIPTION", "IN STOCK", "UNIT COST", "VALUE"]
    assert table.shape == (8, 5)
    assert list(table.rows())[3][1] == "SEED TRAY WITH LID, 24 CELLS"
    assert table.title.startswith("LARKFIELD")
    assert not table.doubts


def test_a_long_text_is_cut_where_later_values_leave_room_and_a_misfit_is_named():
    names = ["Ada Moss"] * 2500 + ["Bartholomew Long", "A name that runs into its amount"]
    lines = [f"{at:<7}{name:<18}{at % 90:8.2f}" for at, name in enumerate(names)]
    (sheet,) = read("\n".join(["No     Name                Amount", *lines]).encode())
    assert [cell[4] for cell in sheet.cells()[-4:]] == ["2500", names[-2], "70.00", lines[-1]]
    assert sheet.doubts[0].message.startswith("Row 2503 ")


def test_headings_set_left_go_with_the_numbers_to_their_right():
    text = "         Jan      Feb\nSales        207      101\nRepairs       20       82"
    assert grid(text) == ["Column A|Jan|Feb", "Sales|207|101", "Repairs|20|82"]


def test_values_a_space_apart_fill_the_empty_column_before_them():
    body = "".join(f"        {day}.03.25 J4{day}   7.50\n" for day in range(11, 15))
    text = "Date             Ref    Paid\n" + body
    assert grid(text)[:2] == ["Date|Ref|Paid", "11.03.25|J411|7.50"]


def test_a_statement_goes_on_past_the_number_at_the_foot_of_each_page():
    page = (
        "Date     Details       Paid\n01 Jan   Gas          75.12\n         Ref 8821\n"
        "         Transfer     22.62\n04 Jan   Bakery        4.10\n\n\n\n"
    )
    text = "\f".join(f"{page}           Page {number} of 3\n" for number in (1, 2, 3))
    found = [row.split("|")[1] for row in grid(text)]
    assert found == ["Details", *["Gas Ref 8821", "Transfer", "Bakery"] * 3]


def test_a_form_feed_within_a_line_is_a_space():
    text = (
        "Name            Paid\nHale\f&\fMarsh    1.50\nAda Moss        2.25\nBen Day         4.00"
    )
    assert grid(text)[1] == "Hale & Marsh|1.50"


def test_the_page_lines_of_a_long_report_are_set_aside():
    def page(number):
        body = "".join(f"K{number}{at:<6}Seed mix      {at:6.2f}\n" for at in range(10, 60))
        return f"STOCK LIST            PAGE {number}\n\nCode     Product        Value\n{body}\n"

    (table,) = read_tables("".join(map(page, range(10, 60))).encode())
    assert (table.names, table.shape, table.doubts) == (["Code", "Product", "Value"], (2500, 3), [])


def test_the_head_of_a_page_does_not_break_the_columns():
    def page(number):
        head = (
            f"Valley Farms of the North Riding        Page {number}\nLedger        All accounts\n\n"
        )
        header = "   Posted      Amount   Supplier\n" * (number == 1)
        return (
            head
            + header
            + "".join(f"   2{day}/03/25     {day}.50   Hale and Marsh\n" for day in range(4))
        )

    assert grid(page(1) + page(2))[4:6] == [
        "23/03/25|3.50|Hale and Marsh",
        "20/03/25|0.50|Hale and Marsh",
    ]


def test_a_later_pages_head_is_no_note():
    (table,) = read_tables(Path(__file__).parents[2] / "sample_data" / "stock_report.txt")
    assert (len(table.titles), table.notes) == (1, [])
