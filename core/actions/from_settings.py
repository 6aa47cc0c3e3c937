"""Settings such as `unpivot=True` are the short way to ask for an action."""

from collections.abc import Sequence

from ..settings import Settings
from .action import Action
from .add_fields import AddFields
from .add_links import AddLinks
from .fill_down import FillDown
from .levels import IndentLevels
from .split_values import SplitValues
from .totals import LeaveOutTotals
from .transpose import Transpose
from .unpivot import Unpivot


def asked_by(settings: Settings) -> dict[str, Action]:
    """In the order in which they run, by the setting that asks for each."""
    every = {
        "keep_links": AddLinks(),
        "fill_down": FillDown(settings.fill_down),
        "indent_levels": IndentLevels(),
        "leave_out_totals": LeaveOutTotals(also_across=settings.unpivot or settings.transpose),
        "transpose": Transpose(),
        "unpivot": Unpivot(keep=settings.unpivot_keep),
        "field_columns": AddFields(settings.field_columns),
        "split_values": SplitValues(),
    }
    return {name: action for name, action in every.items() if getattr(settings, name)}


def with_asked(actions: Sequence[Action], settings: Settings) -> tuple[Action, ...]:
    """A table's own list, and after it what the settings ask for and the list lacks."""
    kinds = set(map(type, actions))
    lacking = (
        one
        for one in asked_by(settings).values()
        if type(one) not in kinds or (isinstance(one, FillDown | AddFields) and one not in actions)
    )
    return (*actions, *lacking)
