from ..corrections import Corrections
from ..draft import Draft, Outcome
from ..settings import Settings


def set_aside(draft: Draft, settings: Settings, corrections: Corrections) -> Outcome:
    return Outcome(draft)
