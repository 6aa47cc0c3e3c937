"""Boxes as left, top, right and bottom, with y growing downwards."""

Corners = tuple[float, float, float, float]


def flipped(left: float, bottom: float, right: float, top: float) -> Corners:
    """From a PDF's own coordinates, in which y grows upwards."""
    return left, -top, right, -bottom


def turned(box: Corners, quarters: int) -> Corners:
    """Clockwise about the origin."""
    for _ in range(quarters % 4):
        box = -box[3], box[0], -box[1], box[2]
    return box


def overlap(one: Corners, other: Corners) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def inset(box: Corners, share: float) -> Corners:
    """Less this share of its width and height at each side."""
    across, down = share * (box[2] - box[0]), share * (box[3] - box[1])
    return box[0] + across, box[1] + down, box[2] - across, box[3] - down


def around(boxes: list[Corners]) -> Corners:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
