"""Hot reload and hot restart."""

import asyncio
from contextlib import suppress

from ...errors import RpcError
from ...protocol.methods.base import Result
from ...protocol.methods.hot_reload import HOT_RELOAD, RELOAD_FAILED, HotReloadParams
from ...protocol.refusals import RefusalCode
from ..host_side.errors import RefusalError
from ..host_side.method_group import MethodGroup, MethodRegistry
from .connection import DartConnection
from .messages import Isolate, ReloadReport
from .service import parse_vm_reply
from .vm_client import FLUTTER_PREFIX

_REASSEMBLE_EXTENSION = FLUTTER_PREFIX + "reassemble"
_POLL_INTERVAL_SECONDS = 0.02


class HotReloadMethods(MethodGroup):
    def __init__(self, connection: DartConnection) -> None:
        self._connection = connection
        self._vm = connection.vm

    def register_methods(self, registry: MethodRegistry) -> None:
        registry.add_method(HOT_RELOAD, self._handle_hot_reload)

    async def _handle_hot_reload(self, params: HotReloadParams) -> Result:
        with suppress(RefusalError):
            await self._connection.require_ready_isolate()  # Records the extensions to wait for in the next isolate.
        await (self._restart_app() if params.restart else self._reload_sources())
        return Result(success=True)

    async def _reload_sources(self) -> None:
        """Use the `flutter` tool if it is attached, because it has the compiler. Otherwise use the VM."""
        isolate = await self._vm.require_running_isolate()
        tool_method = self._vm.methods_by_service.get("reloadSources")
        await self._send_reload_request(tool_method or "reloadSources", isolate)
        if not tool_method and _REASSEMBLE_EXTENSION in isolate.extensions:
            await self._vm.call_isolate(isolate, _REASSEMBLE_EXTENSION)

    async def _restart_app(self) -> None:
        """Request a hot restart, which also works on a paused isolate, and wait for the new isolate."""
        if not (tool_method := self._vm.methods_by_service.get("hotRestart")):
            message, hint = "a hot restart requires the flutter tool", "Use `flutter run` or `flutter attach`."
            raise RefusalError(RefusalCode.UNSUPPORTED, message, hint=hint)
        old_isolate = await self._vm.find_main_isolate() or await self._vm.require_running_isolate()
        await self._send_reload_request(tool_method, old_isolate)
        while (await self._vm.find_main_isolate() or old_isolate).id == old_isolate.id:
            await asyncio.sleep(_POLL_INTERVAL_SECONDS)

    async def _send_reload_request(self, method: str, isolate: Isolate) -> None:
        try:
            report = parse_vm_reply(ReloadReport, await self._vm.call(method, {"isolateId": isolate.id}))
        except RpcError as error:
            details = error.data.get("details") if isinstance(error.data, dict) else None
            message = "\n".join(dict.fromkeys(str(text) for text in (error.message, details) if text))
            is_from_tool = method in self._vm.methods_by_service.values()
            hint = "The compiler's message is in the output of `flutter run`." if is_from_tool else None
            raise RefusalError(RELOAD_FAILED, message, hint=hint) from None
        if not report.success or report.type == "Sentinel":
            message = "\n".join(notice.message for notice in report.notices) or "the VM reported no reason"
            raise RefusalError(RELOAD_FAILED, message)
