"""Operations on `Bounds`."""

from ...protocol.elements import Bounds

EMPTY_BOUNDS = Bounds(x=0, y=0, width=0, height=0)


def intersect_bounds(first: Bounds, second: Bounds) -> Bounds:
    x, y = max(first.x, second.x), max(first.y, second.y)
    right = min(first.x + first.width, second.x + second.width)
    bottom = min(first.y + first.height, second.y + second.height)
    return Bounds(x=x, y=y, width=max(right - x, 0), height=max(bottom - y, 0))


def contains_point(bounds: Bounds, x: float, y: float) -> bool:
    """Return whether the point is inside `bounds` or on its edge."""
    return bounds.x <= x <= bounds.x + bounds.width and bounds.y <= y <= bounds.y + bounds.height


def contains_bounds(outer: Bounds, inner: Bounds) -> bool:
    right, bottom = inner.x + inner.width, inner.y + inner.height
    return contains_point(outer, inner.x, inner.y) and contains_point(outer, right, bottom)
