import pytest

from core import Settings, UnreadableInput, read_tables
from tests.readers.workbooks import cells, first_sheet, remarks


def page(charset, text):
    return f'<meta charset="{charset}"><table><tr><td>{text}</table>'


@pytest.mark.parametrize(
    ("charset", "text"),
    [
        ("iso-8859-2", "śląskie"),
        ("iso-8859-15", "950 €"),
        ("iso-8859-1", "Crème"),
        ("iso-8859-5", "Москва"),
    ],
)
def test_a_declared_encoding_wins(charset, text):
    sheet = first_sheet(page(charset, text).encode(charset))
    assert (cells(sheet), sheet.doubts) == ({"A1": text}, ())


def test_a_declaration_left_over_from_a_template_does_not():
    assert cells(page("iso-8859-1", "Größe").encode()) == {"A1": "Größe"}
    assert cells(page("utf-8", "Größe für Wärme").encode("cp1252")) == {"A1": "Größe für Wärme"}


def test_a_broken_byte_is_one_click_from_losing_only_itself():
    data = page("utf-8", "Größe für<td>Caf?").encode().replace(b"?", b"\xc3")
    (doubt,) = (doubt for doubt in read_tables(data)[0].doubts if doubt.chooser)
    assert doubt.answers[0].label == "It is “Größe”"
    sheet = read_tables(data, Settings(**doubt.answers[0].settings))[0].original
    assert cells(sheet) == {"A1": "Größe für", "B1": "Caf\ufffd"}
    assert "in B1 is broken" in remarks(sheet)


def test_a_guess_shows_the_words_that_depend_on_it_and_offers_the_other_reading():
    data = "Date;Name;Sum\n03-03-2025;Bäckerei Müller;4\n04-03-2025;José Muñoz;14".encode("cp1252")
    (table,) = read_tables(data)
    (doubt,) = (doubt for doubt in table.doubts if doubt.chooser == "encoding")
    assert table.rows()[1][1] == "José Muñoz"
    assert "“Muñoz”" in doubt.message
    (other,) = read_tables(data, Settings(**doubt.answers[0].settings))
    assert doubt.answers[0].label.removeprefix("It is “")[:-1] in str(other.rows())
    assert not any(doubt.chooser for doubt in other.doubts)


def test_a_tiny_file_with_a_control_character_is_text():
    assert cells(b"a,b\n1,x\x02y") == {"A1": "a", "B1": "b", "A2": "1", "B2": "x\x02y"}


@pytest.mark.parametrize(
    "text", ['[{"a": 1}]', '{\n "a": [1, 2]\n}', '{"a":1}\n{"a":2}', "[[1,2]]"]
)
def test_json_is_named_as_such(text):
    with pytest.raises(UnreadableInput, match="data file in JSON"):
        read_tables(text.encode())


def test_a_value_in_json_makes_no_json_file():
    assert cells(b'{"a": 1}\tx\n{"a": 2}\ty')["B2"] == "y"


def test_a_code_page_of_windows_is_not_doubted_for_its_twin_in_iso():
    (table,) = read_tables("Πόλη;Ποσό\nΆρτα;12\nΑθήνα πληρωμή;30\n".encode("cp1253"))
    assert (table.rows()[0][0], list(table.doubts)) == ("Άρτα", [])
