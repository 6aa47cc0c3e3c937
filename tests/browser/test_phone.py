"""On a narrow screen the steps lie under the grids, so what a tap leads to must come into view."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import button, cell, choose, settle, upload

PARTS = "Item,Count\n" + "".join(f"Part {n},{n * n}\n" for n in range(40))


@pytest.fixture
def phone(visit):
    page = visit(prepare=lambda new: new.set_viewport_size({"width": 390, "height": 800}))
    upload(page, {"parts.csv": PARTS})
    return page


def test_a_tapped_step_the_result_and_a_new_steps_choices_come_into_view(phone):
    expect(button(phone, "Download Excel")).to_be_in_viewport()
    phone.locator(".st-key-step-header button").click()
    expect(button(phone, "Next step")).to_be_in_viewport()
    settle(phone)
    phone.locator(".st-key-step-result button").click()
    expect(phone.get_by_role("tab", name="Before and after")).to_be_in_viewport()
    settle(phone)
    button(phone, "Add a step").click()
    button(phone, "Join columns").click()
    expect(phone.get_by_label("New name")).to_be_in_viewport()


def test_a_refusal_comes_into_view(phone):
    choose(phone, cell(phone, "After", "Item"), "Rename", "Item")
    expect(phone.get_by_role("alert")).to_be_in_viewport()
