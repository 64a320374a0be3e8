"""Connects to a Dart VM Service, and composes its backend."""

from yarl import URL

from ...transport.jsonrpc_client import close_on_failure
from ..base import Backend
from ..host_side.backend import HostSideBackend
from .connection import DartConnection
from .hot_reload import HotReloadMethods
from .input import DartInput
from .method_groups import LogMethods, NavigationMethods, ScreenshotMethods
from .source import DartSource
from .vm_client import VmServiceClient


async def open_dart_backend(base_url: URL) -> Backend:
    """Connect to the VM Service at `base_url`, which includes the auth code, and start collecting its logs."""
    vm = await VmServiceClient.open(base_url)
    connection = DartConnection(vm)
    async with close_on_failure(connection.close):
        await connection.log_store.start_collecting()
        health = await vm.fetch_health()
    source = DartSource(connection)
    app_input = DartInput(connection, source)
    extra_groups = (
        ScreenshotMethods(connection, source),
        NavigationMethods(source, app_input),
        LogMethods(connection),
        HotReloadMethods(connection),
    )
    backend = HostSideBackend(health, connection, source, app_input, extra_groups)
    backend.has_auth_code = vm.url.path != "/"
    return backend
