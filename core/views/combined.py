"""One table's sheet beside the combined table that it is part of."""

from dataclasses import dataclass, replace

from ..combine import Combined
from ..model.fate import Fate
from ..model.places import cell_name
from .clicks import Click
from .compare import AFTER, BEFORE, Spot, View
from .panes import DrawnCell, Line, Pane, page_for
from .texts import type_words, typed_texts
from .totals import mark_totals


@dataclass(frozen=True, eq=False, kw_only=True)
class CombinedView(View):
    combined: Combined

    def panes(self, spot: Spot | None = None) -> list[Pane]:
        """The combined table opens at the rows that come from the sheet."""
        if spot and spot.side == AFTER:
            return [super().panes()[BEFORE], self._window(spot.row, spot.column)]
        tables = self.combined.tables
        first = self.combined.starts[tables.index(self.table)] if self.table in tables else 0
        return [super().panes(spot)[BEFORE], self._window(int(first), 0)]

    def click(self, side: int, row: int, column: int) -> Click:
        if side == BEFORE:
            click = super().click(side, row, column)
            return replace(click, joint=self._joint_of(click))
        holders = self.combined.positions[column] if column >= 0 else {}
        if row >= 0:
            table, row = self.combined.origin(row)
        else:
            table = self.table if self.table in holders else next(iter(holders), self.table)
        click = Click.on(table, table.result, row, holders.get(table, -1))
        return replace(click, joint=column if column >= 0 else None)

    def _joint_of(self, click: Click) -> int | None:
        clicked = click.column.key if click.column else None
        for joint, holders in enumerate(self.combined.positions):
            at = holders.get(self.table)
            if at is not None and self.table.result.columns[at].key == clicked:
                return joint
        return None

    def _window(self, row: int, column: int) -> Pane:
        combined = self.combined
        size, page = combined.shape, page_for(combined.shape[1])
        top, left = (
            0 if whole <= most else min(at, whole - 1)
            for at, whole, most in zip((row, column), size, page, strict=True)
        )
        rows, columns = (
            range(at, min(at + most, whole))
            for at, most, whole in zip((top, left), page, size, strict=True)
        )
        texts = [typed_texts(combined.columns[at], slice(top, rows.stop)) for at in columns]
        drawn = Pane(
            title="After",
            rows=[Line(label=str(at + 1), note="") for at in rows],
            columns=[Line(label="", note=type_words(combined.columns[at])) for at in columns],
            names=[
                DrawnCell(column=at - left, text=combined.names[at], sources=[], role=Fate.HEADER)
                for at in columns
            ],
            cells=[
                [self._cell(at, joint, n, *texts[n][at - top]) for n, joint in enumerate(columns)]
                for at in rows
            ],
            start=(top, left),
            page=page,
            size=size,
            scroll=(row - top, column - left),
        )
        mark_totals(drawn, self.table.result)
        return drawn

    def _cell(self, row: int, joint: int, column: int, text: str, numeric: bool) -> DrawnCell:
        cell = DrawnCell(column=column, text=text, sources=[], numeric=numeric)
        table, own_row = self.combined.origin(row)
        if text and (at := self.combined.positions[joint].get(table)) is not None:
            result = table.result
            source = int(result.ids[own_row, at])
            cell["role"] = result.columns[at].fate
            cell["origin"] = self.combined.source_of(table)
            if source >= 0:
                row, at = int(result.sheet.row[source]), int(result.sheet.column[source])
                cell["origin"] += f", {cell_name(row, at)}"
                cell["sources"] = [source] if table is self.table else []
        return cell
