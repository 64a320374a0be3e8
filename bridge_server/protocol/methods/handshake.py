"""How a bridge identifies itself: the health response and `initialize`."""

from ..elements import Model
from .base import Method, MethodGroup, MethodKind, Result


class Health(Model):
    """The response to `GET /.flutter-skill`. The defaults are for flutter-skill's own SDKs."""

    framework: str
    app_name: str = "unknown"
    platform: str = "unknown"
    sdk_version: str = "0.0.0"
    capabilities: tuple[str, ...] = ()
    protocol_version: str | None = None
    app_id: str | None = None
    instance_id: str | None = None
    token_required: bool = False
    device: str | None = None
    device_id: str | None = None


class InitializeParams(Model):
    protocol_version: str | None = None
    client: str | None = None


class InitializeResult(Result, Health):
    pass


INITIALIZE = Method("initialize", InitializeParams, InitializeResult, MethodKind.QUERY)

GROUP = MethodGroup((INITIALIZE,))
