"""Files, runs and checks, each in a new process: a child starts at its parent's peak of memory."""

import json
import multiprocessing
import os
import pickle
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from . import works

ROOT = Path(__file__).parents[2]
ROUNDS, LONG_SECONDS, WARM_UP_SIZE = 3, 8, 5


class Input(NamedTuple):
    maker: object
    size: int
    suffix: str = "xlsx"

    def path(self, folder):
        path = folder / f"{self.maker.__name__}_{self.size}.{self.suffix}"
        if not path.with_suffix(".answers").exists():
            apart(_make, self, path)
        return path


class Run(NamedTuple):
    cpu: float
    clock: float
    megabytes: float


def apart(function, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(function, *arguments).result()


def in_turns(folder, given, result, ours, theirs=None):
    """The median run of each work. In turns, a machine's slow spell hits both."""
    source = given.path(folder)
    # To read is a call in a program that is running already; to write a file is a whole command.
    warm_up = [] if result else [given._replace(size=WARM_UP_SIZE).path(folder)]
    runs = {work: [] for work in (ours, theirs) if work}
    for _ in range(ROUNDS):
        for work, own in runs.items():
            if not own or own[0].cpu < LONG_SECONDS:
                own.append(
                    _run(folder, work, source, folder / f"{work.__name__}.{result}", *warm_up)
                )
    if ours is not works.refused:
        apart(_check, source, result and folder / f"{ours.__name__}.{result}")
    return [sorted(own)[len(own) // 2] for own in runs.values()]


def _run(folder, work, *paths):
    # As in an install, each module is compiled once and not in every run.
    compiled = {"PYTHONPYCACHEPREFIX": str(folder / "bytecode"), "PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, "-m", works.__name__, work.__name__, *paths]
    done = subprocess.run(
        command, cwd=ROOT, env=os.environ | compiled, capture_output=True, text=True
    )
    if done.returncode:
        raise RuntimeError(done.stderr)
    return Run(*json.loads(done.stdout.splitlines()[-1]))


def _make(given, path):
    path.with_suffix(".answers").write_bytes(pickle.dumps(given.maker(path, given.size)))


def _check(source, result):
    from .checks import check_frames, check_written

    answers = pickle.loads(source.with_suffix(".answers").read_bytes())
    check_written(result, answers) if result else check_frames(source, answers)
