"""PDFs: ruled tables, tables found by alignment, tables over pages, and what is refused."""

import struct
import zlib
from pathlib import Path

import numpy as np
import pytest

from core import Settings, UnreadableInput, read_sheets, read_tables
from core.readers import read
from core.readers.pdf import process
from core.readers.pdf.picture import page_picture
from tests.readers.pdf_helpers import boxed, frame, line, pdf, picture, rows, text

HEADER = ["Date", "Description", "Paid out", "Paid in", "Balance"]
XS = [40, 120, -400, -470, -550]
MERGED = [
    (0, 0, 2, 1, "Region"),
    (0, 1, 1, 2, "Sales"),
    (1, 1, 1, 1, "Spring"),
    (1, 2, 1, 1, "Autumn"),
    (2, 0, 2, 1, "North"),
    *((2 + at // 2, 1 + at % 2, 1, 1, str(15 + at * at)) for at in range(4)),
]
PROSE = "The harvest was late this year in each of the regions"


def entries(count, start=0, credits=True):
    return [
        [
            f"{1 + at % 28:02}/03/2024",
            "Card payment to the garden|Centre at Mill Lane" if at % 4 == 1 else "Corner Bakery",
            *([f"{at + 3}.50", ""] if at % 3 or not credits else ["", f"1,{at:03}.00"]),
            f"{900 + 7 * at}.25",
        ]
        for at in range(start, start + count)
    ]


def values(table):
    return [[value or "" for value in row] for row in table.rows()]


def unwrapped(table):
    return [[cell.replace("|", " ") for cell in row] for row in table]


def only_table(*drawn):
    (table,) = read_tables(pdf(*drawn))
    return table


def test_rules_give_the_real_merges_and_the_caption_is_the_title():
    assert read_sheets(pdf(boxed(MERGED)))[0].cells() == MERGED
    data = pdf(text(50, 90, "Table 2: Apples sold") + boxed(MERGED))
    (table,) = read_tables(data)
    assert table.names == ["Region", "Sales > Spring", "Sales > Autumn"]
    assert (table.title, table.doubts) == ("Table 2: Apples sold", [])


def test_shading_and_white_strokes_on_white_are_no_rules():
    shading = "0.9 g " + frame(53, 102, 147, 138, "f") + "0 g "
    unseen = "1 G " + line(215, 100, 215, 180)
    assert read_sheets(pdf(shading + boxed(MERGED) + unseen))[0].cells() == MERGED


def test_a_page_printed_sideways_is_turned():
    assert read_sheets(pdf("0 1 -1 0 842 0 cm " + boxed(MERGED, top=400)))[0].cells() == MERGED


@pytest.mark.parametrize("align", ["top", "middle", "bottom"])
def test_wrapped_cells_stay_one_cell_and_plain_columns_raise_no_doubt(align):
    table = only_table(rows([HEADER, *entries(9)], XS, pitch=14, bold_first=True, align=align))
    assert (table.names, values(table)) == (HEADER, unwrapped(entries(9)))
    assert not table.original.doubts


def test_rows_stay_apart_where_the_page_is_drawn_column_by_column():
    table = [["Date", "Shop"], *([f"0{day}/03/2024", f"Stall {day}"] for day in range(1, 5))]
    drawn = (
        rows([row[at : at + 1] for row in table], [x], pitch=12, bold_first=True)
        for at, x in enumerate(XS[:2])
    )
    assert values(only_table("".join(drawn))) == table[1:]


def test_rows_are_found_where_only_the_columns_are_ruled():
    down = "".join(line(x, 88, x, 300) for x in (35, 115, 330, 405, 475, 555))
    across = "".join(line(35, y, 555, y) for y in (88, 104, 300))
    table = only_table(down + across + rows([HEADER, *entries(8)], XS))
    assert values(table) == unwrapped(entries(8))


def test_an_amount_beside_the_last_line_of_its_description():
    lines = [HEADER]
    for at in range(4):
        lines += [
            [f"0{at + 1}/03/2024" * (at != 2), "CORNER SHOP"],
            ["", "LEEDS", f"{at}.50", "", "9.00"],
        ]
    table = only_table(rows(lines, XS, pitch=12, bold_first=True))
    assert [row[1:3] for row in values(table)] == [
        ["CORNER SHOP LEEDS", f"{at}.50"] for at in range(4)
    ]


@pytest.mark.parametrize("repeats_header", [True, False])
def test_a_statement_of_three_pages_is_one_table(repeats_header):
    parts = [entries(30), entries(30, 30, credits=False), entries(1, 61)]
    address = [["Ms A Moss", "Account: 12345678"], ["4 Mill Lane", "Sort code: 11-22-33"]]
    drawn = [
        text(40, 30, "Larkfield Savings")
        + (rows(address, [40, 400], 70) if at == 0 else "")
        + rows(
            [HEADER] * (repeats_header or not at) + part,
            XS,
            160,
            bold_first=repeats_header or not at,
        )
        + text(250, 810, f"Page {at + 1} of 3")
        for at, part in enumerate(parts)
    ]
    table = only_table(*drawn)
    assert (table.names, values(table)) == (HEADER, unwrapped(parts[0] + parts[1] + parts[2]))
    assert [part.page for part in table.original.page_parts] == [1, 2, 3]


def test_a_small_table_at_the_head_of_each_page_does_not_part_the_statement():
    def page(at):
        account = [["Name", "Code", "Account", "Sheet"], ["A Moss", "K2", "12345678", f"4{at}"]]
        head = rows(account, [40, 200, 300, 500], 120, bold_first=True)
        return head + rows([HEADER, *entries(8, 8 * at)], XS, 240, bold_first=True)

    assert [table.shape for table in read_tables(pdf(page(0), page(1)))] == [(16, 5)]


def test_a_row_that_a_page_break_cuts_is_one_row():
    first = rows([HEADER, *entries(35), ["28/03/2024", "Seeds from", "1.00", "", "2.00"]], XS)
    table = only_table(first, rows([HEADER, ["", "the market"], *entries(3)], XS, bold_first=True))
    assert values(table)[35][1] == "Seeds from the market"
    assert table.shape == (39, 5)


def test_tables_with_captions_of_their_own_stay_apart_over_pages():
    drawn = (text(50, 90, f"Table {at}: Sales") + boxed(MERGED) for at in (1, 2))
    assert [table.title for table in read_tables(pdf(*drawn))] == [
        "Table 1: Sales",
        "Table 2: Sales",
    ]


def test_totals_under_the_rules_of_an_invoice_are_its_rows():
    items = [["Item", "Qty", "Amount"], ["Trowel", "2", "8.40"], ["Fork", "1", "21.50"]]
    cells = [(r, c, 1, 1, cell) for r, row in enumerate(items) for c, cell in enumerate(row)]
    table = only_table(boxed(cells) + rows([["Total", "29.90"]], [154, 254], 176))
    assert values(table) == [*items[1:], ["", "Total", "29.90"]]


def test_group_headings_and_centred_labels_without_rules():
    drawn = text(268, 84, "2023") + text(428, 84, "2024")
    xs = [40, 120, -260, -340, -420, -500]
    drawn += rows([["Region", "Crop", "Units", "Value", "Units", "Value"]], xs)
    for top, region in ((116, "North"), (164, "South")):
        crops = [["", crop, "11", "250", "13", "410"] for crop in ("Oats", "Rye", "Beans")]
        drawn += text(40, top + 16, region) + rows(crops, xs, top)
    table = only_table(drawn)
    assert table.names[2:] == ["2023 > Units", "2023 > Value", "2024 > Units", "2024 > Value"]
    assert [row[0] for row in table.rows()] == ["North"] * 3 + ["South"] * 3


def test_prose_beside_a_table_is_no_column_of_it():
    prose = "".join(text(30, 100 + 12 * at, PROSE) for at in range(9))
    crops = [["Crop", "Area"], ["Oats", "12"], ["Rye", "40"], ["Beans", "7"]]
    table = only_table(prose + rows(crops, [400, -550], pitch=12, bold_first=True))
    assert [table.names, *values(table)] == crops


def test_prose_lists_contents_and_charts_are_no_tables():
    prose = "".join(text(x, 60 + 12 * at, PROSE[:40]) for x in (30, 320) for at in range(8))
    steps = rows([[f"{at}.", "Water the beds"] for at in range(1, 7)], [40, 70], 220)
    contents = rows(
        [[f"Chapter {c} " + "." * 40, str(3 + 4 * n)] for n, c in enumerate("ABCDE")], [40, -400]
    )
    scale = rows(
        [[str(mark), str(mark // 10)] for mark in range(500, -1, -100)], [-60, 400], 300, 30
    )
    grid = "".join(line(70, y, 390, y) for y in range(297, 450, 30))
    bars = "".join(frame(x, 200 + x // 2, x + 30, 447) for x in range(200, 360, 50))
    with pytest.raises(UnreadableInput, match="No table was found"):
        read(pdf(prose + steps, contents, scale + grid + bars))


def test_a_raised_mark_does_not_join_its_number():
    first, mark = text(154, 154, "15"), text(166, 150, "2", size=6)
    drawn = boxed(MERGED).replace(first, first + mark)
    assert (2, 1, 1, 1, "15²") in read_sheets(pdf(drawn))[0].cells()


def test_columns_that_spill_onto_the_next_page_and_a_scanned_page_are_doubted():
    table = [HEADER, *(row for row in entries(9) if "|" not in row[1])]
    wide = pdf(rows([row[:4] for row in table], XS), rows([row[4:] for row in table], [40]))
    assert "More columns" in read_tables(wide)[0].doubts[0].message
    assert "Page 2 is only a picture" in only_table(boxed(MERGED), picture()).doubts[0].message


def test_a_row_that_lines_up_but_was_not_taken_is_named():
    stray = text(40, 580, "Table 9: Late") + rows([["Later", "Fee", "", "", "950.25"]], XS, 600)
    table = only_table(rows([HEADER, *entries(5)], XS) + stray)
    assert table.doubts[0].message.startswith("“Later Fee 950.25” on page 1")


LOCK = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf(picture()), "is a scan"),
        (pdf(boxed(MERGED), trailer=LOCK), "locked with a password"),
        (pdf(boxed(MERGED), boxed(MERGED))[:-400], "cut off"),
        (b"%PDF-1.7\nnonsense\n%%EOF", "damaged"),
        (pdf(*[""] * (process.MAX_PAGES + 1)), "has 501 pages"),
    ],
    ids=["scan", "locked", "cut off", "broken", "too long"],
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(UnreadableInput, match=cause):
        read(data)


@pytest.mark.parametrize("failure", ["os._exit(139)", "time.sleep(60)"])
def test_a_crash_or_a_hang_in_the_library_ends_in_a_message(failure, tmp_path, monkeypatch):
    child = tmp_path / "child.py"
    child.write_text(f"import os, time\nprint(2, 1, flush=True)\nos.write(1, b'{{')\n{failure}")
    monkeypatch.setattr(process, "_FOLDER", tmp_path)
    monkeypatch.setattr(process, "_MOST_SECONDS", 0.3)
    with pytest.raises(UnreadableInput, match="damaged"):
        read(pdf(boxed(MERGED)))


def test_the_picture_of_a_page_outlines_the_table():
    data = pdf("", boxed(MERGED))
    (part,) = read_sheets(data)[0].page_parts
    png = page_picture(data, part)
    width, height = struct.unpack(">II", png[16:24])
    pixels = np.frombuffer(zlib.decompress(png[41:-16]), np.uint8).reshape(height, -1)[:, 1:]
    ys, xs = np.nonzero(np.ptp(pixels.reshape(height, width, 3), axis=2) > 200)
    in_points = np.array([xs.min(), ys.min(), xs.max(), ys.max()]) * 842 / height
    assert in_points == pytest.approx([45, 95, 355, 185], abs=2)


def test_the_sample_is_one_table_and_reports_its_progress():
    data, told = (Path(__file__).parents[2] / "sample_data/garden_statement.pdf").read_bytes(), []
    (sheet,) = read(data, progress=told.append)
    assert len(sheet.page_parts) > 1
    assert told == sorted(told) and len(told) > len(sheet.page_parts)


ORDER = [["1", "00417", "10", "Pack"], ["2", "00533", "35", "Box"], ["3", "10021", "2.5", "Hour"]]


@pytest.mark.parametrize("ruled", [True, False])
def test_a_number_set_right_stays_apart_from_the_text_in_the_next_cell(ruled):
    header = ["Pos.", "Item no.", "Qty", "Unit"]
    drawn = rows([header], [51, 151, 251, 351], top=114, bold_first=True)
    drawn += rows(ORDER, [-149.3, 150.7, -349.3, 350.7], top=134, pitch=20)
    grid = boxed([(row, column, 1, 1, "") for row in range(4) for column in range(4)])
    table = only_table(drawn + grid * ruled)
    assert [table.names, *values(table)] == [header, *ORDER]


def test_headings_set_left_go_with_the_numbers_to_their_right():
    body = [["Sales", "207", "101"], ["Repairs", "20", "82"], ["Rent", "31", "7"]]
    drawn = rows([["", "Jan", "Feb"]], [50, 150, 250], bold_first=True)
    table = only_table(drawn + rows(body, [50, -248, -348], top=116))
    assert (table.names[1:], values(table)) == (["Jan", "Feb"], body)


def invoice(number, summary=()):
    head = text(40, 60, "Moss Garden Supplies") + text(350, 60, f"Invoice no: {number}")
    head += rows([["Date", "Account"], ["03/04/2025", "00710"]], [350, 460], top=90, pitch=12)
    head += rows(summary, [40, -250], top=150)
    return pdf(head + rows([HEADER, *entries(6)], XS, top=300, bold_first=True))


def test_labelled_values_above_a_table_are_its_fields():
    (table,) = read_tables(invoice("A-17"), Settings(field_columns=("Invoice no",)))
    assert table.fields == {"Invoice no": "A-17", "Date": "03/04/2025", "Account": "00710"}
    assert table.names == ["Invoice no", *HEADER]
    assert values(table) == [["A-17", *row] for row in unwrapped(entries(6))]


def test_a_small_block_of_figures_over_a_table_is_kept_as_its_fields():
    summary = [["Seeds", "12.00"], ["Tools", "7.25"], ["Soil", "3.10"], ["Pots", "9.95"]]
    (table,) = read_tables(invoice("A-17", summary))
    assert table.fields.items() >= dict(summary).items()
