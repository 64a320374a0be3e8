"""The `controls` screen: one example of each element that is difficult to automate."""

import math
from dataclasses import replace

from ..ui import styles
from ..ui.display import Screen
from ..ui.geometry import SCREEN, Point, Rect
from ..ui.layouts import GAP, Scroller, build_row
from ..ui.views import Slider, Spinner, View, WebView, create_text_view
from .widget_factory import CONTENT_TOP, CONTENT_WIDTH, MARGIN, WidgetFactory

LATE_TEXT_DELAY_SECONDS = 0.4
FREEZE_SECONDS = 3
_ROW_HEIGHT = 44
_CELL_FRAME = Rect(0, 0, (CONTENT_WIDTH + GAP) // 3 - GAP, _ROW_HEIGHT)
_SET_COUNTER_SCHEMA = {"type": "object", "properties": {"value": {"type": "integer"}}, "required": ["value"]}


class ControlsScreen(Screen):
    def __init__(self, widgets: WidgetFactory) -> None:
        self._widgets, self._count = widgets, 0
        self._counter = create_text_view("Count: 0", replace(styles.PLAIN, align="center"), key="counter_text")
        rows = [
            *self._build_actionability_rows(),
            *self._build_input_rows(),
            *self._build_locator_rows(),
            self._build_gesture_row(),
            *self._build_dynamic_rows(),
            [self._build_carousel("A")],
            [self._build_carousel("B")],
            *self._build_special_rows(),
        ]
        content = [
            build_row(Rect(MARGIN, 4 + index * (_ROW_HEIGHT + GAP), CONTENT_WIDTH, _ROW_HEIGHT), *views)
            for index, views in enumerate(rows)
        ]
        clipped_frame = _CELL_FRAME.offset_by(MARGIN, content[-1].frame.bottom + 1000)
        content += [
            widgets.create_button("Clipped", "clipped_button", frame=clipped_frame),
            View(frame=clipped_frame.offset_by(0, _ROW_HEIGHT)),
        ]
        frame = Rect(0, CONTENT_TOP, SCREEN.width, SCREEN.height - CONTENT_TOP)
        super().__init__(
            "controls",
            widgets.build_page(Scroller(key="controls_scroll", frame=frame, children=content), title="All controls"),
            on_open=lambda: widgets.tool_registry.register_tool(
                "set_counter", "Set the counter.", self._set_counter, _SET_COUNTER_SCHEMA
            ),
            on_close=lambda: widgets.tool_registry.remove_tool("set_counter"),
        )

    def _set_counter(self, value: int) -> dict[str, int]:
        self._count, self._counter.text = value, f"Count: {value}"
        return {"value": value}

    def _build_actionability_rows(self) -> list[list[View]]:
        create_button = self._widgets.create_button
        increment = create_button("Increment", "counter_button", lambda: self._set_counter(self._count + 1))
        disabled, hidden = (
            create_button("Disabled", "disabled_button"),
            create_button("Hidden", "hidden_button", frame=_CELL_FRAME),
        )
        disabled.enabled, hidden.hidden = False, True
        covered = create_button("Covered", "covered_button", frame=_CELL_FRAME)
        overlay = create_button(None, "overlay", label="Overlay", style=styles.SHADE, frame=_CELL_FRAME, role="group")
        sliver = create_button("Sliver", "sliver_button", frame=_CELL_FRAME)
        below_strip = _CELL_FRAME._replace(y=12, height=_ROW_HEIGHT - 12)
        bar = create_button(None, "sliver_cover", label="Bar", style=styles.SHADE, frame=below_strip, role="group")
        return [
            [increment, self._counter, disabled],
            [View(children=[hidden, covered, overlay]), View(children=[sliver, bar]), View()],
        ]

    def _build_input_rows(self) -> list[list[View]]:
        widgets = self._widgets
        code, search = widgets.create_field("Code", "code_field"), widgets.create_field("Search", "search")
        code.max_length, search.frame = 4, _CELL_FRAME
        slider = Slider(key="volume_slider", label="Volume", value=50)
        slider.on_change = lambda: widgets.record_event("change", slider, str(slider.value))
        return [[widgets.create_field("Notes", "notes_field"), code, View(key="search", children=[search])], [slider]]

    def _build_locator_rows(self) -> list[list[View]]:
        create_button = self._widgets.create_button
        return [
            [
                create_button("By label", "by_label", label="apple"),
                create_button("apple", "by_text", label="pear"),
                create_button("pear", "apple"),
            ],
            [
                create_button("Twin", "twin_a"),
                create_button("Twin", "twin_b"),
                create_button("Delete account", "delete_account_button"),
            ],
            [create_button("Café", "cafe_button"), self._build_hold_target()],
        ]

    def _build_hold_target(self) -> View:
        target = self._widgets.create_button("Hold me", "hold_target")
        target.on_long_press = lambda: self._widgets.record_event("long_press", target)
        return target

    def _build_gesture_row(self) -> list[View]:
        area = create_text_view("Swipe me", styles.CARD, key="swipe_area")
        source = create_text_view("Drag me", styles.CARD, key="drag_source")
        target = create_text_view("Drop here", styles.CARD, key="drop_target")

        def handle_swipe(start: Point, end: Point) -> None:
            if math.dist(start, end) >= 30:
                self._widgets.record_event("swipe", area, start.get_direction_to(end))

        def handle_drop(_: Point, end: Point) -> None:
            if any(hit.view is target for hit in self._widgets.display.hit_test(end)):
                self._widgets.record_event("drop", source, target.key)

        area.on_release, source.on_release = handle_swipe, handle_drop
        return [area, source, target]

    def _build_dynamic_rows(self) -> list[list[View]]:
        create_button, display = self._widgets.create_button, self._widgets.display
        late = create_text_view("Late", replace(styles.PLAIN, align="center"), key="late_text")
        late.hidden = True
        initial_frame = _CELL_FRAME.offset_by(_CELL_FRAME.width + GAP, 0)
        moving, is_shifted = create_button("Moving", "moving_button", frame=initial_frame), False

        def toggle_late_text() -> None:
            late.hidden = not late.hidden

        def start_slide() -> None:
            nonlocal is_shifted
            is_shifted = not is_shifted
            display.start_slide(moving, Point(initial_frame.x + 100 * is_shifted, 0), 1)

        later = create_button(
            "Later", "later_button", lambda: display.thread.post_task(LATE_TEXT_DELAY_SECONDS, toggle_late_text)
        )
        return [
            [later, late, create_button("Menu", "menu_button", lambda: display.present_modal(self._build_menu()))],
            [View(children=[create_button("Slide", "slide_button", start_slide, frame=_CELL_FRAME), moving])],
        ]

    def _build_menu(self) -> View:
        widgets, style = self._widgets, styles.ViewStyle(padding=20)
        items = [
            widgets.create_button(
                title,
                on_tap=widgets.build_dismiss_handler(),
                style=style,
                frame=Rect(0, 6 + index * _ROW_HEIGHT, 180, _ROW_HEIGHT),
            )
            for index, title in enumerate(["Rename", "Archive"])
        ]
        return View(role="menu", frame=Rect(194, 556, 180, 100), style=styles.SHEET, children=items)

    def _build_carousel(self, letter: str) -> View:
        card = Rect(0, 0, 100, _ROW_HEIGHT)
        cards = [
            self._widgets.create_button(
                f"{letter}{index + 1}", role="item", style=styles.CARD, frame=card.offset_by(100 * index, 0)
            )
            for index in range(20)
        ]
        return Scroller(key=f"carousel_{letter.lower()}", horizontal=True, children=cards)

    def _build_special_rows(self) -> list[list[View]]:
        create_button, log_store, thread = (
            self._widgets.create_button,
            self._widgets.log_store,
            self._widgets.display.thread,
        )
        canvas = View(children=[create_button("Painted", "painted_button", frame=_CELL_FRAME)])
        return [
            [Spinner(key="spinner"), WebView(key="opaque_region", page="example.com"), canvas],
            [
                create_button("Log", "log_button", lambda: log_store.add_line("info", "Hello from the reference app")),
                create_button("Error", "error_button", lambda: log_store.add_line("error", "Something went wrong")),
                create_button("Freeze", "freeze_button", lambda: thread.block(FREEZE_SECONDS), style=styles.DANGER),
                create_button("Crash", "crash_button", _raise_crash, style=styles.DANGER),
            ],
        ]


def _raise_crash() -> None:
    raise RuntimeError("Crashed on purpose")
