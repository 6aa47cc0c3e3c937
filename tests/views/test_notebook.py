import subprocess
import sys
from pathlib import Path

import ipywidgets
import pytest
from selectolax.lexbor import LexborHTMLParser

from core import explore, read_tables

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "sample_data"


def parts(widget, kind):
    found = [widget] if isinstance(widget, kind) else []
    return found + [one for child in getattr(widget, "children", ()) for one in parts(child, kind)]


def open_step(steps, key):
    parts(steps.widget, ipywidgets.Select)[0].value = key


def picture(steps):
    return LexborHTMLParser(parts(steps.widget, ipywidgets.HTML)[0].value)


def test_a_table_draws_itself_with_its_summary_and_doubts():
    [table] = read_tables(b"Item,Due\nTea,01/02/2025\nJam,03/04/2025\n")
    text = LexborHTMLParser(table._repr_html_()).text()
    assert table.summary in text
    assert f"Check: {table.doubts[0]}" in text
    assert "Jam" in text


def test_a_drawn_table_keeps_markup_as_text(tmp_path):
    markup = "<img src=x><script>1</script>"
    path = tmp_path / "<img src=y>.csv"
    path.write_text(f"Name,{markup}\nTea,{markup}\nJam,2\n")
    drawn = LexborHTMLParser(read_tables(path)[0]._repr_html_())
    assert not drawn.css("img, script")
    assert [cell.text() for cell in drawn.css("td, th")].count(markup) == 2


def test_a_long_table_is_cut_to_size():
    [table] = read_tables(("Item,Count\n" + "".join(f"i{n},{n}\n" for n in range(500))).encode())
    drawn = LexborHTMLParser(table._repr_html_())
    assert "500 rows × 2 columns" in drawn.text()
    assert len(drawn.css("tr")) == 21


def test_every_step_has_a_before_and_an_after():
    steps = explore(SAMPLES / "regional_sales.xlsx")
    for stage in steps.table.stages:
        open_step(steps, stage.key)
        assert stage.about in picture(steps).text()
        assert [title.text() for title in picture(steps).css("b")] == ["Before", "After"]


def test_a_slider_changes_the_table_and_the_picture():
    steps = explore(SAMPLES / "regional_sales.xlsx")
    open_step(steps, "header")
    assert "2024 > Jan–Jun" in picture(steps).text()
    parts(steps.widget, ipywidgets.IntSlider)[0].value = 1
    assert steps.settings.header_search_rows == 1
    assert len(steps.table.header_rows) == 1
    assert "2024 > Jan–Jun" not in picture(steps).text()


def test_columns_to_fill_are_picked_from_the_table():
    steps = explore(SAMPLES / "library_loans.csv")
    open_step(steps, "actions")
    parts(steps.widget, ipywidgets.SelectMultiple)[1].value = ["Branch"]
    assert [row[0] for row in steps.table.rows()[:3]] == ["Central"] * 3


def test_another_table_can_be_chosen():
    steps = explore(SAMPLES / "club_budget.xlsx")
    parts(steps.widget, ipywidgets.Dropdown)[0].index = 1
    assert steps.table.names[0] == "Member type"


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "ipywidgets", None)
    with pytest.raises(ImportError, match="notebook extra"):
        explore(b"a,b\n1,2\n")


def test_the_library_never_imports_streamlit():
    code = "import sys, core; core.explore(b'a,b\\n1,2'); sys.exit('streamlit' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
