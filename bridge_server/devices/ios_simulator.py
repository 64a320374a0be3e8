"""A booted iOS simulator, controlled through `xcrun simctl`."""

import asyncio
import os
import shutil
from dataclasses import dataclass, field
from subprocess import DEVNULL, PIPE

from pydantic import ValidationError

from ..errors import LaunchFailed
from ..protocol.elements import Model
from ..quoting import format_block
from .device import Device


class _SimctlDevice(Model):
    udid: str
    name: str
    state: str


class _SimctlDeviceList(Model):
    #: Keyed by runtime.
    devices: dict[str, list[_SimctlDevice]]


@dataclass
class IosSimulator(Device):
    #: Keyed by app id. A simulator's app is a process of this machine.
    _pids: dict[str, int] = field(default_factory=dict, compare=False)

    async def is_app_installed(self, app_id: str) -> bool:
        return await self._try_simctl("get_app_container", app_id)

    async def stop_app(self, app_id: str) -> None:
        await self._try_simctl("terminate", app_id)  # This fails when the app is not running.

    async def start_app(self, app_id: str, loopback_port: int | None) -> None:
        variables = {"SIMCTL_CHILD_MOBILE_BRIDGE_PORT": str(loopback_port)} if loopback_port else {}
        pid = (await _run_simctl("launch", self.device_id, app_id, **variables)).rpartition(":")[2].strip()
        if pid.isdecimal():
            self._pids[app_id] = int(pid)

    async def get_exit_reason(self, app_id: str) -> str | None:
        import psutil  # Discovery imports this module, and does not need psutil.

        has_exited = app_id in self._pids and not psutil.pid_exists(self._pids[app_id])
        return "Its crash report is in ~/Library/Logs/DiagnosticReports." if has_exited else None

    async def _try_simctl(self, subcommand: str, app_id: str) -> bool:
        try:
            await _run_simctl(subcommand, self.device_id, app_id)
        except LaunchFailed:
            return False
        return True


async def list_booted_simulators() -> list[IosSimulator]:
    """Return the booted simulators, or an empty list if `xcrun` is not installed.

    Raises:
        LaunchFailed: `simctl` failed, or printed something other than a device list.
    """
    if not shutil.which("xcrun"):
        return []
    try:
        device_list = _SimctlDeviceList.model_validate_json(await _run_simctl("list", "--json", "devices"))
    except ValidationError:
        raise LaunchFailed("simctl list printed no device list") from None
    return [
        IosSimulator(device.udid, device.name)
        for runtime_devices in device_list.devices.values()
        for device in runtime_devices
        if device.state == "Booted"
    ]


async def _run_simctl(*arguments: str, **variables: str) -> str:
    process = await asyncio.create_subprocess_exec(
        "xcrun", "simctl", *arguments, env=os.environ | variables, stdin=DEVNULL, stdout=PIPE, stderr=PIPE
    )
    try:
        stdout, stderr = await process.communicate()
    finally:
        if process.returncode is None:
            process.kill()
    if process.returncode:
        raise LaunchFailed(f"simctl {arguments[0]} failed:\n{format_block(stderr.decode(errors='replace'), 10)}")
    return stdout.decode(errors="replace")
