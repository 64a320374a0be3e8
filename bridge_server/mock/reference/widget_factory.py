"""Builds the controls that the screens share. Each control records the inputs that it receives."""

from collections import deque
from dataclasses import dataclass, field

from ..bridge.log_store import LogStore
from ..bridge.tool_registry import ToolRegistry
from ..ui import styles
from ..ui.display import Display
from ..ui.geometry import EMPTY_RECT, SCREEN, Rect
from ..ui.views import Field, Handler, View, create_text_view

MAX_EVENT_COUNT = 20_000
MARGIN = 16
CONTENT_WIDTH = SCREEN.width - 2 * MARGIN
CONTENT_TOP = 88


@dataclass
class WidgetFactory:
    display: Display = field(default_factory=Display)
    log_store: LogStore = field(default_factory=LogStore)
    tool_registry: ToolRegistry = field(default_factory=ToolRegistry)
    events: deque[dict[str, str]] = field(default_factory=lambda: deque(maxlen=MAX_EVENT_COUNT))

    def record_event(self, event_type: str, view: View, value: str | None = None) -> None:
        event = {"type": event_type, "target": view.key or view.text or ""}
        self.events.append(event if value is None else event | {"value": value})

    def create_button(
        self,
        title: str | None,
        key: str | None = None,
        on_tap: Handler = lambda: None,
        *,
        style: styles.ViewStyle = styles.BUTTON,
        frame: Rect = EMPTY_RECT,
        label: str | None = None,
        role: str = "button",
    ) -> View:
        def handle_tap() -> None:
            self.record_event("tap", view)
            on_tap()

        view = View(role=role, key=key, text=title, label=label, style=style, frame=frame, on_tap=handle_tap)
        return view

    def create_field(
        self, label: str, key: str, on_change: Handler = lambda: None, on_submit: Handler = lambda: None
    ) -> Field:
        def handle_change() -> None:
            self.record_event("text", view, None if view.secure else view.content)
            on_change()

        def handle_submit() -> None:
            self.record_event("submit", view)
            on_submit()

        view = Field(key=key, label=label, on_change=handle_change, on_submit=handle_submit)
        return view

    def build_page(self, *children: View, title: str | None = None) -> View:
        """Return the root view of a screen. With `title`, it has a title bar with a Back button."""
        bar = []
        if title:
            back = self.create_button(
                "Back", on_tap=self.display.pop_screen, style=styles.LINK, frame=Rect(MARGIN, 44, 64, 44)
            )
            bar = [back, create_text_view(title, styles.TITLE, Rect(95, 44, 200, 44))]
        return View(frame=SCREEN, style=styles.BACKDROP, children=[*bar, *children])

    def build_dismiss_handler(self, on_dismissed: Handler = lambda: None) -> Handler:
        """Return a handler that closes the dialog or menu, and then calls `on_dismissed`."""

        def dismiss_and_continue() -> None:
            self.display.dismiss_modal()
            on_dismissed()

        return dismiss_and_continue
