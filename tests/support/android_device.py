"""An Android device for tests: the real adbd and adb server, in a network namespace of their own.

The server is reached by a socket file. Its apps are mocks behind abstract sockets in that namespace.
"""

import asyncio
import ctypes
import fcntl
import os
import socket
import struct
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from bridge_server.devices.adb_client import AdbClient
from bridge_server.devices.daemon import DaemonAddress
from tests.support.adb_toolchain import install_adb_programs
from tests.support.reference_apps import NoToolchainError
from tests.support.servers import relay_connection, run_server

SERIAL = "127.0.0.1:5555"
CLONE_NEWNET, SIOCSIFFLAGS, IFF_UP = 0x40000000, 0x8914, 1


class SandboxedAndroidDevice:
    def __init__(self, directory, run_in_namespace):
        self._programs, libraries = install_adb_programs()
        self._run_in_namespace = run_in_namespace
        #: adbd's shell searches this directory first.
        self.bin = directory / "bin"
        self.bin.mkdir()
        self.socket = f"localfilesystem:{directory}/adb"
        self._client = AdbClient(DaemonAddress(f"{directory}/adb"))
        self._environment = libraries | {
            "PATH": f"{self.bin}:/usr/bin:/bin",
            "HOME": str(directory),
            "TMPDIR": str(directory),
            "ADB_SERVER_SOCKET": self.socket,
            "ADB_MDNS": "0",
            "ADB_EMU": "0",
            "ADB_USB": "0",
        }
        self._server = self._start_program("adb", "nodaemon", "server")
        self._adbd = None

    async def plug_in(self):
        self._adbd = self._adbd or self._start_program("adbd")
        async with asyncio.timeout(60):
            while not await self._is_ready():
                await asyncio.sleep(0.05)
                with suppress(OSError):
                    await (
                        self._client.list_transports()
                    )  # With no server yet, the adb command would start one of its own.
                    await self.run_adb("disconnect")
                    await self.run_adb("connect", SERIAL)

    async def unplug(self):
        self._adbd.kill()
        self._adbd.wait()
        self._adbd = None
        async with asyncio.timeout(60):
            while await self._is_ready():
                await asyncio.sleep(0.01)

    async def run_adb(self, *arguments):
        process = self._start_program("adb", *arguments, stdout=subprocess.PIPE)
        return (await asyncio.to_thread(process.communicate))[0].strip()

    def serve_app(self, mock, pid=4242):
        """Serve `mock` on the abstract socket where the SDK would listen."""
        return self._relay_to_app(mock, socket.AF_UNIX, f"\0mobile-bridge.{mock.bridge.health.app_id}.{pid}")

    def serve_app_on_port(self, app, port):
        return self._relay_to_app(app, socket.AF_INET, ("127.0.0.1", port))

    def close(self):
        for process in filter(None, (self._adbd, self._server)):
            process.kill()
            process.wait()

    def _relay_to_app(self, app, family, address):
        return run_server(
            partial(relay_connection, port=app.port),
            self._run_in_namespace(socket.create_server, address, family=family),
        )

    def _start_program(self, program, *arguments, stdout=subprocess.DEVNULL):
        command = [self._programs / program, *arguments]
        pipes = {"stdin": subprocess.DEVNULL, "stdout": stdout, "stderr": subprocess.DEVNULL}
        return self._run_in_namespace(subprocess.Popen, command, env=self._environment, text=True, **pipes)

    async def _is_ready(self):
        try:
            return any(
                transport.serial == SERIAL and transport.is_ready for transport in await self._client.list_transports()
            )
        except OSError:
            return False


@contextmanager
def start_android_device():
    install_adb_programs()
    with ThreadPoolExecutor(1) as thread, tempfile.TemporaryDirectory() as directory:

        def run_in_namespace(function, *arguments, **options):
            return thread.submit(function, *arguments, **options).result()

        run_in_namespace(_enter_new_network_namespace)
        android = SandboxedAndroidDevice(Path(directory), run_in_namespace)
        try:
            yield android
        finally:
            android.close()


def _enter_new_network_namespace():
    """A namespace belongs to a thread, and to the sockets and processes that it then creates."""
    if ctypes.CDLL(None, use_errno=True).unshare(CLONE_NEWNET):
        raise NoToolchainError(f"This needs a network namespace: {os.strerror(ctypes.get_errno())}.")
    with socket.socket() as any_socket:
        fcntl.ioctl(any_socket, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
