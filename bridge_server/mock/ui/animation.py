"""Animation. Positions are computed from the clock on demand, so a screen that nobody reads uses no CPU."""

import time
from dataclasses import dataclass, field

from .geometry import Point

FRAME_SECONDS = 1 / 60


@dataclass
class SlideAnimation:
    """A translation at constant speed. If `is_endless`, it alternates between `start` and `end`."""

    start: Point
    end: Point
    duration_seconds: float
    is_endless: bool = False
    start_time: float = field(default_factory=time.monotonic)

    def get_position(self, now: float) -> tuple[Point, bool]:
        """Return the position at the time `now`, and whether the animation has finished."""
        progress = (now - self.start_time) / self.duration_seconds
        if progress >= 1 and not self.is_endless:
            return self.end, True
        return self.start.interpolate_to(self.end, 1 - abs(progress % 2 - 1)), False
