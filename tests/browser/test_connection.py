"""What the page says while its server can't be reached, and once it can again."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.hands import STOCK, button, excel_rows, give, upload
from tests.browser.server import QUIET_BROWSER, running_app
from tests.programs import program


def test_a_download_while_offline_says_so_until_the_line_is_back(playwright, app_url):
    elsewhere = "--host-resolver-rules=MAP unmerge.test 127.0.0.1"
    options = [*QUIET_BROWSER, elsewhere, "--no-proxy-server", "--disable-gpu"]
    chromium = program("chromium", "chromium-browser")
    with playwright.chromium.launch(executable_path=chromium, args=options) as browser:
        page = browser.new_page()
        page.goto(app_url.replace("127.0.0.1", "unmerge.test"))
        upload(page, {"stock.csv": STOCK})
        notice = page.locator(".notice")
        page.context.set_offline(True)
        expect(notice).to_have_text("You are offline, so Unmerge can't be reached.")
        button(page, "Download Excel").click()
        expect(notice).to_contain_text("Nothing was downloaded. You are offline")
        give(page, {"more.csv": STOCK})
        expect(notice).to_contain_text("Nothing was opened. You are offline")
        page.context.set_offline(False)
        expect(notice).not_to_contain_text("reached")
        assert excel_rows(page)[1] == ("Tea", 1, "a")


def test_a_stopped_server_on_this_computer_is_not_blamed_on_the_internet(window, tmp_path):
    with window.new_page() as page:
        with running_app(tmp_path / "log.txt") as address:
            page.goto(address)
            upload(page, {"stock.csv": STOCK})
        page.evaluate("""() => new MutationObserver(() => {
            window.blamed ||= document.body.textContent.includes("internet");
        }).observe(document.body, { childList: true, subtree: true })""")
        expect(page.locator(".notice")).to_contain_text("no longer running on this computer")
        page.wait_for_function("window.blamed")  # by Streamlit, whose dialog we then close
        expect(page.get_by_text("internet")).to_have_count(0)
        with running_app(tmp_path / "log.txt", urlsplit(address).port):
            expect(page.get_by_role("alert")).to_contain_text("What you had open is gone")
            expect(page.locator(".notice")).to_be_empty()
