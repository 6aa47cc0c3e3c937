"""Runs the real app on a free port of this machine, for tests and benchmarks."""

import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

APP = Path(__file__).parents[2] / "app.py"
PATIENCE_SECONDS = 40
QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@contextmanager
def running_app(log, port=0):
    """Gives the app's address."""
    with socket.create_server(("127.0.0.1", port)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "streamlit", "run", str(APP)]
    options = [f"--server.port={port}", "--server.headless=true"]
    with log.open("w") as output:
        server = subprocess.Popen([*command, *options], stdout=output, stderr=output)
    try:
        _wait_for(port, server, log)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.kill()
        server.wait()


def _wait_for(port, server, log):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise RuntimeError(f"The app did not start:\n{log.read_text()}")
