import datetime as dt
import json

import pyarrow as pa
from selectolax.lexbor import LexborHTMLParser

from core import read_tables
from core.model.draft import Typed
from core.writers.clipboard import copied
from core.writers.dataset import Dataset

CSV = b'ID,Note,Amount\n0042,=1+1,-1.5\n0107,"<b>a & b</b>",\n0200,plain,7\n'


def test_the_text_is_separated_by_tabs_and_runs_no_formula():
    assert copied(read_tables(CSV)[0]).text.splitlines() == [
        "ID\tNote\tAmount",
        "0042\t'=1+1\t-1.5",
        "0107\t<b>a & b</b>\t",
        "0200\tplain\t7",
    ]


def test_the_html_marks_text_as_text_and_numbers_as_numbers():
    cells = LexborHTMLParser(copied(read_tables(CSV)[0]).html).css("td")
    assert [cell.text() for cell in cells[:6]] == [
        "0042",
        "=1+1",
        "-1.5",
        "0107",
        "<b>a & b</b>",
        "",
    ]
    code, formula, amount = (cell.attributes for cell in cells[:3])
    assert code["style"] == formula["style"] == r"mso-number-format:'\@'"
    assert json.loads(formula["data-sheets-value"]) == {"1": 2, "2": "=1+1"}
    assert (amount["x:num"], "style" in amount) == ("-1.5", False)


def test_numbers_look_as_in_their_cells_unless_that_loses_digits():
    prices = Typed("number", pa.array([1234.5, 0.1 + 0.2, 0.125]), '"$"#,##0.00')
    html = copied(Dataset("Prices", ("Price",), (prices,), ("A",))).html
    assert [td.text() for td in LexborHTMLParser(html).css("td")] == ["$1,234.50", "$0.30", "0.125"]


def test_a_large_table_gets_a_sentence(monkeypatch):
    monkeypatch.setattr("core.writers.clipboard.MAX_CELLS", 8)
    made = copied(read_tables(CSV)[0])
    assert (made.html, made.text, "too large" in made.refusal) == ("", "", True)


def test_number_formats_go_along():
    price = Typed("number", pa.array([1234.567]), '"$"#,##0.00')
    day = Typed("date", pa.array([dt.date(2024, 3, 1)]), "dd/mm/yyyy")
    html = copied(Dataset("Prices", ("Price", "Day"), (price, day), ("A", "B"))).html
    first, second = (cell.attributes for cell in LexborHTMLParser(html).css("td"))
    assert first["style"] == r"mso-number-format:'\0022\$\0022\#\,\#\#0\.00'"
    assert json.loads(first["data-sheets-numberformat"])["2"] == '"$"#,##0.00'
    assert second["style"] == r"mso-number-format:'dd\/mm\/yyyy'"
    assert second["sdnum"] == "1033;0;dd/mm/yyyy"
