"""Files on their way in, and work that has to last, on a real server."""

import json
import os

from playwright.sync_api import expect

from core.limits import MAX_FILE_BYTES
from tests.browser.hands import (
    CLUBS,
    STOCK,
    button,
    cell,
    drop,
    excel_rows,
    give,
    leave_out_jam,
    opened,
    settle,
    upload,
)


def test_work_outlasts_a_reload_and_a_lost_connection(visit):
    lines = []

    def tap(socket):
        socket.connect_to_server()
        lines.append(socket)

    page = visit(prepare=lambda page: page.route_web_socket("**/stream", tap))
    page.on("dialog", lambda question: question.accept())
    upload(page, {"stock.csv": STOCK})
    leave_out_jam(page)
    page.reload()
    expect(page.get_by_text("Left out 1 row")).to_be_visible()
    settle(page)
    with page.expect_request("**/_stcore/health"):
        lines[-1].close()
    assert [row[0] for row in excel_rows(page)] == ["Item", "Tea", "Oat", "Rye"]
    button(page, "Undo").click()
    expect(cell(page, "After", "Jam")).to_be_visible()


def test_visitors_at_once_each_get_their_own(visit):
    first, second = visit(), visit()
    for number, page in enumerate((first, second)):
        upload(page, {"same.csv": f"Visitor,Count\nguest {number},{number}\nJam,9\n"})
    leave_out_jam(first)
    second.reload()
    opened(second)
    assert excel_rows(first)[1:] == [("guest 0", 0)]
    assert excel_rows(second)[1:] == [("guest 1", 1), ("Jam", 9)]


def test_a_file_given_while_another_is_being_read_opens_after_it(page):
    give(page, {"many.html": CLUBS * 30})
    give(page, {"stock.csv": STOCK})
    expect(cell(page, "After", "Jam")).to_be_visible()
    settle(page)
    button(page, "Undo").click()
    expect(cell(page, "After", "Choir").first).to_be_visible()


def test_a_folder_dropped_before_the_page_is_drawn_is_opened(visit, tmp_path):
    (tmp_path / "inner").mkdir()
    for name, text in [("inner/stock.csv", STOCK), (".DS_Store", "\0"), ("~$stock.xlsx", "\0")]:
        (tmp_path / name).write_text(text)
    held = []
    page = visit(prepare=lambda page: page.route("**/_stcore/health", lambda r: held.append(r)))
    drop(page, [tmp_path])
    expect(page.locator("#file-chooser")).not_to_be_attached()
    page.unroute("**/_stcore/health")
    expect(cell(page, "After", "Jam")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_file_past_the_limit_is_named_and_the_others_open(page, tmp_path):
    files = [tmp_path / name for name in ("huge.csv", "empty.csv", "stock.csv")]
    for path, text in zip(files, ["", "", STOCK], strict=True):
        path.write_text(text)
    os.truncate(files[0], MAX_FILE_BYTES + 1)
    with page.expect_file_chooser() as dialog:
        expect(page.locator("#file-chooser")).to_be_attached()
        button(page, "Choose files").click()
    dialog.value.set_files(files)
    expect(page.get_by_role("alert")).to_contain_text(["larger than 200 MB", "empty.csv"])
    expect(cell(page, "After", "Jam")).to_be_visible()


def test_a_download_is_fetched_once_and_a_visit_that_has_ended_says_so(page, app_url):
    upload(page, {"stock.csv": STOCK})
    with page.expect_download() as started:
        button(page, "Download Excel").click()
    assert started.value.path().stat().st_size
    assert page.request.get(started.value.url).status == 404
    assert page.request.post(f"{app_url}/visit/copy").status == 410

    ended = json.dumps({"secret": "one that has ended", "hasFiles": True})
    settle(page)
    page.evaluate("ended => sessionStorage.setItem('unmerge visit', ended)", ended)
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("What you had open is gone")
    expect(button(page, "Choose files")).to_be_visible()
