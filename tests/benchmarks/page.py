"""Times a slider and a click in the real app, in Chromium."""

import shutil
import statistics

from tests.browser.server import QUIET_BROWSER, running_app

MOVES, PATIENCE_MILLISECONDS = 7, 120_000
IDLE = "[data-test-script-state=notRunning]"
# Resolves once a key or click has made the script run, the run has ended, and its page is painted.
WATCH = """() => {
  const app = document.querySelector("[data-test-script-state]");
  let pressed;
  for (const type of ["keydown", "click"])
    addEventListener(type, () => (pressed ??= performance.now()), { once: true, capture: true });
  window.redrawn = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (app.dataset.testScriptState !== "notRunning") return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve((performance.now() - pressed) / 1000)));
    }).observe(app, { attributeFilter: ["data-test-script-state"] });
  });
}"""


def once_idle(page, selector):
    page.wait_for_selector(selector, state="attached")
    page.wait_for_selector(IDLE)
    return page.locator(selector)


def waits_on_page(path):
    """The median seconds after a key on a slider, and after the click that takes it back."""
    from playwright.sync_api import sync_playwright

    from core.settings import SPECS

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    with running_app(path.with_suffix(".log")) as address, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=QUIET_BROWSER).new_page()
        page.set_default_timeout(PATIENCE_MILLISECONDS)
        page.goto(address)
        once_idle(page, "#file-chooser").set_input_files(path)
        once_idle(page, ".st-key-step-header button").click()
        slider = page.get_by_role("slider", name=SPECS["group_repeat_ratio"].label)
        reset = page.get_by_role("button", name="Reset this step")
        slider.wait_for(state="attached")
        rounds = [
            (wait_after(page, lambda: slider.press("ArrowRight")), wait_after(page, reset.click))
            for _ in range(MOVES)
        ]
    return [statistics.median(waits) for waits in zip(*rounds, strict=True)]


def wait_after(page, gesture):
    page.wait_for_selector(IDLE)
    page.evaluate(WATCH)
    gesture()
    return page.evaluate("window.redrawn")
