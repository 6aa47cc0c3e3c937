from dataclasses import replace

import numpy as np
import pytest

from core import Settings
from core.document import open_document
from core.settings import DEFAULTS, SPECS
from pages.state.samples import FOLDER, SAMPLES

SLIDERS = [name for name, spec in SPECS.items() if spec.range and spec.step != "actions"]


@pytest.fixture(scope="module")
def documents():
    return [open_document(path) for path in sorted(FOLDER.iterdir())]


@pytest.mark.parametrize("name", SLIDERS)
def test_every_slider_changes_the_result_of_some_sample(name, documents):
    def results(document, settings):
        return [(table.names, table.rows()) for table in document.tables(settings) if table.is_data]

    start = Settings()
    least, greatest, increment = SPECS[name].range
    stops = map(type(DEFAULTS[name]), np.arange(least, greatest + increment / 2, increment))
    moved = [replace(start, **{name: min(at, greatest)}) for at in stops]
    usual = {at: results(document, start) for at, document in enumerate(documents)}
    ends_first = [moved[0], moved[-1], *moved[1:-1]]
    assert any(results(documents[at], one) != usual[at] for one in ends_first for at in usual)


def test_every_setting_is_shown_with_its_step(convert):
    convert.sample("League table")
    for step in dict.fromkeys(spec.step for spec in SPECS.values() if spec.step != "actions"):
        convert.press(f"step-{step}")
        for name in (name for name, spec in SPECS.items() if spec.step == step):
            assert convert.app.get_by_key(f"setting-{name}").label == SPECS[name].label
        if step != "read":
            assert set(convert.visit.loaded.steps.entry(step).stage.outcome.why) <= set(
                convert.texts("why")
            )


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
    convert.visit.set(unmerge=False)
    convert.run()
    convert.press("step-unmerge")
    convert.press("switch-on")
    assert convert.app.toggle(key="setting-unmerge").value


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
    for step in ("fill-down", "unpivot", "leave-out-totals"):
        convert.add_step(step)
    rows = convert.table.rows()
    assert len(rows) == 9 * 4
    assert rows[4] == ["Central", "01/03/2025", "Adults", "Books", "1725"]


def test_a_steps_arguments_are_changed_and_the_later_steps_follow(convert):
    convert.upload({"a.csv": b"Shop,Aisle,Web,Post\nQuay,10,1,2\nMill,20,3,9\n"})
    convert.add_step("unpivot")
    convert.choose_in_menu("Rename", column=2, text="Sold", side=1)
    convert.press("step-own-action-0")
    convert.app.multiselect(key="own-action-0-unpivot-columns").set_value(["Web", "Post"])
    convert.run()
    assert convert.excel_rows()[:2] == [
        ("Shop", "Aisle", "Category", "Sold"),
        ("Quay", 10, "Web", 1),
    ]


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
    assert "adds up to 16,690" in convert.texts("adds-up")[0]
    assert not convert.visit.loaded.suggestions
    convert.press("undo")
    assert convert.excel_rows() == before


def test_a_row_is_made_a_total_by_a_click(convert):
    convert.upload({"a.csv": b"Item,Count\nTea,11\nJam,23\nOat,7\nThe lot,50\n"})
    convert.visit.set(leave_out_totals=True)
    convert.run()
    convert.choose_in_menu("This row is a total", row=4)
    assert [row[0] for row in convert.excel_rows()] == ["Item", "Tea", "Jam", "Oat"]
    assert "This row is not a total" in [one["label"] for one in convert.menu(row=4)["first"]]


def test_a_slider_that_changes_nothing_says_so_and_stays_where_it_was_put(convert):
    convert.sample("Regional sales")
    convert.press("step-header")
    convert.set("header_search_rows", 9)
    assert "That changes nothing in this table." in convert.texts("quiet")
    assert convert.app.slider(key="setting-header_search_rows").value == 9
    convert.set("header_search_rows", 1)
    assert "That changes nothing in this table." not in convert.texts("quiet")


def test_a_filter_asks_only_for_what_its_test_needs_and_counts_once_it_does_something(stock):
    stock.add_step("filter-rows")
    assert not stock.app.text_input and "of yours" not in stock.texts("summary")[0]
    stock.app.selectbox(key="own-action-0-filter rows-test").set_value("contains")
    stock.run()
    stock.app.text_input(key="own-action-0-filter rows-text").set_value("a")
    stock.run()
    assert [row[0] for row in stock.excel_rows()] == ["Item", "Rye", "Fig"]
    assert stock.texts("summary")[0].endswith("then applied 1 step of yours.")
