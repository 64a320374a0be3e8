"""An Android device or emulator, controlled through the adb server."""

import shlex
from dataclasses import dataclass
from typing import Self

from ..errors import LaunchFailed
from ..quoting import format_block
from .adb_client import AdbTransport
from .device import Device

_LAUNCHER_INTENT = "-a android.intent.action.MAIN -c android.intent.category.LAUNCHER"
_MAX_CRASH_LINE_COUNT = 30


@dataclass
class AndroidDevice(Device):
    transport: AdbTransport

    @classmethod
    def from_transport(cls, transport: AdbTransport) -> Self:
        return cls(transport.serial, transport.model, transport)

    async def is_app_installed(self, app_id: str) -> bool:
        return (await self._run_for_app("pm path", app_id)).startswith("package:")

    async def stop_app(self, app_id: str) -> None:
        await self._run_for_app("am force-stop", app_id)

    async def start_app(self, app_id: str, loopback_port: int | None) -> None:
        resolved = await self._run_for_app(f"cmd package resolve-activity --brief {_LAUNCHER_INTENT}", app_id)
        activity = resolved.rpartition("\n")[2].strip()
        if not activity.startswith(f"{app_id}/"):
            raise LaunchFailed(
                f"{app_id} does not have exactly one launcher activity", hint="Start it with `adb shell am start`."
            )
        output = await self.transport.run_shell(f"am start -W {_LAUNCHER_INTENT} -n {shlex.quote(activity)} 2>&1")
        if "Status:" not in output:  # `am` prints this once the system has accepted the intent.
            raise LaunchFailed(f"Android did not start {app_id}:\n{format_block(output, 10)}")

    async def get_exit_reason(self, app_id: str) -> str | None:
        if await self._run_for_app("pidof", app_id):
            return None
        crash_log = await self.transport.run_shell("logcat -d -b crash -v raw")
        _, header, stack = crash_log.rpartition(f"Process: {app_id},")
        return (
            f"Its last crash:\n{format_block(header + stack, _MAX_CRASH_LINE_COUNT)}" if header else "See `adb logcat`."
        )

    async def _run_for_app(self, command: str, app_id: str) -> str:
        return await self.transport.run_shell(f"{command} {shlex.quote(app_id)}")
