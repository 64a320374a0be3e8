"""A screen as the trace page and the inspector show it, and the redaction of its text and its screenshot."""

import base64
import io
from collections.abc import Sequence

from ..driver.app import App
from ..driver.host_redactor import HostRedactor
from ..errors import BadReply, BadRequest, NoAnswer, NoApp, Refused
from ..formatting.outline import OutlineFormatter
from ..protocol.elements import Element, Model
from ..protocol.limits import REDACTION_MARK
from ..protocol.methods.queries import ScreenSnapshot

#: The errors of a failed read that an observer ignores. `AppCrashed` is not one, because the user must receive it.
READ_ERRORS = (BadReply, BadRequest, NoAnswer, NoApp, Refused)


class ScreenView(Model):
    """The field names are part of the trace format."""

    app: str
    route: str | None = None
    width: int
    height: int
    elements: tuple[Element, ...] = ()
    #: The outline line of each element.
    outline: tuple[str, ...] = ()
    #: The screenshot, as a `data:` URL.
    picture: str | None = None

    def redact_secrets(self, redactor: HostRedactor, formatter: OutlineFormatter) -> "ScreenView":
        """Return a redacted copy. In the screenshot, each element that shows a secret is blacked out."""
        elements = redactor.redact_data(self.elements)
        redacted_elements, outline = [], []
        for original, element, line in zip(self.elements, elements, self.outline, strict=True):
            if element is not original:
                redacted_elements.append(element)
            # The line may contain only part of a secret: it was truncated, or redacted when only a prefix was known.
            if element is not original or REDACTION_MARK in line:
                line = _reformat_line(line, element, formatter)
            outline.append(redactor.redact_output(line))
        image_url = self.picture
        if image_url and redacted_elements:
            image_url = _black_out_elements(image_url, redacted_elements, self.width)
        route = self.route and redactor.redact_text(self.route)
        changes = {"elements": elements, "picture": image_url, "route": route, "outline": tuple(outline)}
        return self.model_copy(update=changes)


async def build_screen_view(app: App, screen: ScreenSnapshot, *, scale: float | None) -> ScreenView:
    """Return a view that is not yet redacted. It has a screenshot if `scale` is set and the app can capture one."""
    try:
        screenshot = await app.screenshot(scale=scale) if scale else None
    except READ_ERRORS:
        screenshot = None
    return ScreenView(
        app=app.health.app_name,
        route=screen.route,
        width=screen.width,
        height=screen.height,
        elements=screen.elements,
        outline=tuple(app.handle.formatter.format_lines(screen.elements)),
        picture=_encode_data_url(screenshot.data, screenshot.format) if screenshot else None,
    )


def _reformat_line(line: str, element: Element, formatter: OutlineFormatter) -> str:
    """Keep the indentation and the ref of `line`, because `formatter` omits a ref that has become stale since."""
    indentation, ref_prefix = line.removesuffix(line.lstrip()), f"{element.ref} "
    return indentation + ref_prefix + formatter.format_line(element).removeprefix(ref_prefix)


def _encode_data_url(data: bytes, image_format: str) -> str:
    return f"data:image/{image_format};base64,{base64.b64encode(data).decode()}"


def _black_out_elements(image_url: str, elements: Sequence[Element], screen_width: int) -> str:
    from PIL import Image

    image = Image.open(io.BytesIO(base64.b64decode(image_url.partition(",")[2]))).convert("RGB")
    scale = image.width / (screen_width or image.width)
    for bounds in (element.bounds for element in elements):
        edges = bounds.x, bounds.y, bounds.x + bounds.width, bounds.y + bounds.height
        left, top, right, bottom = (round(edge * scale) for edge in edges)
        image.paste("black", (left, top, right, bottom))
    image.save(buffer := io.BytesIO(), "PNG")
    return _encode_data_url(buffer.getvalue(), "png")
