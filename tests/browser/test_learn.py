import pytest
from playwright.sync_api import expect

from tests.browser.hands import opened


def press(page, *names):
    for name in names:
        page.locator(".walk").get_by_role("button", name=name, exact=True).click()


def slot(page, row, column, pane="filled"):
    return page.locator(f".{pane} tbody tr").nth(row - 1).locator("td").nth(column - 1)


def sentence(page):
    return page.locator(".walk .sentence")


def test_stepping_through_the_first_lesson(visit):
    page = visit("/learn")
    expect(sentence(page)).to_contain_text("The grid is empty")
    press(page, "Next", "Next", "Next", "Next")
    expect(slot(page, 4, 1)).to_have_text("↑Monday")
    press(page, "Jump to a skip")
    expect(sentence(page)).to_contain_text(
        "Column 1 is taken by “Monday” from the row above, so “Chess” moves to column 2."
    )
    expect(slot(page, 3, 1)).to_contain_class("skipped")
    expect(slot(page, 3, 1, "misread")).to_have_text("✗Chess")
    expect(page.locator(".written .now")).to_have_text('<td rowspan="2">Chess</td>')
    expect(page.locator(".picture .now")).to_have_text("Chess")
    press(page, "Back")
    expect(slot(page, 3, 2)).to_be_empty()

    page.locator(".picture").get_by_text("Choir").click()
    press(page, "Play")
    expect(sentence(page)).to_contain_text("Done: 12 cells of HTML filled 15 slots.")
    expect(page.locator(".misread .foot")).to_have_text("3 values ended up in the wrong column.")


def test_answering_a_question_by_mouse_and_by_keyboard(visit):
    page = visit("/learn?lesson=colspan")
    press(page, "Your turn")
    expect(sentence(page)).to_contain_text("Where does “Choir” land?")
    slot(page, 2, 3).click()
    expect(sentence(page)).to_contain_text("Not there. “Exams” has colspan 2")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(sentence(page)).to_contain_text("Right. “Exams” covers columns 2 and 3")
    expect(slot(page, 2, 4)).to_have_text("Choir")


def test_merging_and_splitting_rewrite_the_html(visit):
    page = visit("/learn")
    press(page, "Edit")
    editor = page.get_by_label("HTML to edit")
    page.locator(".picture").get_by_text("Friday").click()
    page.locator(".picture").get_by_text("Choir").click()
    press(page, "Merge")
    expect(slot(page, 5, 2)).to_have_text("←Friday Choir")
    assert '<td colspan="2">Friday Choir</td>' in editor.input_value()
    page.locator(".picture").get_by_text("Monday").click()
    press(page, "Split")
    expect(slot(page, 3, 1)).to_have_text("Monday")
    press(page, "Undo")
    expect(slot(page, 3, 1)).to_have_text("↑Monday")
    expect(slot(page, 5, 2)).to_have_text("←Friday Choir")
    press(page, "Start over")
    expect(slot(page, 5, 2)).to_have_text("Choir")


def test_an_edit_leaves_the_drawn_table_scrolled_where_it_was(visit):
    rows = "".join(f"<tr><td>a{n}<td>b{n}" for n in range(40))
    page = visit(f"/learn?lesson=mine&html=<table>{rows}")
    press(page, "Edit")
    for text in ("a35", "a36"):
        page.locator(".picture").get_by_text(text).click()
    press(page, "Merge")
    expect(page.locator(".picture").get_by_text("a35 a36")).to_be_in_viewport()
    many = "<table>" + "<tr><td>a cell with a few words<td>and one more beside it" * 120
    page.get_by_label("HTML to edit").fill(many)
    expect(page.get_by_text("Too large to go into a link")).to_be_visible()


def test_a_nested_table_can_be_split(visit):
    page = visit("/learn?lesson=nested")
    press(page, "Edit")
    page.locator(".picture .picture").get_by_text("Pears").click()
    press(page, "Split")
    expect(page.locator(".picture .picture").get_by_text("Pears")).to_have_count(2)


def test_a_quiz_counts_every_click_and_outlasts_a_look_at_watch(visit):
    page = visit("/learn?lesson=colspan")
    press(page, "Your turn")
    wrong_then_right = "wrong => { wrong.click(); wrong.nextSibling.click(); }"
    slot(page, 2, 3).evaluate(wrong_then_right)
    press(page, "Next question", "Watch", "Your turn")
    expect(page.locator(".walk .counter")).to_have_text("Question 2 of 2")
    slot(page, 4, 1).click()
    expect(sentence(page)).to_contain_text("You placed 1 of 2 at the first try.")


def test_typed_html_is_parsed_and_never_put_into_the_page(visit):
    page = visit("/learn")
    press(page, "Edit")
    editor = page.get_by_label("HTML to edit")
    editor.fill("<table><tr><td rowspan=2><img src=/typed.png>&lt;u&gt;a<td>b<tr><td>")
    expect(slot(page, 2, 1)).to_have_text("↑<u>a")
    expect(page.locator(".walk img, .walk u")).to_have_count(0)
    page.keyboard.type("still typing")
    expect(slot(page, 2, 2)).to_have_text("still typing")
    editor.fill("no table")
    expect(sentence(page)).to_contain_text("There is no table")
    expect(slot(page, 2, 2)).to_have_text("still typing")


def test_choosing_a_lesson_changes_the_link(visit):
    page = visit("/learn?lesson=both")
    page.get_by_role("button", name="Next lesson").click()
    # For a moment the last lesson is on the page too.
    expect(page.locator(".picture", has_text="Portia")).to_be_visible()
    assert page.url.endswith("/learn?lesson=moons")


@pytest.mark.parametrize("key", ["moons", "rowspan-zero", "past-the-end", "overlap"])
def test_the_browser_draws_each_cell_where_the_walk_puts_it(visit, key):
    page = visit(f"/learn?lesson={key}")
    page.get_by_label("Step", exact=True).press("End")
    expect(sentence(page)).to_contain_text("Done")
    drawn = page.locator(".picture [data-cell]").evaluate_all(
        "cells => cells.map(cell => [cell.dataset.cell, cell.offsetTop, cell.offsetLeft])"
    )
    tops, lefts = (sorted({cell[edge] for cell in drawn}) for edge in (1, 2))
    placed = page.locator(".filled tbody [data-cell]:not(.copy, .free)").evaluate_all(
        "slots => slots.map(s => [s.dataset.cell, s.parentNode.sectionRowIndex, s.cellIndex - 1])"
    )
    assert [[cell, tops.index(top), lefts.index(left)] for cell, top, left in drawn] == placed


def test_the_keys_step_and_the_rules_in_use_stand_out(visit):
    page = visit("/learn")
    expect(sentence(page)).to_contain_text("The grid is empty")
    page.keyboard.press("ArrowRight")  # before any click
    expect(sentence(page)).to_contain_text("Row 1 begins")
    press(page, "Jump to a skip")
    in_use = page.locator(".rules [aria-current=true]")
    expect(in_use).to_have_count(4)
    page.keyboard.press("PageDown")
    expect(in_use).to_have_text(["Put the cell in the first free slot."])
    page.keyboard.press("ArrowLeft")
    expect(sentence(page)).to_contain_text("“Chess” moves to column 2")


def test_a_whole_quiz_by_keyboard_alone(visit):
    page = visit("/learn?lesson=colspan")
    page.get_by_role("button", name="Your turn").press("Enter")
    slot(page, 1, 1).focus()
    for key in ("ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(sentence(page)).to_contain_text("Right.")
    page.keyboard.press("Enter")
    expect(slot(page, 4, 1)).to_be_focused()
    page.keyboard.press("Enter")
    expect(sentence(page)).to_contain_text("You placed 2 of 2 at the first try.")


def test_an_edited_table_has_a_link_that_another_visitor_can_open(visit):
    page = visit("/learn")
    press(page, "Edit")
    page.get_by_label("HTML to edit").fill("<table><tr><td rowspan=2>R&amp;D #1<td>é<tr><td>b")
    expect(slot(page, 2, 1)).to_have_text("↑R&D #1")
    link = page.get_by_role("link", name="Link to this table").get_attribute("href")
    expect(visit(f"/learn{link}").locator(".picture td")).to_have_text(["R&D #1", "é", "b"])


def test_explain_my_table_brings_the_table_from_convert(page):
    page.get_by_role("button", name="Shift roster").click()
    opened(page)
    page.locator(".st-key-step-unmerge button").click()
    page.get_by_role("link", name="Explain my table").click()
    press(page, "Jump to a merge")
    expect(sentence(page)).to_contain_text("is merged, so")
    expect(page.locator(".written")).to_contain_text("<mergeCell")
    expect(page.locator(".filled .copy").first).to_be_visible()
    assert page.url.endswith("/learn?lesson=mine")


def test_a_lessons_slider_changes_its_after(visit):
    page = visit("/learn?lesson=grouped-headers")
    after = page.get_by_role("grid", name="After")
    expect(after).to_contain_text("Home > Shirt")
    page.get_by_role("slider").first.press("ArrowRight")
    expect(after).to_contain_text("Home (2)")
    page.get_by_role("button", name="Undo my changes").click()
    expect(after).to_contain_text("Home > Shirt")
