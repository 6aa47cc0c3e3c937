"""Times a moved slider in the real app, in Chromium."""

import shutil
import statistics

from playwright.sync_api import sync_playwright

from core.settings import SPECS
from tests.browser.server import QUIET_BROWSER, running_app

MOVES, PATIENCE_MILLISECONDS = 6, 120_000
IDLE = "[data-test-script-state=notRunning]"
# Resolves once the key has made the script run, the run has ended, and its page is painted.
WATCH = """() => {
  const app = document.querySelector("[data-test-script-state]");
  let pressed;
  addEventListener("keydown", () => (pressed = performance.now()), { once: true, capture: true });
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


def slider_to_page(path):
    """The median seconds from a key on the Header step's slider; None without Chromium."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        return None
    with running_app(path.with_suffix(".log")) as address, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=QUIET_BROWSER).new_page()
        page.set_default_timeout(PATIENCE_MILLISECONDS)
        page.goto(address)
        once_idle(page, "#file-chooser").set_input_files(path)
        once_idle(page, ".st-key-step-header button").click()
        slider = page.get_by_role("slider", name=SPECS["group_repeat_ratio"].label)
        slider.wait_for(state="attached")
        times = []
        for _ in range(MOVES):
            page.wait_for_selector(IDLE)
            page.evaluate(WATCH)
            slider.press("ArrowRight")
            times.append(page.evaluate("window.redrawn"))
        page.get_by_role("button", name="Reset this step").wait_for()  # the moves arrived
    return statistics.median(times)
