"""Points and rectangles, in points."""

from typing import NamedTuple

from bridge_server.protocol.elements import Direction

UNIT_VECTORS: dict[Direction, tuple[int, int]] = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class Point(NamedTuple):
    x: float
    y: float

    def interpolate_to(self, end: "Point", fraction: float) -> "Point":
        return Point(self.x + (end.x - self.x) * fraction, self.y + (end.y - self.y) * fraction)

    def get_direction_to(self, end: "Point") -> Direction:
        delta_x, delta_y = end.x - self.x, end.y - self.y
        if abs(delta_x) > abs(delta_y):
            return "right" if delta_x > 0 else "left"
        return "down" if delta_y > 0 else "up"


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def center(self) -> Point:
        return Point(self.x + self.width / 2, self.y + self.height / 2)

    def offset_by(self, delta_x: int, delta_y: int) -> "Rect":
        return Rect(self.x + delta_x, self.y + delta_y, self.width, self.height)

    def contains_point(self, point: Point) -> bool:
        return self.x <= point.x < self.right and self.y <= point.y < self.bottom

    def overlaps_rect(self, other: "Rect") -> bool:
        x, y, width, height = self
        other_x, other_y, other_width, other_height = other
        return (
            other_width > 0
            and other_height > 0
            and x < other_x + other_width
            and other_x < x + width
            and y < other_y + other_height
            and other_y < y + height
        )

    def clip_to(self, other: "Rect") -> "Rect":
        x, y = max(self.x, other.x), max(self.y, other.y)
        return Rect(x, y, max(0, min(self.right, other.right) - x), max(0, min(self.bottom, other.bottom) - y))


EMPTY_RECT = Rect(0, 0, 0, 0)
SCREEN = Rect(0, 0, 390, 844)
