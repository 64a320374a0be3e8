"""The connection to a Dart app: its VM, its logs, and the readiness of its isolate."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress

from ...errors import NoAnswer
from ...protocol.elements import Model
from ...protocol.refusals import RefusalCode
from ..host_side.errors import RefusalError
from .log_store import LogStore
from .messages import Isolate
from .service import parse_vm_reply
from .vm_client import FLUTTER_PREFIX, FLUTTER_SKILL_PREFIX, INSPECTOR_PREFIX, VmServiceClient

NAVIGATOR_LIBRARY = "package:flutter/src/widgets/navigator.dart"
NO_UI_MESSAGE = "this program has no Flutter debug UI"
NO_UI_HINT = "Use get_logs or hot_reload."
#: The logs must stay readable when the app is unresponsive, which is when they are most useful.
_ERROR_FETCH_TIMEOUT_SECONDS = 1


class _CaughtError(Model):
    error: str
    stack: str | None = None


class _CaughtErrorList(Model):
    errors: tuple[_CaughtError, ...] = ()


class DartConnection:
    def __init__(self, vm: VmServiceClient) -> None:
        self.vm = vm
        self.log_store = LogStore(vm)
        self._isolate_id: str | None = None
        #: The UI extensions of the latest ready isolate, which the next isolate must register before it is ready.
        self._extension_prefixes: set[str] = set()
        #: How many of the errors that flutter_skill caught in this isolate are in `log_store`.
        self._caught_error_count = 0

    @property
    def is_closed(self) -> bool:
        return self.vm.is_closed

    async def close(self) -> None:
        self.log_store.stop_collecting()
        await self.vm.close()

    async def send_raw_request(self, method: str, params: object, timeout_seconds: float) -> object:
        """Call a method of the VM Service. `isolateId` defaults to the app's isolate."""
        if isinstance(params, Mapping) and (isolate := await self.vm.find_main_isolate()):
            params = {"isolateId": isolate.id, **params}
        return await self.vm.call(method, params, timeout_seconds)

    async def require_ready_isolate(self) -> Isolate:
        """Return the app's isolate. After a hot restart, refuse with `busy` until its extensions are registered."""
        isolate = await self.vm.require_running_isolate()
        if isolate.id != self._isolate_id:
            self._isolate_id, self._caught_error_count = isolate.id, 0
        prefixes = set(filter(isolate.has_extensions, (INSPECTOR_PREFIX, FLUTTER_SKILL_PREFIX)))
        is_flutter_starting = isolate.find_library(NAVIGATOR_LIBRARY) and not isolate.has_extensions(FLUTTER_PREFIX)
        if self._extension_prefixes - prefixes or is_flutter_starting:
            raise RefusalError(RefusalCode.BUSY, "the app is starting, and has not registered its service extensions")
        self._extension_prefixes = prefixes
        return isolate

    async def require_ui_isolate(self) -> Isolate:
        """Like `require_ready_isolate`, but refuse with `unsupported` if the app has no Flutter debug UI."""
        if not has_debug_ui(isolate := await self.require_ready_isolate()):
            raise RefusalError(RefusalCode.UNSUPPORTED, NO_UI_MESSAGE, hint=NO_UI_HINT)
        return isolate

    async def refresh_logs(self) -> None:
        """Bring `log_store` up to date."""
        with suppress(RefusalError, NoAnswer, TimeoutError):
            async with asyncio.timeout(_ERROR_FETCH_TIMEOUT_SECONDS):
                await self._fetch_caught_errors()
        await self.log_store.wait_for_pending()

    async def _fetch_caught_errors(self) -> None:
        """Poll flutter_skill. It replaces `FlutterError.onError`, so the errors that it catches are on no stream."""
        if not (isolate := await self.require_ready_isolate()).has_extensions(FLUTTER_SKILL_PREFIX):
            return
        reply = await self.vm.call_isolate(isolate, FLUTTER_SKILL_PREFIX + "getErrors")
        errors = parse_vm_reply(_CaughtErrorList, reply).errors
        was_cleared = len(errors) < self._caught_error_count
        for caught in errors if was_cleared else errors[self._caught_error_count :]:
            self.log_store.add_error(caught.error, caught.stack)
        self._caught_error_count = len(errors)


def has_debug_ui(isolate: Isolate) -> bool:
    return isolate.has_extensions(INSPECTOR_PREFIX) or isolate.has_extensions(FLUTTER_SKILL_PREFIX)
