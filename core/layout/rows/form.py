"""The rows of a form above a table: fields, an address, a date in the corner."""

from typing import NamedTuple

import numpy as np

from ...model.grid import any_in_rows
from ...model.sheet import Flags
from ...words.labels import is_usual_label
from ..evidence.body import MOST
from ..evidence.forms import field_rows
from .top_rows import TopRows

_FEW = 8  # rows


class Form(NamedTuple):
    """Each has an entry for each of the top rows."""

    over_header: Flags  # above a header that needs nothing more, and no group label for it
    field: Flags  # "Account:" and its value, unless that is how the whole table is built
    figure: Flags  # words and an amount or a date, or a lone one, over such a header
    among: Flags  # is one of these two or of several rows of pairs, or goes on in their columns


def form_of(top: TopRows) -> Form:
    pairs = _pair_rows(top)
    over_header = _over_header(top, pairs)
    field, figure = _fields(top, over_header), over_header & _has_stray_figure(top)
    among = _spread(top, field | figure | over_header & pairs)
    return Form(over_header | among & (top.at < top.complete_header), field, figure, among)


def _over_header(top: TopRows, pairs: Flags) -> Flags:
    header, left = top.complete_header, top.body.left
    if not header:
        return np.zeros(top.size, bool)
    values, own = top.ids[:, left + 1 :], top.own[:, left + 1 : -1]
    groups = any_in_rows((values[:, 1:] == values[:, :-1]) & own)
    groups &= (top.ids[:, left] < 0) | (top.count > 2)
    set_off = top.at < np.flatnonzero(top.block.gaps[: header + 1]).max(initial=0)
    figures = top.block.figures[: top.size]
    mixed = (figures > 0) & ((2 * figures <= top.count) | (top.count - figures > 1))
    in_form = (mixed & top.at_left & top.has_amount_or_date | pairs) & (top.at < header)
    if np.count_nonzero(~top.lone[:header]) > 1:  # a form has merged cells too, and several rows
        groups &= top.at > top.at[in_form].max(initial=-1)
    thin = top.count < 0.85 * top.count[header]
    # The row above may name the columns that the header leaves without a name.
    thin[header - 1] &= top.ids[header, left] >= 0
    return np.asarray((top.at < header) & ~top.calendar & (set_off | (thin | mixed) & ~groups))


def _pair_rows(top: TopRows) -> Flags:
    """Rows of pairs with their cells in the same columns, where a header's levels would divide."""
    same = (top.own[1:] == top.own[:-1]).all(axis=1) & (top.at[1:] < top.complete_header)
    same &= (top.count[1:] % 2 == 0) & top.own[1:, top.body.left]
    same &= top.count[1:] < top.count[top.complete_header]
    same &= (top.block.figures[1 : top.size] == 0) & ~top.reached[1:]
    pairs = np.append(False, same) | np.append(same, False)
    labels = top.texts[pairs][top.own[pairs]][::2]
    return np.asarray(pairs & any(map(is_usual_label, labels)))


def _fields(top: TopRows, likely: Flags) -> Flags:
    found = np.zeros(top.size, bool)
    above = top.at[: top.body.sample[0]]
    found[above] = field_rows(top.block, above, likely[above])
    if found.any() and field_rows(top.block, top.body.sample[:_FEW]).mean() > 0.5:
        found[:] = False
    return found


def _has_stray_figure(top: TopRows) -> Flags:
    thin = top.count < MOST * top.count[top.complete_header]
    return np.asarray(top.has_amount_or_date & (thin | (top.block.figures[: top.size] < top.count)))


def _spread(top: TopRows, known: Flags) -> Flags:
    """Over each run of rows, above the header, that have their values in the same columns."""
    if not known.any():
        return known
    shared = (top.own[1:] & top.own[:-1]).sum(axis=1)
    fewer, more = np.sort([top.count[1:], top.count[:-1]], axis=0)
    alike = (shared == fewer) & (fewer > 1) & (more - fewer <= 1)
    alike &= (top.at[1:] < top.complete_header) & (top.block.gaps[1 : top.size] == 0)
    runs = np.cumsum(np.append(True, ~alike))
    return np.asarray((np.bincount(runs, known)[runs] > 0) & (known | ~top.calendar))
