"""Puts early.js into the page itself, since Streamlit takes a second or more to draw anything."""

from dataclasses import dataclass
from pathlib import Path

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")

# The page has to come whole and unpacked for anything to be added to it.
_NOT_PASSED_ON = (b"accept-encoding", b"if-none-match", b"if-modified-since", b"range")


@dataclass(frozen=True)
class EarlyScript:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or "text/html" not in Headers(scope=scope).get("accept", ""):
            return await self.app(scope, receive, send)
        script = f'<head><script type="module">{_SCRIPT}</script>'.encode()
        is_page = False

        async def send_with_script(message: Message) -> None:
            nonlocal is_page
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if is_page := headers.get("content-type", "").startswith("text/html"):
                    del headers["content-length"]
            elif is_page:
                message["body"] = message.get("body", b"").replace(b"<head>", script, 1)
            await send(message)

        asked = [pair for pair in scope["headers"] if pair[0] not in _NOT_PASSED_ON]
        return await self.app({**scope, "headers": asked}, receive, send_with_script)
