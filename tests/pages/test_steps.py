from dataclasses import replace

import numpy as np
import pytest

from core import Settings
from core.document import open_document
from core.settings import DEFAULTS, SPECS
from core.views.steps import stage_of
from pages.samples import FOLDER, SAMPLES

SLIDERS = [name for name, spec in SPECS.items() if spec.range]


@pytest.fixture(scope="module")
def documents():
    return [open_document(path) for path in sorted(FOLDER.iterdir())]


@pytest.mark.parametrize("name", SLIDERS)
def test_every_slider_changes_the_result_of_some_sample(name, documents):
    def results(document, settings):
        return [(table.names, table.rows()) for table in document.tables(settings) if table.is_data]

    start = Settings(unpivot=SPECS[name].step == "unpivot")
    least, greatest, increment = SPECS[name].range
    stops = map(type(DEFAULTS[name]), np.arange(least, greatest + increment / 2, increment))
    moved = [replace(start, **{name: min(at, greatest)}) for at in stops]
    usual = {at: results(document, start) for at, document in enumerate(documents)}
    ends_first = [moved[0], moved[-1], *moved[1:-1]]
    assert any(results(documents[at], one) != usual[at] for one in ends_first for at in usual)


def test_every_setting_is_shown_with_its_step(convert):
    convert.sample("League table")
    for step in dict.fromkeys(spec.step for spec in SPECS.values()):
        convert.press(f"step-{step}")
        for name in (name for name, spec in SPECS.items() if spec.step == step):
            assert convert.app.get_by_key(f"setting-{name}").label == SPECS[name].label
        if stage := stage_of(convert.table, step):
            assert set(stage.outcome.why) <= set(convert.texts("why"))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.title)
def test_every_sample_can_be_checked_at_a_glance(convert, sample):
    convert.sample(sample.title)
    convert.show(tab="Columns at a glance")
    assert convert.texts("name") == list(convert.visit.loaded.result.names)
    convert.show(tab="Sheet map")
    assert len(convert.app.get("vega_lite_chart")) == 1


def test_a_step_is_switched_off_and_reset(convert):
    convert.sample("Moons of Uranus")
    rows = convert.table.rows()
    convert.press("step-unmerge")
    convert.set("unmerge", False)
    assert convert.table.rows() != rows
    assert "Unmerge cells: off" in convert.texts()
    convert.press("reset")
    assert convert.table.rows() == rows
    assert convert.app.toggle(key="setting-unmerge").value


def test_a_step_that_is_off_is_switched_on_above_its_grids(convert):
    convert.sample("Regional sales")
    convert.press("step-unpivot")
    convert.press("switch-on")
    assert convert.table.names[-1] == "Value"
    assert convert.app.toggle(key="setting-unpivot").value


def test_undo_moves_a_slider_back(convert):
    convert.sample("Regional sales")
    convert.press("step-header")
    convert.set("header_search_rows", 1)
    convert.press("undo")
    assert convert.app.slider(key="setting-header_search_rows").value == 10
    assert convert.table.header_rows == [4, 5]


def test_an_unknown_encoding_is_refused(convert):
    convert.sample("Bank statement")
    convert.visit.set(encoding="klingon")
    convert.run()
    assert "klingon" in convert.texts("problem")[0]
    assert convert.table.settings.encoding == ""


def test_a_pivot_is_reshaped_to_a_long_table(convert):
    convert.sample("Library loans")
    for step, name, value in [
        ("fill_down", "fill_down", ["Branch"]),
        ("totals", "leave_out_totals", True),
        ("unpivot", "unpivot", True),
    ]:
        convert.press(f"step-{step}")
        convert.set(name, value)
    rows = convert.table.rows()
    assert len(rows) == 9 * 4
    assert rows[4] == ["Central", "01/03/2025", "Adults", "Books", "1725"]


def test_what_excel_cannot_hold_is_said_beside_the_button(convert):
    convert.upload({"long.csv": b"Item,Text\nTea,short\nJam," + b"x" * 40_000})
    assert "32,767" in convert.texts("remark")[0]
    assert convert.button("once-excel").disabled


def test_one_click_makes_a_report_ready_for_a_pivot_table_and_one_undo_takes_it_back(convert):
    convert.sample("Regional sales")
    before = convert.excel_rows()
    assert "Totals are still in it" in convert.texts("unproven")[0]
    convert.press("Make it ready for a pivot table")
    header, *rows = convert.excel_rows()
    assert header[-1] == "Value" and sum(row[-1] or 0 for row in rows) == 4158 + 4000 + 4100 + 4432
    assert "add up to" in convert.texts("adds-up")[0]
    assert not convert.visit.loaded.suggestions
    convert.press("undo")
    assert convert.excel_rows() == before


def test_a_row_is_made_a_total_by_a_click(convert):
    convert.upload({"a.csv": b"Item,Count\nTea,11\nJam,23\nOat,7\nThe lot,50\n"})
    convert.visit.set(leave_out_totals=True)
    convert.run()
    convert.choose_in_menu("total row", row=4)
    assert [row[0] for row in convert.excel_rows()] == ["Item", "Tea", "Jam", "Oat"]
    assert convert.menu(row=4)["first"][0]["action"] == "not total row"
