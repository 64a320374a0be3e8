"""Draws the display with Pillow."""

import functools
import re
import time
import unicodedata
from dataclasses import replace

from PIL import Image, ImageDraw, ImageFont

from . import styles
from .display import Display
from .geometry import SCREEN, Rect
from .layouts import Scroller
from .views import Field, Slider, Spinner, Switch, View, WebView

_MAX_LINE_LENGTH = 120
_MIN_FONT_SIZE = 5
_COMBINING_MARKS = re.compile("[\u0300-\u036f]")


def render_display(display: Display, width: int, height: int) -> Image.Image:
    # Pillow does not antialias shapes, so a small image is drawn at twice its size and then reduced.
    factor = 2 if width < 2 * SCREEN.width else 1
    painter = Painter(Image.new("RGB", (width * factor, height * factor), styles.PAGE))
    for window in display.windows:
        if window is display.modal:
            painter.dim_background()
        painter.draw_view(window, 0, 0, SCREEN)
    painter.draw_system_bars()
    return painter.image.reduce(factor)


@functools.lru_cache(maxsize=64)
def _load_font(pixels: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(max(1, pixels))


class Painter:
    def __init__(self, image: Image.Image) -> None:
        self.image = image
        self._draw = ImageDraw.Draw(image)
        self._scale = image.width / SCREEN.width

    def draw_view(self, view: View, left: int, top: int, clip: Rect) -> None:
        bounds = view.frame.offset_by(left, top)
        if view.hidden or not bounds.overlaps_rect(clip):
            return
        self._draw_content(view, bounds)
        if not view.children:
            return
        child_clip = bounds.clip_to(clip)
        background = self.image.copy() if isinstance(view, Scroller) else None
        offset_x, offset_y = view.content_offset
        for child in view.children:
            self.draw_view(child, bounds.x - offset_x, bounds.y - offset_y, child_clip)
        if background:  # Pillow cannot clip, so restore the pixels outside the scroller.
            box = self._convert_to_pixels(child_clip)
            background.paste(self.image.crop(box), box)
            self.image.paste(background)

    def dim_background(self) -> None:
        self.image.paste(self.image.point(lambda level: level * 3 // 5))

    def draw_system_bars(self) -> None:
        self._draw_text("9:41", Rect(32, 12, 60, 24), styles.ViewStyle(font_size=15, bold=True))
        for bar in range(4):
            self._draw_box(Rect(304 + 5 * bar, 26 - 2 * bar, 3, 4 + 2 * bar), styles.TEXT)
        self._draw_box(Rect(334, 19, 24, 12), styles.TEXT, radius=4)
        self._draw_box(Rect(128, 831, 134, 5), styles.TEXT, radius=2)

    def _draw_content(self, view: View, bounds: Rect) -> None:
        style = view.style if view.enabled else replace(styles.DISABLED, font_size=view.style.font_size)
        border = styles.ACCENT if isinstance(view, Field) and view.focused else style.border
        self._draw_box(bounds, style.fill, style.radius, border)
        match view:
            case Field():
                self._draw_field(view, bounds)
            case Switch():
                self._draw_switch(view, bounds)
            case Slider():
                self._draw_slider(view, bounds)
            case Spinner():
                self._draw_spinner(bounds)
            case WebView():
                self._draw_text(view.page, bounds, replace(style, text_color=styles.MUTED))
            case View(role="dialog"):
                self._draw_text(view.text, bounds._replace(y=bounds.y + 20, height=28), styles.TITLE)
            case _:
                self._draw_text(view.text or view.label, bounds, style)

    def _draw_field(self, field: Field, bounds: Rect) -> None:
        start, center_y = bounds.x + field.style.padding, bounds.y + bounds.height // 2
        if not field.content:
            self._draw_text(field.label, bounds, replace(field.style, text_color=styles.MUTED))
        if field.secure:
            dot_count = min(len(field.content), (bounds.width - 24) // 12)
            for dot in range(dot_count):
                self._draw_box(Rect(start + 12 * dot, center_y - 4, 8, 8), styles.TEXT, radius=4)
            caret = 12 * min(field.caret, dot_count)
        else:
            self._draw_text(field.content, bounds, field.style)
            caret = round(self._measure_text(field.content[: field.caret], field.style.font_size))
        if field.focused:
            self._draw_box(Rect(min(start + caret, bounds.right - 10), center_y - 10, 2, 20), styles.ACCENT)

    def _draw_switch(self, switch: Switch, bounds: Rect) -> None:
        self._draw_text(switch.text, bounds, switch.style)
        track = Rect(bounds.right - 50, bounds.y + bounds.height // 2 - 15, 50, 30)
        self._draw_box(track, styles.ACCENT if switch.checked else styles.FAINT, radius=15)
        self._draw_box(Rect(track.x + (23 if switch.checked else 3), track.y + 3, 24, 24), styles.WHITE, radius=12)

    def _draw_slider(self, slider: Slider, bounds: Rect) -> None:
        track = Rect(bounds.x, bounds.y + bounds.height // 2 - 2, bounds.width, 4)
        thumb_offset = (track.width - 22) * slider.value // slider.maximum
        self._draw_box(track, styles.FAINT, radius=2)
        self._draw_box(track._replace(width=thumb_offset + 11), styles.ACCENT, radius=2)
        self._draw_box(Rect(track.x + thumb_offset, track.y - 9, 22, 22), styles.ACCENT, radius=11)

    def _draw_spinner(self, bounds: Rect) -> None:
        arc_bounds = self._convert_to_pixels(Rect(round(bounds.center.x) - 12, round(bounds.center.y) - 12, 24, 24))
        angle = time.monotonic() % 1 * 360
        self._draw.arc(arc_bounds, angle, angle + 270, styles.ACCENT, round(3 * self._scale))

    def _draw_box(self, bounds: Rect, fill: str | None, radius: int = 0, border: str | None = None) -> None:
        left, top, right, bottom = self._convert_to_pixels(bounds)
        if (fill or border) and right > left and bottom > top:
            corners = (left, top, right - 1, bottom - 1)
            self._draw.rounded_rectangle(corners, radius * self._scale, fill, border, max(1, round(self._scale)))

    def _draw_text(self, text: str | None, bounds: Rect, style: styles.ViewStyle) -> None:
        size = min(style.font_size, bounds.height * 3 // 4)
        if not text or size < _MIN_FONT_SIZE:
            return
        line = unicodedata.normalize("NFD", self._truncate_text(text, size, bounds.width - 2 * style.padding))
        left = (
            bounds.center.x - self._measure_text(line, size) / 2
            if style.align == "center"
            else bounds.x + style.padding
        )
        pixels = round(size * self._scale)

        def draw_glyphs(glyphs: str, x: float, anchor: str) -> None:
            position = (x * self._scale, bounds.center.y * self._scale)
            self._draw.text(
                position, glyphs, style.text_color, _load_font(pixels), anchor, stroke_width=style.bold * pixels / 60
            )

        # Pillow's default font is identical everywhere, but has no accented letters and only the acute accent.
        draw_glyphs(_COMBINING_MARKS.sub("", line), left, "lm")
        for accent in re.finditer(".\u0301", line):
            draw_glyphs(
                "´",
                left + self._measure_text(line[: accent.start()], size) + self._measure_text(accent[0], size) / 2,
                "mm",
            )

    def _truncate_text(self, text: str, size: int, max_width: int) -> str:
        line = " ".join(text[:_MAX_LINE_LENGTH].splitlines())
        width = self._measure_text(line, size)
        return line if width <= max_width else line[: max(0, int(len(line) * max_width / width) - 2)] + "..."

    def _measure_text(self, text: str, size: int) -> float:
        letters = _COMBINING_MARKS.sub("", unicodedata.normalize("NFD", text[:_MAX_LINE_LENGTH]))
        return _load_font(round(size * self._scale)).getlength(letters) / self._scale

    def _convert_to_pixels(self, bounds: Rect) -> tuple[int, int, int, int]:
        left, top, right, bottom = (
            round(coordinate * self._scale) for coordinate in (bounds.x, bounds.y, bounds.right, bounds.bottom)
        )
        return left, top, right, bottom
