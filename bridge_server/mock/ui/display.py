"""The contents of the screen: the navigation stack, a dialog or menu above it, and the keyboard above both."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from .animation import SlideAnimation
from .geometry import SCREEN, Point
from .keyboard import build_keyboard
from .thread import UiThread
from .views import Field, Handler, View, ViewBounds

TRANSITION_SECONDS = 0.12


@dataclass(eq=False)
class Screen:
    route: str
    root: View
    on_open: Handler = lambda: None
    on_close: Handler = lambda: None
    #: Non-modal windows that close with the screen.
    floating_windows: Sequence[View] = ()


class Display:
    def __init__(self) -> None:
        self.thread = UiThread()
        self.stack: list[Screen] = []
        self.modal: View | None = None
        self.keyboard: View | None = None
        self.focus: Field | None = None
        self.animations: dict[View, SlideAnimation] = {}
        self.active = True

    @property
    def screen(self) -> Screen:
        return self.stack[-1]

    @property
    def windows(self) -> list[View]:
        """All windows, from back to front."""
        return [
            window for window in (self.screen.root, *self.screen.floating_windows, self.modal, self.keyboard) if window
        ]

    def replace_stack(self, *screens: Screen) -> None:
        while self.stack:
            self.pop_screen()
        for screen in screens:
            self._open_screen(screen)

    def push_screen(self, screen: Screen) -> None:
        self._leave_screen()
        self._open_screen(screen)
        self._start_transition(screen.root, 60, 0)

    def pop_screen(self) -> None:
        self._leave_screen()
        self.stack.pop().on_close()

    def present_modal(self, modal: View) -> None:
        self.set_focus(None)
        self.modal = modal
        self._start_transition(modal, 0, 16)

    def dismiss_modal(self) -> None:
        self.modal = None

    def set_focus(self, field: Field | None) -> None:
        if field is self.focus:
            return
        if self.focus:
            self.focus.focused = False
        if field:
            field.focused = True
        if field and self.keyboard:
            self.keyboard.children = build_keyboard(field).children
        else:
            self.keyboard = build_keyboard(field) if field else None
        self.focus = field

    def start_slide(self, view: View, end: Point, duration_seconds: float, is_endless: bool = False) -> None:
        self.animations[view] = SlideAnimation(Point(view.frame.x, view.frame.y), end, duration_seconds, is_endless)

    def advance_animations(self) -> None:
        """Move each animated view to its position for the current time."""
        if not self.animations:
            return
        now = time.monotonic()
        for view, animation in list(self.animations.items()):
            position, is_finished = animation.get_position(now)
            view.frame = view.frame._replace(x=round(position.x), y=round(position.y))
            if is_finished:
                del self.animations[view]
        self.thread.version += 1  # Not `mark_changed`: waiters call this, and would wake each other endlessly.

    def hit_test(self, point: Point) -> list[ViewBounds]:
        """Return the views that a touch at `point` hits, outermost first. Empty outside a modal window."""
        for window in reversed(self.windows):
            path = _hit_test_view(window, 0, 0, point) if SCREEN.contains_point(point) else []
            if path or window is self.modal:
                return path
        return []

    def _open_screen(self, screen: Screen) -> None:
        self.stack.append(screen)
        screen.on_open()

    def _leave_screen(self) -> None:
        self.dismiss_modal()
        self.set_focus(None)
        for view, animation in self.animations.items():
            view.frame = view.frame._replace(x=round(animation.end.x), y=round(animation.end.y))
        self.animations.clear()
        self.screen.root.reuse_count += 1

    def _start_transition(self, view: View, offset_x: int, offset_y: int) -> None:
        final_position = Point(view.frame.x, view.frame.y)
        view.frame = view.frame.offset_by(offset_x, offset_y)
        self.start_slide(view, final_position, TRANSITION_SECONDS)


def _hit_test_view(view: View, left: int, top: int, point: Point) -> list[ViewBounds]:
    bounds = view.frame.offset_by(left, top)
    if view.hidden or not bounds.contains_point(point):
        return []
    offset_x, offset_y = view.content_offset
    left, top = bounds.x - offset_x, bounds.y - offset_y
    for child in view.get_hit_test_candidates(Point(point.x - left, point.y - top)):
        if path := _hit_test_view(child, left, top, point):
            return [ViewBounds(view, bounds), *path]
    is_hit_target = view.role or view.actions or view.style.fill
    return [ViewBounds(view, bounds)] if is_hit_target else []
