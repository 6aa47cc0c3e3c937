"""People's own text on the page.

Streamlit reads labels, captions and alerts as Markdown, and fetches any picture they name. So
whatever may quote a cell, a sheet's name or a file's name is drawn through this file.
"""

import re
import zlib
from collections.abc import Sequence
from html import escape

import streamlit as st

PROBLEMS_IN_VIEW = 3

# Letters, digits, punctuation that Markdown ignores, and the marks inside 1.5 and A4:F20.
_HARMLESS = re.compile(r"(?:[^\W_]|[ ,'’“”()%/…-]|\.(?![^\W\d])|:(?=[A-Z]+\d))*")


def plain(text: str, looks: str = "") -> None:
    """`looks` is a class of page.css."""
    st.html(f'<p class="plain {looks}">{escape(text)}</p>')


def label(text: str) -> str:
    """Markdown that shows the text as it is. Backslashes would still leave links; code doesn't."""
    text = " ".join(text.split())
    if _HARMLESS.fullmatch(text):
        return text
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}"


def draw_problem(problem: str) -> None:
    st.html(f'<p class="plain problem" role="alert">{escape(problem)}</p>')


def draw_problems(problems: Sequence[str]) -> None:
    """A folder of photographs must not fill the page with them."""
    for problem in problems[:PROBLEMS_IN_VIEW]:
        draw_problem(problem)
    if rest := problems[PROBLEMS_IN_VIEW:]:
        with st.expander(f"And {len(rest):,} more", type="compact"):
            for problem in rest:
                draw_problem(problem)


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


def key_of(kind: str, words: str, number: int) -> str:
    """For a button in a list: a late click must not count for the one that has taken its place."""
    return f"{kind}-{number}-{zlib.crc32(words.encode(errors='replace'))}"
