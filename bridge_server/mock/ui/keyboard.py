"""The on-screen keyboard. It covers the bottom of the screen, and its keys edit the focused field."""

from functools import partial

from . import styles
from .geometry import SCREEN, Rect
from .views import Field, Handler, View

HEIGHT = 264
_KEY_PITCH, _ROW_HEIGHT = 38, 54
_LETTER_STYLE = styles.ViewStyle(fill=styles.WHITE, radius=6, font_size=19, align="center")
_COMMAND_STYLE = styles.ViewStyle(fill="#b4bac6", radius=6, font_size=14, align="center")
_ACTION_STYLE = styles.ViewStyle(fill=styles.ACCENT, text_color=styles.WHITE, radius=6, font_size=15, align="center")


def build_keyboard(field: Field) -> View:
    def build_key(
        name: str, row: int, start: float, span: float, on_tap: Handler, style: styles.ViewStyle = _LETTER_STYLE
    ) -> View:
        frame = Rect(
            8 + round(start * _KEY_PITCH), 10 + row * _ROW_HEIGHT, round(span * _KEY_PITCH) - 6, _ROW_HEIGHT - 10
        )
        return View(text=name, frame=frame, style=style, on_tap=on_tap)

    keys = [
        build_key(letter, row, indent + column, 1, partial(field.insert_text, letter))
        for row, (indent, letters) in enumerate([(0, "qwertyuiop"), (0.5, "asdfghjkl"), (0.5, "@zxcvbnm")])
        for column, letter in enumerate(letters)
    ]
    keys += [
        build_key("del", 2, 8.5, 1.5, field.delete_backward, _COMMAND_STYLE),
        build_key(".", 3, 0, 2, partial(field.insert_text, "."), _COMMAND_STYLE),
        build_key("space", 3, 2, 5.5, partial(field.insert_text, " ")),
        build_key("go", 3, 7.5, 2.5, field.on_submit, _ACTION_STYLE),
    ]
    frame = Rect(0, SCREEN.height - HEIGHT, SCREEN.width, HEIGHT)
    return View(role="keyboard", frame=frame, style=styles.ViewStyle(fill="#d5d8df"), children=keys)
