import json

from selectolax.lexbor import LexborHTMLParser

from core import read_tables
from core.writers.clipboard import copied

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


def test_a_large_table_gets_a_sentence(monkeypatch):
    monkeypatch.setattr("core.writers.clipboard.MAX_CELLS", 8)
    made = copied(read_tables(CSV)[0])
    assert (made.html, made.text, "too large" in made.refusal) == ("", "", True)
