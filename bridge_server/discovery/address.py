"""Parses an app's address in each of the forms that users write."""

import re
from dataclasses import dataclass
from urllib.parse import quote as percent_encode
from urllib.parse import unquote

from yarl import URL

from ..errors import BadRequest
from ..quoting import quote_string

_HTTP_SCHEMES = {"http": "http", "ws": "http", "https": "https", "wss": "https"}
_DEVICE_URL = re.compile(r"(?P<scheme>adb|usb)://(?P<device>[^/]+)(?:/(?P<app>[\w.]+))?/?", re.ASCII | re.IGNORECASE)
_HOST_AND_PORT = re.compile(r"([a-z0-9][a-z0-9.-]*|\[[0-9a-f:]+\]):[0-9]+(/|$)", re.IGNORECASE)


@dataclass(frozen=True)
class DeviceAddress:
    """`adb://emulator-5554/com.example.shop`, or `usb://UDID/18118`."""

    scheme: str
    device: str
    #: An app id or a port. None matches any app on the device.
    app: str | None = None

    def __str__(self) -> str:
        return f"{self.scheme}://{percent_encode(self.device, safe=':')}/{self.app or ''}"


def parse_address(app_query: str) -> URL | DeviceAddress | None:
    """Parse a port, a `host:port` or a URL. Return None if `app_query` is a name.

    Raises:
        BadRequest: `app_query` has the form of an address and is not a valid one.
    """
    if match := _DEVICE_URL.fullmatch(app_query):
        app = match["app"]
        if not (app and app.isdecimal()) or (len(app) <= 5 and 0 < int(app) < 65536):
            return DeviceAddress(match["scheme"].lower(), unquote(match["device"]), app)
    address = app_query
    if match := re.fullmatch(r"(?::|tcp:)?([0-9]{1,5})", address):  # A longer number may be a device's serial.
        address = f"127.0.0.1:{match[1]}"
    if _HOST_AND_PORT.match(address):
        address = f"http://{address}"
    if "://" not in address:
        return None
    try:
        url = URL(address)
        if url.host and url.port:
            # A server that listens on every interface prints 0.0.0.0 as its address.
            host = "127.0.0.1" if url.host == "0.0.0.0" else url.host
            return url.with_scheme(_HTTP_SCHEMES[url.scheme]).with_host(host)
    except (KeyError, ValueError):
        pass
    without_path = re.sub(r"(://[^/]*/).+", r"\1…", app_query, flags=re.DOTALL)  # The path may be an auth code.
    raise BadRequest(
        f"{quote_string(without_path)} is not a valid app address",
        hint="Examples: http://127.0.0.1:18118, adb://emulator-5554/com.example.app",
    )
