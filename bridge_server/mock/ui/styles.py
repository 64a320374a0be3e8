"""The colors and view styles of the theme."""

from dataclasses import dataclass, replace
from typing import Literal

TEXT, MUTED, FAINT = "#111827", "#6b7280", "#d7dbe3"
WHITE, PAGE = "#ffffff", "#f5f6fa"
ACCENT, TINT, RED = "#4f46e5", "#e6e6fc", "#dc2626"


@dataclass(frozen=True)
class ViewStyle:
    """How a view's box and text are drawn."""

    fill: str | None = None
    border: str | None = None
    radius: int = 0
    text_color: str = TEXT
    font_size: int = 16
    bold: bool = False
    align: Literal["left", "center"] = "left"
    padding: int = 0


PLAIN = ViewStyle()
HEADING = ViewStyle(font_size=28, bold=True)
TITLE = ViewStyle(font_size=17, bold=True, align="center")
CAPTION = ViewStyle(text_color=MUTED, font_size=14, align="center")
BACKDROP = ViewStyle(fill=PAGE)
CARD = ViewStyle(fill=WHITE, border=FAINT, radius=10, font_size=14, align="center")
SHEET = ViewStyle(fill=WHITE, radius=18)
FIELD = ViewStyle(fill=WHITE, border=FAINT, radius=10, padding=12)
BUTTON = ViewStyle(fill=TINT, radius=10, text_color=ACCENT, font_size=14, bold=True, align="center")
PRIMARY = replace(BUTTON, fill=ACCENT, text_color=WHITE, font_size=16)
DANGER = replace(BUTTON, fill="#fde8e8", text_color=RED)
DESTRUCTIVE = replace(PRIMARY, fill=RED)
DISABLED = replace(BUTTON, fill="#e5e7eb", text_color="#9ca3af")
LINK = ViewStyle(text_color=ACCENT)
SHADE = ViewStyle(fill="#374151", radius=10, text_color=WHITE, font_size=14, align="center")
