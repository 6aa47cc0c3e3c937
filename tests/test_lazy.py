"""No visitor waits for another's work."""

import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from core.model.lazy import lazy

ROOT = Path(__file__).parent.parent
STUCK = 60  # seconds; only a failing test waits at all


class Work:
    def __init__(self, job):
        self.job = job

    @lazy
    def result(self):
        return self.job()


def test_one_instance_finishes_while_another_is_still_at_work():
    started, other_is_done = threading.Event(), threading.Event()

    def slow():
        started.set()
        return other_is_done.wait(STUCK)

    with ThreadPoolExecutor() as threads:
        waited = threads.submit(lambda: Work(slow).result)
        started.wait(STUCK)
        assert Work(lambda: "quick").result == "quick"
        other_is_done.set()
        assert waited.result()


def test_the_work_is_done_once():
    work = Work(object)
    assert work.result is work.result


def test_nothing_uses_the_property_that_locks():
    files = [path for top in ("core", "pages") for path in (ROOT / top).rglob("*.py")]
    assert [p.name for p in files if "cached_property" in p.read_text("utf-8")] == ["lazy.py"]
