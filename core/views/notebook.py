"""The steps in a Jupyter notebook, with the app's views and settings. Needs ipywidgets."""

from dataclasses import replace
from typing import Any

from ..document import Source, open_document
from ..errors import UnreadableInput
from ..model.draft import Outcome
from ..pipeline import Stage
from ..settings import DEFAULTS, SPECS, Settings
from ..table import Table
from .captions import caption
from .compare import result_view, stage_view
from .drawing import checks, panes_html, paragraphs
from .steps import RESULT

_DEFAULT = Settings()
_ACTIONS = "actions"  # the step of the settings that ask for one


def explore(source: Source, settings: Settings = _DEFAULT) -> "Explorer":
    """Step through a file's cleaning in a notebook. `.table` is the result as it is then set."""
    return Explorer(source, settings)


class Explorer:
    def __init__(self, source: Source, settings: Settings) -> None:
        try:
            import ipywidgets
        except ImportError:
            raise ImportError(
                'explore() needs the notebook extra: in the project, run pip install ".[notebook]".'
            ) from None
        self._widgets = ipywidgets
        self._document = open_document(source, settings)
        self._tables = self._document.tables(settings)
        self.settings = settings
        steps = [(stage.title, stage.key) for stage in self._tables[0].stages if not stage.action]
        steps.insert(-1, ("Reshape", _ACTIONS))
        self._chooser = ipywidgets.Dropdown(description="Table", layout={"width": "auto"})
        self._step = ipywidgets.Select(
            options=[("Result", RESULT), *steps], rows=len(steps) + 1, layout={"width": "auto"}
        )
        self._controls = ipywidgets.VBox()
        self._picture = ipywidgets.HTML(layout={"flex": "1", "min_width": "0"})
        side = ipywidgets.VBox([self._step, self._controls], layout={"flex": "0 0 220px"})
        self.widget = ipywidgets.VBox([self._chooser, ipywidgets.HBox([side, self._picture])])
        self._list_tables()
        self._open_step()
        self._chooser.observe(self._open_step, "index")
        self._step.observe(self._open_step, "value")

    @property
    def table(self) -> Table:
        return self._tables[self._chooser.index or 0]

    @property
    def _stage(self) -> Stage | None:
        """None while the result is on show."""
        if self._step.value != _ACTIONS:
            return next((one for one in self.table.stages if one.key == self._step.value), None)
        acted = [stage for stage in self.table.stages if stage.action]
        why = tuple(reason for stage in acted for reason in stage.outcome.why)
        doubts = tuple(doubt for stage in acted for doubt in stage.outcome.doubts)
        outcome = Outcome(self.table.untyped, why=why, doubts=doubts)
        return Stage(
            _ACTIONS, "", "Changes the table's shape.", self.table.made_out[-1].after, outcome
        )

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.widget._repr_mimebundle_(**options)

    def _list_tables(self) -> None:
        names = tuple(f"{number}. {caption(one)}" for number, one in enumerate(self._tables, 1))
        if names != self._chooser.options:
            chosen = min(self._chooser.index or 0, len(names) - 1)
            self._chooser.options = names
            self._chooser.index = chosen

    def _open_step(self, _change: object = None) -> None:
        names = [name for name, spec in SPECS.items() if spec.step == self._step.value]
        self._controls.children = [part for name in names for part in self._control(name)]
        self._draw()

    def _control(self, name: str) -> list[Any]:
        widgets, spec, value = self._widgets, SPECS[name], getattr(self.settings, name)
        shared = {"value": value, "tooltip": spec.help, "layout": {"width": "95%"}}
        label = [widgets.Label(spec.label)]
        if spec.range:
            slider = widgets.FloatSlider if isinstance(DEFAULTS[name], float) else widgets.IntSlider
            least, greatest, step = spec.range
            control = slider(min=least, max=greatest, step=step, continuous_update=False, **shared)
        elif spec.choices:
            control = widgets.Dropdown(options=spec.choices, **shared)
        elif isinstance(value, bool):
            control, label = widgets.Checkbox(description=spec.label, indent=False, **shared), []
        elif isinstance(value, tuple) and spec.step == _ACTIONS:
            known = (
                self.table.fields
                if name == "field_columns"
                else self.table.made_out[-1].after.names
            )
            names = list(dict.fromkeys([*known, *value]))
            control = widgets.SelectMultiple(options=names, **shared)
        elif isinstance(value, tuple):
            control = widgets.TagsInput(**shared | {"value": list(value)})
        else:
            control = widgets.Text(continuous_update=False, **shared)
        control.observe(lambda change: self._set(name, change["new"]), "value")
        return [*label, control]

    def _set(self, name: str, value: Any) -> None:
        self.settings = replace(self.settings, **{name: value})
        self._tables = self._document.tables(self.settings)
        self._list_tables()
        self._draw()

    def _draw(self) -> None:
        # What a widget's callback raises is lost in a log, so it is shown here instead.
        try:
            self._picture.value = _step_html(self.table, self._stage)
        except UnreadableInput as error:
            self._picture.value = paragraphs([str(error)])


def _step_html(table: Table, stage: Stage | None) -> str:
    if stage:
        words = [stage.about, *stage.outcome.why, *checks(stage.outcome.doubts)]
        view = stage_view(table, stage)
    else:
        words, view = [table.summary, *checks(table.doubts)], result_view(table)
    html = paragraphs(words) + panes_html(view.panes())
    # A widget grows to its content's width, and would push the After out of sight.
    return f'<div style="contain:inline-size;margin-left:12px">{html}</div>'
