"""Start the app. Streamlit runs as a child process, so that it imports `core` under one name."""

import re
import signal
import subprocess
import sys
import threading
import webbrowser
from collections.abc import Sequence
from pathlib import Path

APP = Path(__file__).resolve().parents[2] / "app.py"

# Streamlit prints this once it listens, whichever option or file chose the address and the port.
_ADDRESS = re.compile(rb"URL:.*?(https?://[^\s\x1b]+)")
_HEADLESS = re.compile(r"--server\.headless[= ](?:true|1|yes|on)\b", re.IGNORECASE)


def launch(options: Sequence[str]) -> int:
    """Returns Streamlit's exit status."""
    command = [sys.executable, "-u", "-m", "streamlit", "run", str(APP), *options]
    wants_browser = not _HEADLESS.search(" ".join(options))
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: server.terminate())
        for line in server.stdout or ():
            sys.stdout.buffer.write(line)
            sys.stdout.flush()
            if wants_browser and (address := _ADDRESS.search(line)):
                wants_browser = False
                # Some browsers don't return until they are closed.
                url = address[1].decode()
                threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    return server.returncode
