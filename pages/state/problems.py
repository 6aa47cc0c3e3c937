"""Whatever goes wrong becomes a sentence for the visitor, never a traceback."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from core.errors import UnreadableInput
from core.writers import CannotHold

OUR_FAULT = "That didn't work, through a fault of ours. Nothing of yours was changed."


@contextmanager
def reporting_problems(tell: Callable[[str], object], subject: str = "") -> Iterator[None]:
    """`subject` is the name of the file that the sentence is about."""
    prefix = f"{subject}: " if subject else ""
    try:
        yield
    except (UnreadableInput, CannotHold) as error:
        tell(f"{prefix}{error}")
    except Exception:
        logging.getLogger(__name__).exception("A visitor met a fault")
        tell(prefix + OUR_FAULT)
