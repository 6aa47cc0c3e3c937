"""The real app in a real browser: `page` is a new visitor, and `visit()` makes more."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.server import PATIENCE_SECONDS, QUIET_BROWSER, running_app
from tests.programs import program


@pytest.fixture(scope="session")
def playwright():
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    chromium = program("chromium", "chromium-browser")
    # Without a graphics card, imitating one is the larger part of the browser's work.
    options = [*QUIET_BROWSER, "--disable-gpu", "--disable-software-rasterizer"]
    return playwright.chromium.launch(executable_path=chromium, args=options)


@pytest.fixture(scope="session")
def app_url(browser, tmp_path_factory):
    """Asks for `browser`, so that no server starts for tests that will be skipped."""
    with running_app(tmp_path_factory.mktemp("server") / "log.txt") as address:
        yield address


@pytest.fixture(scope="session")
def window(browser):
    """Each tab is a visitor of its own, and sharing the cache spares them loading Streamlit."""
    context = browser.new_context(
        viewport={"width": 1366, "height": 768},
        reduced_motion="reduce",
        permissions=["clipboard-read", "clipboard-write"],
    )
    context.set_default_timeout(PATIENCE_SECONDS * 1000)
    return context


@pytest.fixture(scope="session")
def spare_tabs():
    """A tab that has shown the app before loads it in a third of the time."""
    return []


@pytest.fixture
def visit(window, spare_tabs, app_url):
    """Opens a path of the app as a new visitor. An error in a page's script fails the test."""
    errors, tabs = [], {}

    def note(error):
        errors.append(error)

    def open_page(path="/", prepare=None):
        page = spare_tabs.pop() if spare_tabs and not prepare else window.new_page()
        tabs[page] = prepare
        page.bring_to_front()
        page.on("pageerror", note)
        if prepare:
            prepare(page)
        page.goto(app_url + path)
        return page

    yield open_page
    for page, prepared in tabs.items():
        page.remove_listener("pageerror", note)
        if prepared:
            page.close()
        else:
            page.goto(f"{app_url}/_stcore/health")  # where no script can store the visit again
            page.evaluate("sessionStorage.clear()")
            spare_tabs.append(page)
    assert not errors


@pytest.fixture
def page(visit):
    return visit()
