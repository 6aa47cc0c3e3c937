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


class Server:
    """Stands for a Streamlit that has ended."""

    returncode = 0

    def __init__(self, command):
        Server.command = command

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass

    def poll(self):
        return 0


def test_a_port_that_is_taken(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(subprocess, "Popen", Server)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as other:
        with socket.create_server(("127.0.0.1", 0)) as spare:
            taken, free = other.getsockname()[1], spare.getsockname()[1]
        monkeypatch.setattr("core.command.launch._USUAL_PORTS", [taken, free])
        assert (main([]), Server.command[-2:]) == (0, ["--server.port", str(free)])

        (tmp_path / ".streamlit").mkdir()
        (tmp_path / ".streamlit" / "config.toml").write_text(f"[server]\nport = {taken}\n")
        assert main([]) == 2
        assert f"Port {taken} is taken" in capsys.readouterr().err
        monkeypatch.setenv("STREAMLIT_SERVER_PORT", str(free))
        assert main([]) == 0
