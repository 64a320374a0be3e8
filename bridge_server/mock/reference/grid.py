"""The `grid` screen: many small buttons, for benchmarks."""

from dataclasses import replace
from functools import partial

from ..ui import styles
from ..ui.display import Screen
from ..ui.geometry import SCREEN, Rect
from ..ui.layouts import Grid
from ..ui.views import View, create_text_view
from .widget_factory import CONTENT_TOP, CONTENT_WIDTH, MARGIN, WidgetFactory

MAX_CELL_COUNT = 25_000
_GRID_TOP = CONTENT_TOP + 32
_CELL_STYLE = styles.ViewStyle(fill=styles.TINT, border=styles.PAGE, text_color=styles.ACCENT, align="center")


def build_grid_screen(widgets: WidgetFactory, count: int, depth: int, prefix: str, window_count: int) -> Screen:
    status = create_text_view("Tapped: none", styles.CAPTION, Rect(MARGIN, CONTENT_TOP, CONTENT_WIDTH, 24), "grid_text")

    def handle_tap(number: int) -> None:
        status.text = f"Tapped: {number}"

    style = replace(_CELL_STYLE, font_size=min(16, int(220 / count**0.5)))
    cells = [
        widgets.create_button(f"{prefix}{number}", f"cell_{number}", partial(handle_tap, number), style=style)
        for number in range(1, count + 1)
    ]
    content: View = Grid(frame=Rect(0, _GRID_TOP, SCREEN.width, SCREEN.height - _GRID_TOP - 20), children=cells)
    for level in range(depth, 0, -1):
        outer_frame, content.frame = content.frame, content.frame._replace(x=0, y=0)
        content = View(key=f"layer_{level}", frame=outer_frame, children=[content])
    floating = [
        create_text_view(f"W{number}", styles.CAPTION, Rect(SCREEN.width - 16 * number, 44, 16, 16))
        for number in range(1, window_count + 1)
    ]
    return Screen("grid", widgets.build_page(status, content, title="Grid"), floating_windows=floating)
