"""The app's state, deep links and tools, and the controls that tests use."""

from urllib.parse import parse_qsl, urlsplit

from ..ui.display import Screen
from ..ui.geometry import Point, Rect
from ..ui.views import View
from .controls import ControlsScreen
from .grid import MAX_CELL_COUNT, build_grid_screen
from .home import HomeScreen, build_detail_screen
from .login import LoginScreen
from .widget_factory import WidgetFactory

MAX_ROW_COUNT = 100_000
_FLOOD_BATCH_SIZE = 1_000
_SEED_ITEMS_SCHEMA = {"type": "object", "properties": {"count": {"type": "integer"}}, "required": ["count"]}


class ReferenceApp:
    """The app that `MockServer` serves, as `MockServer.app`."""

    def __init__(self) -> None:
        self.widgets = WidgetFactory()
        self.display = self.widgets.display
        self.log_store = self.widgets.log_store
        self.tool_registry = self.widgets.tool_registry
        self.user = "guest"
        self.rows: list[str] = []
        self.register_tool, self.remove_tool = self.tool_registry.register_tool, self.tool_registry.remove_tool
        self.register_tool("reset", "Return to the state at launch.", self.reset)
        self.register_tool("seed_items", "Fill the list with this many rows.", self.seed_items, _SEED_ITEMS_SCHEMA)
        self.register_tool("events", "List the inputs that the app has received.", lambda: {"events": self.events})
        self.reset()

    @property
    def events(self) -> list[dict[str, str]]:
        """The inputs that the app's handlers have received since `reset`, oldest first."""
        return list(self.widgets.events)

    @property
    def active(self) -> bool:
        """Whether the app is in the foreground. Set it to False to send the app to the background."""
        return self.display.active

    @active.setter
    def active(self, active: bool) -> None:
        self.display.active = active

    def reset(self) -> dict[str, bool]:
        self.user = "guest"
        self.widgets.events.clear()
        self.seed_items(1000)
        self.open_link("reference://login")
        return {"reset": True}

    def seed_items(self, count: int) -> dict[str, int]:
        if not 0 <= count <= MAX_ROW_COUNT:
            raise ValueError(f"count must be from 0 to {MAX_ROW_COUNT:,}")
        self.rows[:] = (f"Item {number}" for number in range(1, count + 1))
        for screen in self.display.stack:
            if isinstance(screen, HomeScreen):
                screen.list.reload_rows()
        self.display.thread.mark_changed()
        return {"count": count}

    def open_link(self, url: str) -> bool:
        """Open the screens that `url` names, and return whether it has this app's scheme."""
        try:
            link = urlsplit(url)
        except ValueError:
            return False
        if link.scheme != "reference":
            return False
        if screens := self._build_stack(link.netloc, dict(parse_qsl(link.query))):
            self.display.thread.cancel_posted_tasks()
            self.display.replace_stack(*screens)
            self.display.thread.mark_changed()
        return True

    def find_view(self, key: str) -> View:
        """Return the first view on the screen with `key`. Call `display.thread.mark_changed` after modifying it."""
        for window in self.display.windows:
            for view in window.iterate_subtree():
                if view.key == key:
                    return view
        raise KeyError(f"nothing on {self.display.screen.route} has the key {key!r}")

    def set_text(self, key: str, text: str) -> None:
        self.find_view(key).text = text
        self.display.thread.mark_changed()

    def add_moving_element(self, key: str = "ticker", text: str = "Ticker") -> None:
        """Add a button at the top of the current screen that slides back and forth until the screen is left."""
        button = self.widgets.create_button(text, key, frame=Rect(100, 8, 90, 32))
        self.display.screen.root.children.append(button)
        self.display.start_slide(button, Point(200, 8), 1, is_endless=True)
        self.display.thread.mark_changed()

    def _build_stack(self, name: str, query: dict[str, str]) -> list[Screen]:
        def get_number(parameter: str, default: int, minimum: int, maximum: int) -> int:
            value = query.get(parameter, "")
            return min(max(int(value), minimum), maximum) if value.isdecimal() and len(value) < 10 else default

        match name:
            case "login":
                return [LoginScreen(self.widgets, self._handle_sign_in)]
            case "home":
                return [self._build_home_screen()]
            case "detail":
                item = f"Item {get_number('n', 1, 0, MAX_ROW_COUNT)}"
                return [self._build_home_screen(), build_detail_screen(self.widgets, item)]
            case "controls":
                return [self._build_home_screen(), ControlsScreen(self.widgets)]
            case "grid":
                cell_count, depth = get_number("n", 100, 1, MAX_CELL_COUNT), get_number("depth", 0, 0, 40)
                prefix, window_count = query.get("text", ""), get_number("windows", 0, 0, 20)
                return [
                    self._build_home_screen(),
                    build_grid_screen(self.widgets, cell_count, depth, prefix, window_count),
                ]
            case "flood":
                self._flood_log(range(1, get_number("n", 1, 1, 10_000_000) + 1))
        return []

    def _flood_log(self, numbers: range) -> None:
        for number in numbers[:_FLOOD_BATCH_SIZE]:
            self.log_store.add_line("info", f"Flood {number} {'.' * 100}")
        if remaining_numbers := numbers[_FLOOD_BATCH_SIZE:]:
            self.display.thread.post_task(0, lambda: self._flood_log(remaining_numbers))

    def _build_home_screen(self) -> HomeScreen:
        return HomeScreen(self.widgets, self.user, self.rows)

    def _handle_sign_in(self, email: str) -> None:
        self.user = email
        self.display.replace_stack(self._build_home_screen())
