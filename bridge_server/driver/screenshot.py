"""A screenshot within the size limits of every model's API."""

import base64
import io
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from ..errors import BadReply
from ..protocol.methods.queries import ScreenshotResult

MAX_SIDE_PIXELS = 2000
#: 1 MB when it is encoded as base64.
_MAX_BYTE_COUNT = 750_000
_FORMATS_BY_SUFFIX = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg"}


@dataclass(frozen=True)
class Screenshot:
    """An encoded image of the screen. `width` and `height` are in pixels."""

    data: bytes = field(repr=False)
    #: `png` or `jpeg`.
    format: str
    width: int
    height: int
    #: Pixels per point.
    scale: float

    def save(self, path: str | PathLike[str]) -> None:
        """Write the image to a file.

        Args:
            path: The file. For the suffix `.png`, `.jpg` or `.jpeg`, the image is converted to that format.

        Raises:
            OSError: The file cannot be written.
        """
        if _FORMATS_BY_SUFFIX.get(Path(path).suffix.lower(), self.format) == self.format:
            Path(path).write_bytes(self.data)
        else:
            from PIL import Image

            Image.open(io.BytesIO(self.data)).convert("RGB").save(path)


def fit_screenshot(result: ScreenshotResult, screen_width: int, scale: float) -> Screenshot:
    """Decode the image of `result`, and shrink it to `scale` and to the limits on its sides and its size."""
    from PIL import Image  # Imported late, because most runs take no screenshot.

    try:
        data = base64.b64decode(result.image)
        image: Image.Image = Image.open(io.BytesIO(data))
        image_format = (image.format or "").lower()
        width_points = screen_width or image.width
        max_width = min(MAX_SIDE_PIXELS, round(width_points * scale) + 1)
        while image.width > max_width or image.height > MAX_SIDE_PIXELS or len(data) > _MAX_BYTE_COUNT:
            if image_format == "jpeg" and len(data) > _MAX_BYTE_COUNT:
                max_width = min(max_width, image.width * 3 // 4)
            image = image.convert("RGB")
            image.thumbnail((max_width, MAX_SIDE_PIXELS))
            image.save(buffer := io.BytesIO(), "JPEG", quality=80)
            data, image_format = buffer.getvalue(), "jpeg"
    except (ValueError, OSError, Image.DecompressionBombError):
        raise BadReply("the app's screenshot is not an image") from None
    return Screenshot(data, image_format, image.width, image.height, round(image.width / width_points, 2))
