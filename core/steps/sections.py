from ..corrections import Corrections
from ..draft import Draft, Outcome
from ..settings import Settings


def lift_sections(draft: Draft, settings: Settings, corrections: Corrections) -> Outcome:
    return Outcome(draft)
