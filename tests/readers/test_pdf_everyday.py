"""Invoices, statements and price lists as PDFs, and the doubts that they raise."""

from dataclasses import replace

import pytest

from core import Settings, read_tables
from core.readers.aligned.right_to_left import in_reading_order, joined_in_reading_order
from tests.readers.pdf_helpers import boxed, frame, line, pdf, rows, text
from tests.readers.test_pdf import HEADER, XS, only_table, values

BILL = ["Item", "Qty", "Price", "Amount"]
BILL_XS = [40, -330, -430, -550]


def statement(count):
    balance, found = 900_00, []
    for at in range(count):
        cents = 1_25 + 7_10 * at
        balance += cents if at % 3 == 0 else -cents
        amounts = [f"{cents / 100:.2f}", ""][:: 1 if at % 3 else -1]
        found.append([f"{13 + at}/03/2024", f"Stall {at}", *amounts, f"{balance / 100:.2f}"])
    return found


def taken(data, doubt):
    return read_tables(data, replace(Settings(), **doubt.answers[0].settings))[0]


def test_rows_go_on_after_a_wide_gap_and_after_a_remark():
    body, remark = (
        statement(9),
        "Please keep each receipt until you have checked it against this list",
    )
    drawn = rows([HEADER, *body[:3]], XS, bold_first=True) + rows(body[3:6], XS, top=260)
    table = only_table(drawn + text(40, 330, remark) + rows(body[6:], XS, top=370))
    assert [row[-5:] for row in values(table) if row[-1]] == body


def test_an_invoice_of_one_item_has_its_details_and_its_totals_far_below():
    drawn = rows([BILL, ["Repair", "2", "40.00", "80.00"]], BILL_XS, pitch=24, bold_first=True)
    drawn += text(46, 136, "Parts included") + text(46, 148, "Note: done on site")
    totals = [["Subtotal", "80.00"], ["VAT 20%", "16.00"], ["Total", "96.00"]]
    table = only_table(drawn + rows(totals, BILL_XS[2:], top=600) + text(40, 616, "Thank you"))
    assert values(table) == [
        ["Repair Parts included Note: done on site", "2", "40.00", "80.00"],
        *(["", "", *row] for row in totals),
    ]
    assert table.notes == ["Thank you"]


def test_a_date_that_wraps_is_no_row():
    lines = [HEADER]
    for day in range(1, 6):
        lines += [[f"0{day} Mar", "CARD PAYMENT", "4.50", "", "9.00"], ["2025", "LEEDS"]]
    table = only_table(rows(lines, XS, pitch=12, bold_first=True))
    assert [row[:2] for row in values(table)] == [
        [f"0{day} Mar 2025", "CARD PAYMENT LEEDS"] for day in range(1, 6)
    ]


def test_a_space_that_is_not_drawn_is_no_edge_where_kerning_narrows_it():
    drawn = rows([HEADER, *([row[0], "", *row[2:]] for row in statement(6))], XS, bold_first=True)
    for y in range(116, 212, 16):
        drawn += text(120, y, "CITY BUS") + text(173.5, y, "TRAVEL CARD")
    assert {row[1] for row in values(only_table(drawn))} == {"CITY BUS TRAVEL CARD"}


def test_records_of_two_lines_keep_both():
    records = [
        [[kind, "Blue", "Acme", size], [f"S{at}", "Shed", "Kept"]]
        for at, (kind, size) in enumerate(
            [("Bike", "26"), ("Scooter", "Small"), ("Bike", "28"), ("Cart", "20"), ("Bike", "24")]
        )
    ]
    xs = [40, 160, 280, 400]
    drawn = rows([["Kind", "Colour", "Make", "Wheel"]], xs, bold_first=True)
    drawn += "".join(rows(one, xs, 130 + 40 * at, pitch=12) for at, one in enumerate(records))
    assert [row[0] for row in values(only_table(drawn))] == [
        row[0] for one in records for row in one
    ]


def test_a_group_heading_covers_the_columns_that_it_is_centred_over():
    xs = [40, -260, -340, -420]
    body = [[f"Tray {size}", "4.50", "4.10", "3.80"] for size in "SML"]
    drawn = text(300, 84, "Price") + rows([["Item", "Single", "Box", "Pallet"], *body], xs)
    assert only_table(drawn).names[1:] == ["Price > Single", "Price > Box", "Price > Pallet"]


def test_tables_side_by_side_are_parted_by_their_rules():
    pay = [["Earnings", "Amount"], ["Basic", "900.00"], ["Bonus", "50.00"], ["Travel", "12.00"]]
    off = [["Deductions", "Amount"], ["Tax", "180.00"], ["Pension", "45.00"], ["Union", "3.00"]]
    drawn = rows(
        [a + b for a, b in zip(pay, off, strict=True)], [40, -250, 320, -550], bold_first=True
    )
    found = read_tables(pdf(drawn + line(40, 104, 250, 104) + line(320, 104, 550, 104)))
    assert [[one.names, *values(one)] for one in found] == [pay, off]


def test_a_panel_beside_a_table_is_no_column_of_it():
    body = [[f"Hook {at}", "2", "1.50", "3.00"] for at in range(9)]
    panel = (
        text(470, 70, "How to pay") + text(470, 84, "By transfer") + text(470, 148, "Or by card")
    )
    table = only_table(rows([BILL, *body], [40, -230, -330, -420], bold_first=True) + panel)
    assert values(table) == body


def test_a_merged_label_holds_on_after_a_page_break():
    def page(label, first):
        head = [(0, column, 1, 1, name) for column, name in enumerate(["Holder", "Shop", "Paid"])]
        cells = [
            (r, c, 1, 1, one) for r in (1, 2, 3) for c, one in ((1, "Inn"), (2, f"{first + r}.50"))
        ]
        return boxed([*head, (1, 0, 3, 1, label), *cells])

    assert [row[0] for row in only_table(page("Ada", 0), page("", 3)).rows()] == ["Ada"] * 6


def test_labels_beside_the_boxes_of_totals_are_no_merged_cells():
    items = [["Item", "Price", "Amount"], ["Fork", "4.00", "8.00"], ["Hoe", "2.00", "2.00"]]
    drawn = boxed([(r, c, 1, 1, one) for r, row in enumerate(items) for c, one in enumerate(row)])
    drawn += frame(250, 160, 350, 180) + rows([["Total", "10.00"]], [-246, 254], 174)
    assert values(only_table(drawn))[-1] == ["", "Total", "10.00"]


def test_a_balance_that_skips_names_the_rows():
    body = statement(12)
    assert not only_table(rows([HEADER, *body], XS, bold_first=True)).doubts
    (doubt,) = only_table(rows([HEADER, *body[:5], *body[6:]], XS, bold_first=True)).doubts
    assert doubt.message.startswith("The balance skips by 36.75 between rows 6 and 7")


def test_quantity_times_price_parts_two_columns_that_touch():
    body = [["Fork", "3 EUR 2.50", "7.50"], ["Hoe", "2 EUR 4.25", "8.50"]]
    table = only_table(
        rows([["Item", "Q Per unit", "Amount"], *body], [40, -300, -400], bold_first=True)
    )
    assert values(table) == [["Fork", "3", "EUR 2.50", "7.50"], ["Hoe", "2", "EUR 4.25", "8.50"]]


def test_a_column_that_may_be_two_is_doubted_and_its_button_splits_it():
    body = [[f"{day}/03/2024", f"Card fee {day}.50", "9.00"] for day in range(20, 25)]
    data = pdf(rows([["Date", "Details", "Balance"], *body], [40, 150, -400], bold_first=True))
    (doubt,) = read_tables(data)[0].doubts
    assert doubt.message.startswith("Column B may be two, as in B2")
    assert values(taken(data, doubt))[0] == ["20/03/2024", "Card fee", "20.50", "9.00"]


def test_a_line_that_may_be_a_row_is_doubted_and_its_button_joins_it():
    fork, hoe = (
        ["Garden fork with a long handle", "1", "9.00", "9.00"],
        ["Hoe", "2", "4.00", "8.00"],
    )
    data = pdf(rows([BILL, fork, hoe, ["Ash"], fork, hoe], BILL_XS, pitch=12, bold_first=True))
    doubt = read_tables(data)[0].doubts[0]
    assert doubt.message.startswith("“Ash” in A4 was read as a row of its own")
    assert values(taken(data, doubt))[1][0] == "Hoe Ash"


def test_edges_that_a_person_drew_decide_and_must_be_numbers():
    data = pdf(rows([["Code Item", "Qty"], *[["K111 Fork", "3"]] * 4], [50, -300], bold_first=True))
    (table,) = read_tables(data, Settings(column_edges=("1: 77 200",)))
    assert [table.names, values(table)[0]] == [["Code", "Item", "Qty"], ["K111", "Fork", "3"]]
    with pytest.raises(ValueError, match="column_edges"):
        Settings(column_edges=("left",))


def test_edges_that_were_drawn_for_another_file_raise_a_doubt():
    data = pdf(rows([["Item", "Qty"], *[["Wheelbarrow", "3"]] * 4], [50, -300], bold_first=True))
    assert not read_tables(data, Settings(column_edges=("1: 200",)))[0].doubts
    doubt = read_tables(data, Settings(column_edges=("1: 77 200",)))[0].doubts[0]
    assert "“Wheelbarrow”" in doubt.message
    assert doubt.answers[0].settings == {"column_edges": ()}


@pytest.mark.parametrize(
    ("from_the_left", "read"),
    [
        ("ديرب قودنص", "صندوق بريد"),
        ("(םירטמ 25) לבכ", "כבל (25 מטרים)"),
        ("USB C לבכ", "כבל USB C"),
    ],
)
def test_right_to_left_text_is_put_in_its_order_of_reading(from_the_left, read):
    assert joined_in_reading_order(list(map(in_reading_order, from_the_left.split()))) == read


def test_a_description_goes_on_at_the_top_of_a_page_without_a_header():
    body = statement(6)
    first = rows([HEADER, *body[:3]], XS, top=700, bold_first=True)
    table = only_table(first, text(120, 60, "at the market") + rows(body[3:], XS, top=76))
    assert [row[1] for row in values(table)][2:4] == ["Stall 2 at the market", "Stall 3"]


def test_the_items_of_a_form_in_one_frame_are_parted_from_its_letterhead():
    drawn = frame(40, 40, 550, 400) + line(300, 40, 300, 100) + line(450, 140, 450, 400)
    drawn += "".join(line(40, y, 550, y) for y in (100, 140, 160))
    drawn += rows([["Moss Ltd", "Number: 17"], ["Leeds", "Date: 21 May"]], [50, 310], top=60)
    drawn += rows([["Customer:", "Hale", "Town:", "York"]], [50, 150, 300, 400], top=120)
    table = only_table(drawn + rows([["Item", "Amount"], ["Repair", "80.00"]], [50, -540], 154, 24))
    assert [table.names, *values(table)] == [["Item", "Amount"], ["Repair", "80.00"]]
    assert table.fields["Customer"] == "Hale"


def test_totals_in_a_box_of_their_own_are_rows_of_the_items():
    items = [["Item", "Price", "Amount"], ["Fork", "4.00", "8.00"], ["Hoe", "2.00", "2.00"]]
    totals = [["Tax", "1.00"], ["Total", "11.00"]]
    drawn = (
        boxed([(r, c, 1, 1, one) for r, row in enumerate(part) for c, one in enumerate(row)], x, y)
        for part, x, y in ((items, 50, 100), (totals, 150, 200))
    )
    assert values(only_table("".join(drawn)))[2:] == [["", *row] for row in totals]


STOCK = [
    ["Item", "Town", "Qty"],
    ["Fork", "Leeds", "7.6"],
    ["Hoe", "York", "12"],
    ["Rake", "Hull", "3"],
]
STOCK_XS = [50, 150, 250]
BODY = rows(STOCK[1:], STOCK_XS, top=116)


@pytest.mark.parametrize(
    "drawn",
    [
        "q 2.5 Tc " + rows(STOCK[:1], STOCK_XS, bold_first=True) + "Q " + BODY,
        "".join(
            f"BT /B 10 Tf .7 .7 -.7 .7 {x} 742 Tm ({name}) Tj ET\n"
            for x, name in zip(STOCK_XS, STOCK[0], strict=True)
        )
        + BODY,
        "0.9 g " + text(70, 150, "COPY", size=70) + "0 g " + rows(STOCK, STOCK_XS, bold_first=True),
        text(50, 116, "F")
        + text(68, 116, "k")
        + text(250, 116, "7")
        + text(262, 116, "6")
        + rows(STOCK, STOCK_XS, bold_first=True),
    ],
    ids=["letter-spaced", "slanted headings", "watermark", "drawn in strips"],
)
def test_text_that_is_drawn_in_an_odd_way(drawn):
    table = only_table(drawn)
    assert [table.names, *values(table)] == STOCK


def test_a_rule_parts_two_texts_that_nearly_touch():
    grid = boxed([(row, column, 1, 1, "") for row in range(3) for column in range(2)])
    body = [["Item", "Town"], ["Fork", "Leeds"], ["Hoe", "York"]]
    table = only_table(grid + rows(body, [-149.6, 150.4], top=114, pitch=20, bold_first=True))
    assert [table.names, *values(table)] == body


def test_headings_that_wrap_are_no_groups_and_totals_further_right_make_no_column():
    xs = [40, 70, 150, -300, -360, -420]
    head = rows(
        [["", "Item", "", "", "Unit"], ["No", "code", "Name", "Qty", "price", "Amount"]],
        xs,
        pitch=12,
    )
    body = [[str(at), f"K-{at}", "Fork", "2", "1.50", "3.00"] for at in range(1, 4)]
    table = only_table(
        head + rows(body, xs, top=130) + rows([["Total", "9.00"]], [-420, -550], 178)
    )
    assert table.names == ["No", "Item code", "Name", "Qty", "Unit price", "Amount"]
    assert (values(table), table.fields) == (body, {"Total": "9.00"})


def test_records_under_a_header_of_two_lines_are_offered_as_one_row_each():
    xs = [40, 160, 280, 400]
    drawn = rows([["Kind", "Colour", "", "Wheel"], ["Serial", "Owner", "Place"]], xs, pitch=20)
    drawn += line(40, 106, 450, 106) + line(40, 126, 320, 126)
    for at in range(5):
        record = [["Bike", "Blue", "", f"2{at}"], [f"S{at}", "Moss", "Shed"]]
        drawn += rows(record, xs, 150 + 40 * at, pitch=12)
    table = only_table(drawn)
    assert table.shape == (10, 4)
    assert 5 in [one.table.shape[0] for one in table.suggestions if "every 2 rows" in one.label]
