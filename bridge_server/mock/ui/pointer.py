"""Converts a pointer's down, move and up events to taps, long presses, drags and scrolling."""

import math
from collections.abc import Sequence

from .display import Display
from .geometry import Point
from .layouts import Scroller
from .views import Field, Slider, ViewBounds

LONG_PRESS_SECONDS = 0.5
#: A pointer that moves farther than this many points is a drag, not a tap.
TOUCH_SLOP = 8


def find_touch_receiver(path: Sequence[ViewBounds]) -> ViewBounds | None:
    """Return the innermost view in `path` that handles a press."""
    candidates = (hit for hit in reversed(path) if not isinstance(hit.view, Scroller))
    return next((hit for hit in candidates if hit.view.actions or hit.view.on_release), None)


class Pointer:
    """One touch, which starts when it is constructed. Use it only while the UI thread is not blocked."""

    def __init__(self, display: Display, start: Point) -> None:
        self._display, self._start, self._point = display, start, start
        self._path = display.hit_test(start)
        self._can_tap = True
        #: The scroller that this touch is dragging, and its offset when the drag started.
        self._scroll_origin: tuple[Scroller, int] | None = None
        pressed = find_touch_receiver(self._path)
        self._pressed = pressed if pressed and pressed.view.enabled else None
        has_long_press = self._pressed and self._pressed.view.on_long_press
        self._long_press_task = (
            display.thread.post_task(LONG_PRESS_SECONDS, self._handle_long_press) if has_long_press else None
        )

    def move_to(self, point: Point) -> None:
        self._point = point
        self._display.thread.run_task(self._handle_move)

    def release(self, hold_seconds: float = 0) -> None:
        """End the touch. Measuring `hold_seconds` here would turn a tap into a long press on a loaded machine."""
        if self._long_press_task:
            self._long_press_task.cancel()
        if hold_seconds >= LONG_PRESS_SECONDS:
            self._display.thread.run_task(self._handle_long_press)
        self._display.thread.run_task(self._handle_release)

    def _handle_move(self) -> None:
        if self._can_tap and math.dist(self._start, self._point) > TOUCH_SLOP:
            self._can_tap = False
            self._scroll_origin = self._find_scroller_to_drag()
        if self._scroll_origin:
            scroller, offset = self._scroll_origin
            distance = self._point.x - self._start.x if scroller.horizontal else self._point.y - self._start.y
            scroller.scroll_to(offset - round(distance))
        elif self._pressed and isinstance(slider := self._pressed.view, Slider):
            track = self._pressed.bounds
            slider.set_value((self._point.x - track.x) / track.width * slider.maximum)

    def _find_scroller_to_drag(self) -> tuple[Scroller, int] | None:
        direction = self._start.get_direction_to(self._point)
        for view, _ in reversed(self._path):
            if view.on_release or (isinstance(view, Slider) and direction in ("left", "right")):
                return None
            if isinstance(view, Scroller) and direction in view.directions:
                return view, view.offset
        return None

    def _handle_release(self) -> None:
        self._handle_move()
        if self._pressed and self._pressed.view.on_release:
            self._pressed.view.on_release(self._start, self._point)
        elif self._can_tap:
            self._handle_tap()

    def _handle_long_press(self) -> None:
        if self._can_tap and self._pressed and self._pressed.view.on_long_press:
            self._can_tap = False
            self._pressed.view.on_long_press()

    def _handle_tap(self) -> None:
        display = self._display
        if not self._path and display.modal and display.modal.role == "menu":
            display.dismiss_modal()
        receiver = find_touch_receiver(display.hit_test(self._point))
        if not self._pressed or not receiver or receiver.view is not self._pressed.view:
            return
        if isinstance(receiver.view, Field):
            display.set_focus(receiver.view)
        elif receiver.view.on_tap:
            receiver.view.on_tap()
