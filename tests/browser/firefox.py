"""Drives the system's Firefox by WebDriver BiDi, since Playwright needs a build of its own."""

import json
import socket
import subprocess
import time
from contextlib import contextmanager
from dataclasses import dataclass

from websockets.sync.client import ClientConnection, connect

from tests.browser.server import PATIENCE_SECONDS
from tests.programs import program

# Whatever still wants the network is sent to a proxy on a port that we hold and never answer.
QUIET = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.trr.mode": 5,
    "network.proxy.type": 1,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.socks5_remote_dns": True,
}
CONTROL = "\ue009"
# The last innermost element with these words, grids included, once the page is at rest.
FIND = """words => {
    const all = root => [...root.querySelectorAll("*")].flatMap(
        one => [one, ...(one.shadowRoot ? all(one.shadowRoot) : [])]);
    if (!document.querySelector("[data-test-script-state=notRunning]")) return null;
    return all(document).findLast(one => one.textContent.startsWith(words)
        && one.textContent.length < words.length + 50 && one.checkVisibility());
}"""


def until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "It didn't happen."
        time.sleep(0.1)
    return result


@dataclass
class Tab:
    line: ClientConnection
    context: str = ""

    def send(self, method, **params):
        self.line.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self.line.recv(PATIENCE_SECONDS))
        assert answer["type"] == "success", answer
        return answer["result"]

    def run(self, function, text=""):
        answer = self.send(
            "script.callFunction",
            functionDeclaration=function,
            arguments=[{"type": "string", "value": text}],
            target={"context": self.context},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer
        return answer["result"]

    def find(self, words):
        return until(lambda: self.run(FIND, words).get("sharedId"))

    def click(self, words):
        origin = {"type": "element", "element": {"sharedId": self.find(words)}}
        presses = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._act("pointer", {"type": "pointerMove", "x": 0, "y": 0, "origin": origin}, *presses)

    def press(self, *keys):
        self._act(
            "key", *({"type": way, "value": key} for way in ("keyDown", "keyUp") for key in keys)
        )

    def _act(self, device, *actions):
        source = {"type": device, "id": device, "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])


@contextmanager
def firefox_at(address, folder):
    """Downloads go into the folder."""
    path, profile = program("firefox-esr", "firefox"), folder / "profile"
    with socket.socket() as nowhere:
        nowhere.bind(("127.0.0.1", 0))
        preferences = QUIET | {
            "network.proxy.socks_port": nowhere.getsockname()[1],
            "browser.download.folderList": 2,
            "browser.download.dir": str(folder),
            "dom.events.testing.asyncClipboard": True,  # lets a test read what was copied
        }
        profile.mkdir()
        lines = (f"user_pref({json.dumps(one)[1:-1]});\n" for one in preferences.items())
        (profile / "user.js").write_text("".join(lines))
        options = [
            "--headless",
            "--no-remote",
            "--window-size=1366,900",
            "--remote-debugging-port=0",
        ]
        browser = subprocess.Popen(
            [path, *options, "--profile", profile], stderr=subprocess.DEVNULL
        )
        try:
            listed = profile / "WebDriverBiDiServer.json"
            port = json.loads(until(lambda: listed.exists() and listed.read_text()))["ws_port"]
            with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as line:
                tab = Tab(line)
                tab.send("session.new", capabilities={})
                tab.context = tab.send("browsingContext.create", type="tab")["context"]
                tab.send(
                    "browsingContext.navigate", context=tab.context, url=address, wait="complete"
                )
                yield tab
        finally:
            browser.terminate()
            browser.wait()
