import pytest

from tests.layout.drawn import column_of, only, workbook

HEADER = "*Item|*Sold|*Kept\n"


def with_sections(label):
    first, second = label.format("Fruit"), label.format("Nuts")
    return workbook(f"{HEADER}{first}\nPears|1|2\nPlums|3|4\n{second}\nCobs|5|6")


@pytest.mark.parametrize("label", ["*{}", "{}|<|<", "={}"])
def test_section_rows_become_a_leading_column(label):
    table = only(with_sections(label))
    assert table.names == ["Section", "Item", "Sold", "Kept"]
    assert column_of(table) == ["Fruit", "Fruit", "Nuts"]


def test_section_rows_can_be_kept_or_left_out():
    assert only(with_sections("*{}"), sections="keep").shape == (5, 3)
    assert only(with_sections("*{}"), sections="leave out").shape == (3, 3)


def test_nested_sections_get_a_column_each():
    rows = "*Food\n>*Fruit\n>>Pears|1|2\n>*Nuts\n>>Cobs|5|6\n*Wood\n>*Logs\n>>Ash|7|8"
    assert [row[:3] for row in only(workbook(HEADER + rows)).rows()] == [
        ["Food", "Fruit", "Pears"],
        ["Food", "Nuts", "Cobs"],
        ["Wood", "Logs", "Ash"],
    ]


def test_labels_that_look_alike_nest_when_one_stands_under_another():
    rows = "*Food\n*Fruit\nPears|1|2\n*Nuts\nCobs|5|6\n*Wood\n*Logs\nAsh|7|8"
    table = only(workbook(HEADER + rows))
    assert column_of(table) == ["Food", "Food", "Wood"]
    assert column_of(table, 1) == ["Fruit", "Nuts", "Logs"]


def test_a_section_ends_with_its_indent():
    table = only(workbook(HEADER + "Fruit\n>Pears|1|2\n>Plums|3|4\nAll|4|6"))
    assert column_of(table) == ["Fruit", "Fruit", None]


def test_a_grand_total_is_in_no_section_but_a_subtotal_is():
    rows = "*Fruit\nPears|1|2\n{0}*Nuts\nCobs|5|6\nTotal|6|8"
    assert column_of(only(workbook(HEADER + rows.format(""))))[-1] is None
    assert column_of(only(workbook(HEADER + rows.format("Total|1|2\n"))))[-1] == "Nuts"


def test_a_row_with_its_values_missing_is_kept_and_can_be_a_section():
    book = workbook(HEADER + "Pears|1|2\nPlums\nFigs|3|4\nLimes|5|6")
    table = only(book)
    assert column_of(table) == ["Pears", "Plums", "Figs", "Limes"]
    assert column_of(table.other_readings[0].tables[0]) == [None, "Plums", "Plums"]


def test_a_label_wrapped_over_two_rows_is_no_section():
    table = only(
        workbook(HEADER + "Figs|3|4\nPears picked before the\n>first frost|1|2\nLimes|5|6")
    )
    assert table.shape == (4, 3)


def test_a_lone_number_is_data():
    table = only(workbook(HEADER + "Pears|1|2\n|8\nFigs|3|4"))
    assert (table.shape, table.doubts) == ((3, 3), [])


def test_prose_under_each_record_is_data():
    story = "In which the crew sets out again, loses the chart, and is home in time for a late tea."
    rows = "".join(f"<tr><td>{n}<td>Part {n}<tr><td colspan=2>{story}" for n in (1, 2, 3))
    table = only(f"<table><tr><th>No.<th>Title{rows}</table>")
    assert (table.shape, table.notes) == ((6, 2), [])


def test_sections_without_indents_end_at_the_totals_of_their_names():
    rows = "Fruit\nPears|1|2\nCitrus\nLimes|3|4\nTotal Citrus|3|4\n"
    rows += "Figs|5|6\nTotal Fruit|9|12\nBags|1|1"
    labels = {row[2]: row[:2] for row in only(workbook(HEADER + rows)).rows()}
    assert (labels["Limes"], labels["Figs"]) == (["Fruit", "Citrus"], ["Fruit", None])
    assert labels["Bags"] == [None, None]
