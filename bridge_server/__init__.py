"""Drive a running iOS or Android app from the inside.

async with connect() as app:
    await app.locator("Log In").tap()
    await expect(app.locator("welcome_text")).to_be_visible()
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import (
    AppCrashed,
    AuthCodeRequiredError,
    BadReply,
    BadRequest,
    BridgeError,
    ExpectationFailed,
    LaunchFailed,
    NoAnswer,
    NoApp,
    NotABridgeError,
    OutcomeUnknown,
    ProbeTimeoutError,
    Refused,
    RpcError,
)

if TYPE_CHECKING:
    from .commands.session import Session
    from .driver.app import App, connect
    from .driver.assertions import expect
    from .driver.locator import Locator
    from .driver.outcome import Outcome
    from .mcp.server import create_server

__version__ = "0.1.0"
__all__ = [
    "App",
    "AppCrashed",
    "AuthCodeRequiredError",
    "BadReply",
    "BadRequest",
    "BridgeError",
    "ExpectationFailed",
    "LaunchFailed",
    "Locator",
    "NoAnswer",
    "NoApp",
    "NotABridgeError",
    "Outcome",
    "OutcomeUnknown",
    "ProbeTimeoutError",
    "Refused",
    "RpcError",
    "Session",
    "connect",
    "create_server",
    "expect",
]

# Imported on first use, so that `--help` and an unused pytest plugin do not import aiohttp and pydantic.
_MODULE_BY_EXPORT = {
    "App": ".driver.app",
    "connect": ".driver.app",
    "expect": ".driver.assertions",
    "Locator": ".driver.locator",
    "Outcome": ".driver.outcome",
    "Session": ".commands.session",
    "create_server": ".mcp.server",
}


def __getattr__(name: str) -> object:
    if name not in _MODULE_BY_EXPORT:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULE_BY_EXPORT[name], __name__), name)
