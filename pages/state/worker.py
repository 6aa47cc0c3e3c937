"""A visitor's changes run one after another, on a thread of their own.

Streamlit abandons a running page at any click. This way the work carries on, and the next run of
the page picks it up.
"""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait

from .problems import reporting_problems


class Worker:
    def __init__(self) -> None:
        self.problems: list[str] = []  # with what was last asked for
        self.progress = ("", 0.0)  # what is being done, and the share of it that is done
        self.asked = 0  # how often
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._last: Future[None] | None = None

    def submit(self, work: Callable[[], object]) -> None:
        """The problems of work that is still under way have not been seen yet, so they stay."""
        if self.is_ready(0):
            self.problems = []

        def guarded() -> None:
            self.progress = ("", 0.0)
            with reporting_problems(self.tell):
                work()

        self.asked += 1
        self._last = self._thread.submit(guarded)

    def stop(self) -> None:
        """The thread ends after the work that is waiting."""
        self._thread.shutdown(wait=False)

    def is_ready(self, seconds: float | None = None) -> bool:
        """Wait this long, at most, for all that was asked for."""
        return not (self._last and wait([self._last], seconds).not_done)

    def tell(self, problem: str) -> None:
        self.problems.append(problem)

    def report(self, doing: str, share: float) -> None:
        self.progress = (doing, share)
