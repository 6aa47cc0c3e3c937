"""A form draws one frame around its letterhead, its items and its totals. This parts them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..aligned.lines import Phrase, TextLine, lies_in, phrases_to_lines
from ..aligned.tolerances import SNAP
from .rules import Lattice


def parts_of(lattice: Lattice, phrases: Sequence[Phrase]) -> list[Lattice]:
    """Each is a run of bands with the same rules between their columns."""
    bands = list(pairwise(lattice.ys))
    inner = [one for one in lattice.down if lattice.xs[0] + SNAP < one.left < lattice.xs[-1] - SNAP]
    walls = [{one.left for one in inner if one.top < (a + b) / 2 < one.bottom} for a, b in bands]
    if all(own == walls[0] for own in walls):
        return [lattice]
    lines: list[list[TextLine]] = [[] for _ in bands]
    for line in phrases_to_lines(one for one in phrases if lies_in(one, lattice.box)):
        lines[lattice.slot(line)[0]].append(line)

    def is_one_line(at: int, most_phrases: int) -> bool:
        """As a title over the columns is, or a total under them."""
        return len(lines[at]) <= 1 and all(len(one.phrases) <= most_phrases for one in lines[at])

    runs = list(_runs(walls, [sum(not line.is_lone for line in own) > 1 for own in lines]))
    if not runs:
        return [lattice]
    parts, done = [], 0
    for run, following in zip(runs, [*(run.start for run in runs[1:]), len(bands)], strict=True):
        start, stop = run.start, run.stop
        while start > done and is_one_line(start - 1, 1):
            start -= 1
        while stop < following and is_one_line(stop, len(lattice.xs)):
            stop += 1
        parts.append(_between(lattice, bands[start][0], bands[stop - 1][1]))
        done = stop
    return [part for part in parts if len(part.xs) > 2 and len(part.ys) > 1]


def _runs(walls: Sequence[set[float]], is_crowded: Sequence[bool]) -> Iterator[range]:
    """A band with no such rules ends one only if it holds more than a heading or a remark."""
    run, known = range(0), set[float]()
    for at, own in enumerate(walls):
        is_other = 2 * len(own & known) < min(len(own), len(known))
        if run and (is_other or (is_crowded[at] and not own)):
            yield run
            run, known = range(0), set()
        if own:
            run, known = range(run.start if run else at, at + 1), known | own
    if run:
        yield run


def _between(lattice: Lattice, top: float, bottom: float) -> Lattice:
    return Lattice(
        [one for one in lattice.across if top - SNAP <= one.top <= bottom + SNAP],
        [
            one._replace(top=max(one.top, top), bottom=min(one.bottom, bottom))
            for one in lattice.down
            if min(one.bottom, bottom) - max(one.top, top) > SNAP
        ],
    )
