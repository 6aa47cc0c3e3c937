import pytest

from core.errors import UnreadableInput
from core.limits import MAX_PASTE_BYTES
from core.readers import read
from core.readers.paste import pasted_bytes
from tests.readers.html_helpers import places, texts

EXCEL = '<html xmlns:x="urn:schemas-microsoft-com:office:excel"><table>'


def pasted(html="", text=""):
    (sheet,) = read(pasted_bytes(html, text))
    return sheet


def test_a_copied_table_keeps_its_merges_whatever_encoding_it_names():
    html = '<meta charset="shift_jis"><table><tr><td rowspan=2>é①<td>a<tr><td>b</table>'
    sheet = pasted(html, "é①\ta\nb")
    assert places(sheet) == {"é①": (0, 0), "a": (0, 1), "b": (1, 1)}
    assert sheet.merges == [(0, 0, 2, 1)]


def test_google_sheets():
    sheet = pasted(
        "<google-sheets-html-origin><style>td {border: 1px}</style><table><tbody><tr>"
        """<td colspan=2 data-sheets-value='{"1":3,"3":0.5}'>50%<tr><td>a<td>b</table>"""
    )
    assert texts(sheet) == ["50%", "a", "b"]
    assert sheet.merges == [(0, 0, 1, 2)]


@pytest.mark.parametrize(
    "text",
    ["a\tb\n1\t2", "<table><tr><td>a<td>b<tr><td>1<td>2</table>", "|a|b|\n|-|-|\n|1|2|"],
)
def test_text_is_used_when_the_html_holds_no_table(text):
    assert places(pasted("<pre>from an editor</pre>", text))["2"] == (1, 1)


def test_a_number_too_wide_for_its_column_comes_from_the_plain_text():
    html = f"{EXCEL}<tr><td rowspan=2>a<br>b<td>####<tr><td>######</table>"
    sheet = pasted(html, '"a\nb"\t1,234,567\r\n\t<5\r\n')
    assert texts(sheet) == ["a\nb", "1,234,567", "<5"]
    assert not sheet.doubts


def test_hashes_that_cannot_be_mended_are_pointed_out():
    sheet = pasted(f"{EXCEL}<tr><td>#1<tr><td>a<td>####</table>", "only one line")
    assert sheet.doubts[0].message.startswith("B2 holds ####")


def test_a_selection_that_starts_mid_row_is_lined_up_and_says_so():
    sheet = pasted("<table><tr><th>May<th>June<tr><td>Rain<td>1<td>2</table>")
    assert places(sheet)["May"] == (0, 1)
    assert "part-way" in sheet.doubts[0].message


def test_a_selection_that_starts_beside_a_tall_cell_lines_up_all_its_rows():
    start = "<table><tr><td>Chess<td>12<tr><td>Art<td>9"
    sheet = pasted(f"{start}<tr><td rowspan=2>Friday<td>Choir<td>30<tr><td>Judo<td>8</table>")
    assert [places(sheet)[club][1] for club in ("Chess", "Art", "Choir", "Judo")] == [1, 1, 1, 1]
    assert "part-way" in sheet.doubts[0].message
    assert places(pasted(f"{start}<tr><td>Choir<td>30<td>full</table>"))["Art"] == (1, 0)


@pytest.mark.parametrize(
    "start",
    [
        "<table><tr><td>a",
        "<table><tr><td>a<td colspan=2>b",
        "<table><tr><td>a<td>b<td>c<td rowspan=2>d",
        "<p>Copied from above the table</p><table><tr><td>a<td>b",
    ],
)
def test_a_whole_first_row_or_a_title_stays_where_it_is(start):
    sheet = pasted(f"{start}<tr><td>1<td>2<td>3</table>")
    assert places(sheet)["a"] == (0, 0)
    assert not sheet.doubts


@pytest.mark.parametrize(
    ("html", "text", "hint"),
    [
        ("<a href=x>link</a>", " https://example.org/tables \n", "select the table itself"),
        ("<img src=x>", "", "no text"),
        ("", "é" * (MAX_PASTE_BYTES // 2 + 1), "10 MB"),
        ("<table>" + " " * MAX_PASTE_BYTES, "a\tb", "10 MB"),
    ],
    ids=["address", "picture", "long text", "long table"],
)
def test_what_cannot_be_pasted_gets_a_hint(html, text, hint):
    with pytest.raises(UnreadableInput, match=hint):
        pasted_bytes(html, text)
