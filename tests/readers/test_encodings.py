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


@pytest.mark.parametrize(
    ("charset", "text"), [("utf-8", "Größe für"), ("utf-8", "Size"), ("shift_jis", "①番の商品")]
)
def test_a_broken_byte_loses_only_itself(charset, text):
    encoded = page(charset, f"{text}<td>Caf?").encode("cp932" if "jis" in charset else charset)
    sheet = first_sheet(encoded.replace(b"?", b"\x81"))
    assert cells(sheet) == {"A1": text, "B1": "Caf\ufffd"}
    assert "in B1 is broken" in remarks(sheet)


def test_and_so_it_does_in_utf8_that_declares_nothing():
    assert cells("Größe,Übel,Öl\n".encode() + b"1,Caf\xc3,3")["A1"] == "Größe"


@pytest.mark.parametrize(
    "payees",
    [
        ("Miete März", "Gebühr", "Tankstelle Süd"),
        ("Prélèvement", "Loyer août", "Virement reçu"),
        ("Lön", "Hyra Göteborg", "Överföring"),
        ("Transferência", "Cartão", "Salário"),
    ],
)
def test_an_ordinary_western_statement_raises_no_doubt(payees):
    text = "Date;Text;Sum\n" + "".join(f"2026-03-01;{payee};12\n" for payee in payees)
    (table,) = read_tables(text.encode("cp1252"))
    assert ([row[1] for row in table.rows()], table.doubts) == (list(payees), [])


def test_a_guess_from_few_letters_shows_both_readings_and_offers_the_western_one():
    data = "kod;waluta\nUSD;dolar amerykański\nCAD;dolar kanadyjski\n".encode("cp1250")
    (table,) = read_tables(data)
    (doubt,) = (doubt for doubt in table.doubts if doubt.chooser == "encoding")
    assert "“amerykański”, but as Western European “amerykañski”" in doubt.message
    (other,) = read_tables(data, Settings(**doubt.answers[0].settings))
    assert (other.rows()[0][1], other.doubts) == ("dolar amerykañski", [])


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
