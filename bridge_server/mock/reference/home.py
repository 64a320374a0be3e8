"""The `home` screen with its long list, and the `detail` screen that a row opens."""

from dataclasses import replace

from ..ui import styles
from ..ui.display import Screen
from ..ui.geometry import SCREEN, Rect
from ..ui.layouts import RecyclerList, build_row
from ..ui.views import View, create_text_view
from .controls import ControlsScreen
from .widget_factory import CONTENT_TOP, CONTENT_WIDTH, MARGIN, WidgetFactory

_LIST_TOP = 148
_ROW_HEIGHT = 56


class HomeScreen(Screen):
    def __init__(self, widgets: WidgetFactory, user: str, rows: list[str]) -> None:
        self._widgets, self._rows = widgets, rows
        welcome = create_text_view(
            f"Welcome, {user}",
            replace(styles.HEADING, font_size=22),
            Rect(MARGIN, 54, CONTENT_WIDTH, 36),
            "welcome_text",
        )
        controls = widgets.create_button(
            "Controls",
            "controls_button",
            lambda: widgets.display.push_screen(ControlsScreen(widgets)),
            frame=Rect(MARGIN, 96, 120, 40),
        )
        self.list = RecyclerList(
            key="main_list",
            frame=Rect(0, _LIST_TOP, SCREEN.width, SCREEN.height - _LIST_TOP),
            items=rows,
            row_height=_ROW_HEIGHT,
            create_row=_create_row,
            bind_row=self._bind_row,
        )
        super().__init__("home", widgets.build_page(welcome, controls, self.list))

    def _bind_row(self, row: View, item: str) -> None:
        title, delete, *_ = row.children

        def open_detail() -> None:
            self._widgets.record_event("tap", title)
            self._widgets.display.push_screen(build_detail_screen(self._widgets, item))

        def confirm_deletion() -> None:
            self._widgets.record_event("tap", delete, item)
            self._widgets.display.present_modal(self._build_confirmation_dialog(item))

        title.text, row.on_tap, delete.on_tap = item, open_detail, confirm_deletion

    def _build_confirmation_dialog(self, item: str) -> View:
        def remove_row() -> None:
            if item in self._rows:  # `seed_items` may have run since the dialog opened.
                self._rows.remove(item)
                self.list.reload_rows()

        widgets = self._widgets
        buttons = build_row(
            Rect(20, 72, 270, 44),
            widgets.create_button(
                "Cancel", on_tap=widgets.build_dismiss_handler(), style=replace(styles.BUTTON, font_size=16)
            ),
            widgets.create_button(
                "Delete", "confirm_button", widgets.build_dismiss_handler(remove_row), style=styles.DESTRUCTIVE
            ),
        )
        frame = Rect(40, 350, 310, 136)
        return View(role="dialog", text=f"Delete {item}?", frame=frame, style=styles.SHEET, children=[buttons])


def _create_row() -> View:
    title = create_text_view("", frame=Rect(MARGIN, 0, 260, _ROW_HEIGHT))
    delete = View(role="button", text="Delete", style=styles.DANGER, frame=Rect(298, 11, 76, 34))
    divider = View(
        style=styles.ViewStyle(fill="#eceef3"), frame=Rect(MARGIN, _ROW_HEIGHT - 1, SCREEN.width - MARGIN, 1)
    )
    return View(role="item", style=styles.ViewStyle(fill=styles.WHITE), children=[title, delete, divider])


def build_detail_screen(widgets: WidgetFactory, item: str) -> Screen:
    title = create_text_view(
        item, replace(styles.HEADING, align="center"), Rect(0, 56, CONTENT_WIDTH, 48), "detail_title"
    )
    card = View(style=styles.CARD, frame=Rect(MARGIN, CONTENT_TOP + MARGIN, CONTENT_WIDTH, 160), children=[title])
    return Screen("detail", widgets.build_page(card, title="Detail"))
