"""Bills, statements, rosters and plans, each also with its styles stripped and as a text file."""

import re

import pytest

from tests.layout.drawn import column_of, only, reasons, tables, workbook


def stripped(drawing):
    return workbook(re.sub(r"[*#]", "", drawing))


def as_text(drawing):
    lines = re.sub(r"[*#<^]", "", drawing).split("\n")
    width = max(line.count("|") for line in lines)
    return "\n".join((line + "|" * (width - line.count("|"))).replace("|", "\t") for line in lines)


every_way = pytest.mark.parametrize("saved", [workbook, stripped, as_text])

ITEMS = "*Pos|*Artikel|*Menge|*Preis|*Betrag\n1|Tau|2|4.5|9\n2|Teer|1|12|12\n"
NAMES = ["Pos", "Artikel", "Menge", "Preis", "Betrag"]


@every_way
@pytest.mark.parametrize(
    "form",
    [
        "*Werft Nord|||*Nummer|4711\nKai 3|||*Datum|2024-05-02\n|||*Boot|Möwe",
        "*Werft Nord\n|||Nummer:|4711\n|||Boot:|Möwe\n|||Liegeplatz:|Ost\n",
        "*Nummer|*Datum|*Kunde\n4711|2024-05-02|Ada Berg\n",
        "*Werft Nord\nNummer|4711\n\n*An|||*Von\nAda Berg|||Bo Lund\nKai 3|||Deich 9\n",
        "Boot|Möwe||Eigner|Ada Berg\nNummer|4711||Datum|2024-05-02\nTiefgang|1.4\n",
        "*Miete|<||*Kosten|<\nNummer|4711||Monat|420.5\nZins|0.04||Raten|12\nJahre|1||Rest|10.9\n",
        "*Auftrag|<|<|<|<\nNummer|4711|<|Boot|Möwe\nEigner|Ada Berg|<|Hafen|Kiel",
        "Boot|Möwe|Eigner|Ada Berg|\nNummer|4711|Beginn|2024-05-02|",
        "Lager|||Nummer|4711\nKai 3|||Datum|2024-05-02",
    ],
)
def test_a_form_is_neither_header_nor_table(form, saved):
    table = only(saved(f"{form}\n{ITEMS}"))
    assert (table.names, table.shape, str(table.fields["Nummer"])) == (NAMES, (2, 5), "4711")


@every_way
def test_a_form_of_words_in_merged_cells_is_no_header_level(saved):
    form = "Projekt|Neuer Steg|<|Bauleitung|Ada Berg\nHafen|Kiel Ost|<|Planung|Bo Lund"
    table = only(saved(f"{form}\n{ITEMS}"))
    assert (table.names, table.fields["Bauleitung"]) == (NAMES, "Ada Berg")


@pytest.mark.parametrize("gap", ["", "\n"])
def test_rows_of_labels_over_rows_of_values_are_fields(gap):
    form = "*Absender|<|*Nummer|*Datum|<\nWerft Nord|<|A-11|2024-05-02|<\n"
    form += "*Empfänger|<|*Von|*Nach|<\nAda Berg|<|Kiel|Oslo|<\n"
    table = only(workbook(form + gap + ITEMS))
    assert (table.names, table.fields["Nummer"], table.fields["Nach"]) == (NAMES, "A-11", "Oslo")


@every_way
def test_the_first_line_of_a_printout_is_no_header_level(saved):
    assert only(saved(f"Werft Nord|Lager|Kiel|Seite 1|intern\n{ITEMS}")).names == NAMES


@every_way
def test_units_in_short_brackets_are_part_of_the_header(saved):
    rows = "1|Tau|2|4.5|9\n2|Teer|1|12|12\n|||Summe|21"
    table = only(saved(f"*Pos|*Artikel|*Menge|*Preis|*Betrag\n||(kg)|(kr)|(kr)\n{rows}"))
    assert (table.header_rows, table.shape) == ([1, 2], (3, 5))


@every_way
def test_rules_of_dashes_are_no_rows_but_a_row_of_missing_values_is(saved):
    table = only(saved(f"{ITEMS}---|---|---|---|---\n||-----||------\n|Summe|3||21"))
    assert (table.shape, table.notes) == ((4, 5), ["----- ------"])


@every_way
def test_a_sentence_under_a_list_that_is_partly_filled_in_is_a_note(saved):
    rows = "Reifen|ok|ok\nGabel|ok|ok\nLicht\nHupe|ok|neu\nBremse\nSitz|ok|ok\nGurt"
    note = "Jeden Mangel sofort dem Meister melden."
    assert only(saved(f"Stapler\n*Prüfung|*Montag|*Dienstag\n{rows}\n{note}")).notes == [note]


@every_way
@pytest.mark.parametrize("gap", [0, 4, 12])
@pytest.mark.parametrize("label", ["Summe", "Maksettava"])  # the second is known by its sum alone
def test_totals_under_empty_rows_stay_and_what_follows_does_not(label, gap, saved):
    totals = "\n" * gap + f"|||*{label}|21\n|||Porto|4\n\n*IBAN|DE00 1234\n\nAda||Bo||Cy"
    table = only(saved(ITEMS + totals))
    assert [str(value) for value in column_of(table, -1)] == ["9", "12", "21", "4"]
    assert table.fields["IBAN"] == "DE00 1234"


CALENDARS = [
    "lun|mar|mié|jue|vie|sáb|dom",
    "月|火|水|木|金|土|日",
    "|".join(f"{day}.04.2024" for day in range(10, 17)),
    "29|30|31|1|2|3|4",
    "|".join(f"KW {week}" for week in range(14, 21)),
]
SHIFTS = "".join(f"{name}|F1|F1|off|S2|S2|off|F1\n" for name in ("Ada", "Bo", "Cy", "Di"))
SHIFTS += "Ed|S2|off|F1|F1|off|S2|S2\nFlo|off|S2|S2|off|F1|F1|off\n"


@every_way
@pytest.mark.parametrize("days", CALENDARS)
def test_a_calendar_heads_a_roster_and_the_legend_stays_out(days, saved):
    table = only(saved(f"*Deck\n*Crew|{days}\n{SHIFTS}\n|F1|early|S2|late"))
    assert (table.header_rows, table.shape) == ([2], (6, 8))


@pytest.mark.parametrize("spacer", ["|", "||"])
def test_a_plan_that_is_drawn_in_colours_keeps_its_tasks(spacer):
    table = only(workbook(f"Refit\nTask{spacer}{CALENDARS[2]}\nHaul out\nScrape\nPaint\nLaunch"))
    assert (table.header_rows, table.shape) == ([2], (4, 8))


@every_way
def test_a_pause_is_a_row_of_the_timetable(saved):
    rows = "8:00|Art|Sums\n9:00|Song|Art\n*Lunch|<|<\n13:00|Sums|Song"
    assert only(saved(f"*Time|*Mon|*Tue\n{rows}")).shape == (4, 3)


@every_way
def test_items_without_a_quantity_are_rows(saved):
    rows = "Rope|4\nTar\nOars\nPins|9\nWax\nHooks|2\nNets\nCork\n*Total|15"
    table = only(saved(f"*Item|*Count\n{rows}"))
    assert (table.shape, table.doubts) == ((9, 2), [])


@every_way
@pytest.mark.parametrize("numbers", ["1 1.1 1.2 2 2.1", "A 1 2 B 1"])
def test_a_numbered_heading_is_a_section(numbers, saved):
    rows = "*{}|*Hull\n{}|Planks|4|20\n{}|Nails|9|3\n*{}|*Rig\n{}|Rope|2|9".format(*numbers.split())
    table = only(saved(f"*No|*Work|*Count|*Price\n{rows}"))
    assert [label[2:] for label in column_of(table)] == ["Hull", "Hull", "Rig"]


@every_way
def test_the_second_line_of_an_entry_is_data(saved):
    entries = "".join(
        f"2024-05-0{day}|Card|{day}.5\n|Quay Stores, till {day}\n" for day in (1, 2, 3)
    )
    table = only(saved("*Date|*Text|*Out\n" + entries))
    assert (table.shape, table.doubts) == ((6, 3), [])


def test_a_statement_with_no_header_keeps_its_first_line():
    rows = "*Income\nFees|1990\nGifts|40\n*Total|2030\n\n*Costs\nTar|12\nRope|9\n*Total|21"
    table = only(workbook("*Boat club\n\n" + rows))
    assert (table.header_rows, table.rows()[0]) == ([], ["Income", "Fees", 1990])


@pytest.mark.parametrize(
    "rows",
    [
        "status|open\nberth|12\nowner\nsince|2020-03-01\nboat|Tern\nlength|7.5\nport|Looe",
        "1|Assets\n1.1|Cash\n1.1.1|Till\n1.2|Stock\n2|Debts\n2.1|Loans",
    ],
)
def test_lists_of_names_and_values_and_of_accounts_have_no_header(rows):
    table = only(workbook(rows))
    assert (table.header_rows, table.shape[0]) == ([], rows.count("\n") + 1)


ENTRIES = "*Date|*Text|*Out|*In\n" + "".join(f"2024-05-0{n}|Card|{n}.5|{n}\n" for n in range(1, 5))


@every_way
@pytest.mark.parametrize(
    "page", ["*Quay Bank\n\n{1}Printed 9:15|||Page {0} of 3", "*Quay Bank|||Seite {0}\n{1}"]
)
def test_the_pages_of_a_printed_report_are_one_table(page, saved):
    table = only(saved("\n".join(page.format(n, ENTRIES) for n in (1, 2, 3))))
    assert (table.shape, len(table.titles), table.doubts) == ((12, 4), 1, [])


def test_a_field_that_comes_again_begins_a_new_table():
    found = tables(workbook(f"Port:|Looe\n{ENTRIES}Port:|Oban\n{ENTRIES}"))
    assert [table.fields for table in found] == [{"Port": "Looe"}, {"Port": "Oban"}]


@every_way
def test_a_header_of_another_width_needs_no_gap(saved):
    assert [table.shape for table in tables(saved(ENTRIES + ITEMS))] == [(4, 4), (2, 5)]


def test_a_list_beside_a_shorter_table_is_a_table():
    rows = "*Yards||*Rates\n*Yard||*Coin|*Rate\nLooe||USD|1.1\nOban||GBP|0.8\nWick\nDeal\nRye"
    assert [table.names for table in tables(workbook(rows))] == [["Yard"], ["Coin", "Rate"]]


def test_a_header_alone_is_a_table_of_no_rows_and_says_so():
    table = only("Name,Port,Berth\n")
    assert (table.names, table.shape) == (["Name", "Port", "Berth"], (0, 3))
    assert only("Name,Port,Berth\n", *table.doubts[0].answers[0].corrections).shape == (1, 3)


def test_a_title_written_out_in_every_cell_reads_as_a_merged_one():
    assert only(workbook("Takings|Takings|Takings|Takings\n" + ENTRIES)).header_rows == [2]


def test_a_unit_of_thousands_is_no_number():
    assert only('£000,2024,2023\nSales,"8,412","7,950"\nCosts,"5,100",610').header_rows == [1]


def test_a_header_cut_short_by_its_limit_blames_the_limit():
    book = workbook("Team|Home|<|Away|<\nName|Won|Lost|Won|Lost\nOwls|3|1|2|2\nLarks|1|3|0|4")
    why = reasons(only(book, header_search_rows=1), "header")
    assert "may have 1 row at most" in why
    assert "nothing that marks it" not in why
