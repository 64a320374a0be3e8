"""Connects to one of flutter-skill's SDKs, and composes its backend."""

from ...errors import NoApp
from ...protocol.methods.handshake import Health
from ...transport.endpoint import Endpoint
from ...transport.jsonrpc_client import OPEN_TIMEOUT_SECONDS, close_on_failure
from ..base import Backend
from ..host_side.backend import HostSideBackend
from .client import FlutterSkillClient
from .dialects import DIALECTS_BY_FRAMEWORK, OPTIONAL_METHODS, Dialect
from .input import FlutterSkillInput
from .method_groups import KeyMethods, LogMethods, NavigationMethods, ScreenshotMethods, ToolMethods
from .source import FlutterSkillSource


async def open_flutter_skill_backend(endpoint: Endpoint, health: Health) -> Backend:
    """Connect to the app at `endpoint`, whose health response was `health`.

    Raises:
        NoApp: The connection failed, or a different app is listening at `endpoint`.
    """
    rpc = await endpoint.open_client()
    async with close_on_failure(rpc.close):
        # These SDKs have no instance id. A socket that is still open after a second health request is connected to
        # the app that responded to that request.
        is_same_app = await endpoint.fetch_health(OPEN_TIMEOUT_SECONDS) == health
        await rpc.call("initialize", {"protocol_version": "1.0", "client": "mobile-bridge"}, OPEN_TIMEOUT_SECONDS)
        if not is_same_app:
            raise NoApp(f"another app started listening at {endpoint.address} while connecting", hint="Try again.")

    dialect = DIALECTS_BY_FRAMEWORK.get(health.framework, Dialect())
    client = FlutterSkillClient(rpc, dialect)
    source = FlutterSkillSource(client, health.framework)
    advertised_methods = [method for method in OPTIONAL_METHODS if method.name in health.capabilities]
    return HostSideBackend(
        health,
        client,
        source,
        FlutterSkillInput(client, source),
        extra_groups=(
            ScreenshotMethods(client, endpoint),
            KeyMethods(client),
            NavigationMethods(client, source),
            LogMethods(client),
            ToolMethods(client),
        ),
        unsupported_methods=set(OPTIONAL_METHODS).difference(dialect.optional_methods or advertised_methods),
    )
