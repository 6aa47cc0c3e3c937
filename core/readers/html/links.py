"""Link addresses that still lead somewhere once they are out of their page."""

import re
from urllib.parse import urljoin

from selectolax.lexbor import LexborHTMLParser

_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+)")  # a browser's note on saving
_ON_THE_WEB = re.compile(r"https?://", re.IGNORECASE)
_LEADS_NOWHERE = re.compile(r"javascript:|#?$", re.IGNORECASE)
_OPENING = 4096


def base_address(tree: LexborHTMLParser, text: str, location: str) -> str:
    """Where the page says that it came from; "" if it doesn't."""

    def named_by(selector: str) -> str:
        element = tree.head.css_first(selector) if tree.head else None
        return (element.attributes.get("href") or "").strip() if element else ""

    saved = _SAVED_FROM.search(text, 0, _OPENING)
    claims = [location.strip(), saved[1] if saved else "", named_by("link[rel=canonical]")]
    base = _joined(next(filter(_ON_THE_WEB.match, claims), ""), named_by("base[href]"))
    return base if _ON_THE_WEB.match(base) else ""


def full_address(base: str, written: str) -> str:
    """Gives "" for a link that only runs the page's script."""
    return "" if _LEADS_NOWHERE.match(written) else _joined(base, written)


def _joined(base: str, written: str) -> str:
    if _ON_THE_WEB.match(written):
        return written
    try:
        return urljoin(base, written)
    except ValueError:  # not an address that a browser could follow either
        return written
