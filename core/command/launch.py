"""Start the app. Streamlit runs as a child process, so that it imports `core` under one name."""

import errno
import os
import re
import signal
import socket
import subprocess
import sys
import threading
import time
import tomllib
import webbrowser
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

APP = Path(__file__).resolve().parents[2] / "app.py"

_USUAL_PORTS = range(8501, 8601)
_EVERYWHERE = ("", "0.0.0.0", "::")
_YES = ("true", "1", "yes", "on", "t", "y")


def launch(options: Sequence[str]) -> int:
    """Returns Streamlit's exit status. We choose the port, and so know where the app will be."""
    command = [sys.executable, "-m", "streamlit", "run", str(APP), *options]
    address, asked = server_option("address", options), server_option("port", options)
    host, port = "localhost" if address in _EVERYWHERE else address, 0
    if not address.startswith("unix://") and (not asked or asked.isdecimal()):
        port = _free_port(host, [int(asked)] if asked else _USUAL_PORTS)
        command += [] if asked else ["--server.port", str(port)]
    with subprocess.Popen(command) as server:
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: server.terminate())
        wants_browser = port and server_option("headless", options).lower() not in _YES
        if wants_browser and _listens(server, host, port):
            scheme = "https" if server_option("sslCertFile", options) else "http"
            path = server_option("baseUrlPath", options).strip("/")
            url = f"{scheme}://{f'[{host}]' if ':' in host else host}:{port}/{path}".rstrip("/")
            # Some browsers don't return until they are closed.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    return server.returncode


def server_option(name: str, options: Sequence[str]) -> str:
    """As Streamlit's manual ranks them: a flag, the environment, then the three config files."""
    parser = ArgumentParser("unmerge", add_help=False, allow_abbrev=False)
    parser.add_argument(f"--server.{name}", dest="value")
    variable = "STREAMLIT_SERVER_" + re.sub("(?=[A-Z])", "_", name).upper()
    if given := parser.parse_known_args(options)[0].value or os.environ.get(variable):
        return str(given)
    for folder in (APP.parent, Path.cwd(), Path.home()):
        # Streamlit says what is wrong with a file that can't be read.
        with suppress(OSError, ValueError, KeyError):
            config = tomllib.loads((folder / ".streamlit" / "config.toml").read_text("utf-8"))
            return str(config["server"][name])
    return ""


def _free_port(host: str, ports: Sequence[int]) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        try:
            socket.create_server((host, port), family=family).close()
        except OverflowError:
            raise ArgumentTypeError(f"There is no port {port}: choose one up to 65535.") from None
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise ArgumentTypeError(f"The app can't start at {host}: {error}.") from None
        else:
            return port
    raise ArgumentTypeError(f"Port {ports[0]} is taken: choose another with --server.port.")


def _listens(server: subprocess.Popen[bytes], host: str, port: int) -> bool:
    """Wait until it does, or has ended."""
    while server.poll() is None:
        with suppress(OSError), socket.create_connection((host, port), timeout=1):
            return True
        time.sleep(0.1)
    return False
