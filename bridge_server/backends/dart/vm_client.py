"""A client for one Dart VM. It tracks the app's isolate, its pause state and the services that tools register."""

import asyncio
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Any, Self

from yarl import URL

from ...errors import NoAnswer, RpcError
from ...protocol.limits import MAX_TIMEOUT_MS
from ...protocol.methods.handshake import Health
from ...protocol.refusals import RefusalCode
from ...transport.jsonrpc_client import OPEN_TIMEOUT_SECONDS, RpcClient
from ..host_side.errors import RefusalError
from .messages import Isolate, StreamNotification, VmInfo
from .service import open_service, parse_vm_reply

# The prefixes of the service extensions of Flutter, of its widget inspector and of the flutter_skill package.
FLUTTER_PREFIX = "ext.flutter."
INSPECTOR_PREFIX = "ext.flutter.inspector."
FLUTTER_SKILL_PREFIX = "ext.flutter.flutter_skill."

_STREAM_IDS = ("Isolate", "Debug", "Service", "Stdout", "Stderr", "Logging", "Extension")
_SOURCE_DIRECTORIES = ("bin", "lib", "test", ".dart_tool")


class VmServiceClient:
    """By default a call has no effective timeout, because the caller applies one."""

    #: The base URL at which the service responded, including the auth code.
    url: URL
    _rpc: RpcClient

    def __init__(self) -> None:
        #: For each service that a tool has registered, such as `hotRestart`, the method to call.
        self.methods_by_service: dict[str, str] = {}
        self._on_notification: Callable[[StreamNotification], None] = lambda _: None
        self._cached_isolate: Isolate | None = None
        self._isolate_event_count = 0
        #: For each pending `call_isolate`, a future that is set if the isolate pauses or exits, and the isolate's id.
        self._interruptions: dict[asyncio.Future[str], str] = {}

    @classmethod
    async def open(cls, base_url: URL) -> Self:
        client = cls()
        client._rpc, client.url = await open_service(base_url / "ws", client._handle_notification)
        return client

    @property
    def is_closed(self) -> bool:
        return self._rpc.closed

    async def close(self) -> None:
        await self._rpc.close()

    async def call(self, method: str, params: object = None, timeout_seconds: float = MAX_TIMEOUT_MS / 1000) -> Any:
        return await self._rpc.call(method, params or {}, timeout_seconds)

    async def listen_to_streams(self, on_notification: Callable[[StreamNotification], None]) -> None:
        """Subscribe to the VM's streams. A Dart Development Service (DDS) first replays the app's earlier logs."""
        self._on_notification = on_notification
        await asyncio.gather(
            *(self.call("streamListen", {"streamId": stream_id}, OPEN_TIMEOUT_SECONDS) for stream_id in _STREAM_IDS)
        )

    async def fetch_health(self) -> Health:
        """Return the app's identity, with no capabilities."""
        info, isolate = await self._fetch_vm_state()
        return Health(
            framework="flutter" if isolate and isolate.has_extensions(FLUTTER_PREFIX) else "dart",
            app_name=_get_project_name(isolate.root_lib.uri) if isolate and isolate.root_lib else "Dart",
            platform=info.operating_system,
            sdk_version=info.version.partition(" ")[0],
            instance_id=info.instance_id,
        )

    async def find_main_isolate(self) -> Isolate | None:
        """Return the app's isolate, even if it is paused. A hot restart replaces it."""
        if not (isolate := self._cached_isolate):
            event_count = self._isolate_event_count
            _, isolate = await self._fetch_vm_state()
            # An event that arrived during the request may have made the response stale.
            self._cached_isolate = isolate if event_count == self._isolate_event_count else None
        return isolate

    async def require_running_isolate(self) -> Isolate:
        """Return the app's isolate, or raise `RefusalError` if it cannot execute a call."""
        isolate = await self.find_main_isolate()
        if not isolate or not isolate.runnable:
            raise RefusalError(RefusalCode.BUSY, "the VM has no runnable isolate")
        if reason := isolate.pause_event and isolate.pause_event.pause_reason:
            message = f"the isolate {isolate.name} is paused {reason}"
            raise RefusalError("paused", message, hint="Resume it in the debugger.")
        return isolate

    async def call_isolate(self, isolate: Isolate, method: str, **params: object) -> Any:
        """Call a service extension, or evaluate an expression, in `isolate`.

        Raises:
            NoAnswer: The isolate paused or exited during the call, so it would never respond.
        """
        interruption: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self._interruptions[interruption] = isolate.id
        response = asyncio.ensure_future(self.call(method, {"isolateId": isolate.id, **params}))
        try:
            await asyncio.wait([response, interruption], return_when=asyncio.FIRST_COMPLETED)
        finally:
            response.cancel()
            del self._interruptions[interruption]
        if not response.done() or _is_expired(response.result()):
            cause = interruption.result() if interruption.done() else "exited"
            raise NoAnswer(f"the isolate {isolate.name} {cause} during {method.rpartition('.')[2]}")
        return response.result()

    async def _fetch_vm_state(self) -> tuple[VmInfo, Isolate | None]:
        info = parse_vm_reply(VmInfo, await self.call("getVM", timeout_seconds=OPEN_TIMEOUT_SECONDS))
        replies = await asyncio.gather(*(self._fetch_isolate(reference.id) for reference in info.isolates))
        isolates = [parse_vm_reply(Isolate, reply) for reply in replies if not _is_expired(reply)]
        return info, max(isolates, key=_rank_isolate, default=None)

    async def _fetch_isolate(self, isolate_id: str) -> object:
        try:
            return await self.call("getIsolate", {"isolateId": isolate_id}, OPEN_TIMEOUT_SECONDS)
        except RpcError:  # The isolate is starting or exiting.
            return None

    def _handle_notification(self, method: str, params: object) -> None:
        if method != "streamNotify":
            return
        notification = StreamNotification.model_validate(params)
        event = notification.event
        if event.kind == "ServiceRegistered":
            self.methods_by_service[event.service] = event.method
        elif event.kind == "ServiceUnregistered" and self.methods_by_service.get(event.service) == event.method:
            del self.methods_by_service[event.service]
        if notification.stream_id in ("Isolate", "Debug"):
            self._cached_isolate = None
            self._isolate_event_count += 1
        if event.isolate and (event.pause_reason or event.kind == "IsolateExit"):
            for interruption, isolate_id in self._interruptions.items():
                if isolate_id == event.isolate.id and not interruption.done():
                    interruption.set_result(f"paused {event.pause_reason}" if event.pause_reason else "exited")
        self._on_notification(notification)


def _is_expired(reply: object) -> bool:
    return not isinstance(reply, dict) or reply.get("type") == "Sentinel"


def _rank_isolate(isolate: Isolate) -> tuple[bool, ...]:
    """Return a sort key that is highest for the app's isolate, and lower for workers."""
    return isolate.has_extensions(FLUTTER_SKILL_PREFIX), isolate.has_extensions(FLUTTER_PREFIX), isolate.name == "main"


def _get_project_name(library_uri: str) -> str:
    """Return `shop` for both `package:shop/main.dart` and `file:///code/shop/bin/main.dart`."""
    url = URL(library_uri)
    directories = PurePosixPath(url.path).parts[:-1]
    if url.scheme == "package":
        return directories[0]
    source_indexes = (index for index, name in enumerate(directories) if name in _SOURCE_DIRECTORIES)
    source_index = max(source_indexes, default=len(directories))
    return directories[source_index - 1] if source_index > 1 else "Dart"
