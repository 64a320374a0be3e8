"""The scale and the size limits of screenshots."""

import io
import random
from base64 import b64encode

from PIL import Image

from bridge_server.driver.screenshot import fit_screenshot
from bridge_server.protocol.methods.queries import ScreenshotResult


async def test_screenshot_has_one_pixel_per_point_by_default(app):
    screenshot = await app.screenshot()

    assert Image.open(io.BytesIO(screenshot.data)).size == (screenshot.width, screenshot.height) == (390, 844)
    assert max((large := await app.screenshot(scale=4)).width, large.height) <= 2000


def test_large_screenshot_is_shrunk_to_the_limits():
    noise = Image.frombytes("RGB", (2064, 2752), random.Random(1).randbytes(2064 * 2752 * 3))
    noise.save(buffer := io.BytesIO(), "PNG", compress_level=0)

    screenshot = fit_screenshot(
        ScreenshotResult(success=True, image=b64encode(buffer.getvalue()).decode()), screen_width=1032, scale=2
    )

    assert len(b64encode(screenshot.data)) <= 1_000_000
    assert max(Image.open(io.BytesIO(screenshot.data)).size) <= 2000
    assert screenshot.scale == round(screenshot.width / 1032, 2)
