import os
import queue
import socket
import subprocess
import sys
import threading
import urllib.request
from pathlib import Path

import pytest

from core.cli import main

# The command, with a browser that only says where it was sent.
COMMAND = """
import os, sys, webbrowser
from core.cli import main
webbrowser.open = lambda url: os.write(1, f"opened {url}\\n".encode())  # in one piece
sys.exit(main())
"""


@pytest.mark.skipif(os.name == "nt", reason="Windows ends a process without letting it clean up")
def test_the_app_starts_from_any_folder_opens_the_browser_and_stops(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with subprocess.Popen(
        [sys.executable, "-c", COMMAND, "--server.port", str(port)],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
        stdout=subprocess.PIPE,
        text=True,
    ) as command:
        lines = queue.Queue()
        threading.Thread(target=lambda: list(map(lines.put, command.stdout)), daemon=True).start()
        try:
            while "opened" not in (line := lines.get(timeout=90)):
                pass
            address = line.split()[-1]
            assert address == f"http://127.0.0.1:{port}"
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(address) as page:
                assert page.status == 200
        finally:
            command.terminate()
            command.wait(timeout=60)
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))


def test_a_file_without_convert_gets_a_hint(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["sales.xlsx"])
    assert "unmerge convert FILE" in capsys.readouterr().err
