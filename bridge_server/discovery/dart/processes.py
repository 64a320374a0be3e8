"""Finds Dart VMs in the process list."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from yarl import URL

from .probe import parse_local_base_url

#: The option that gives a Dart Development Service the URI of its VM, including the auth code.
_URI_OPTION = "--vm-service-uri="


@dataclass(frozen=True)
class DartProcess:
    process: psutil.Process
    vm_service: URL | None

    @property
    def project(self) -> Path | None:
        """The nearest directory with a pubspec.yaml, at or above the process's working directory."""
        with suppress(psutil.Error, OSError):
            directory = Path(self.process.cwd())
            return next((path for path in (directory, *directory.parents) if (path / "pubspec.yaml").exists()), None)
        return None

    def list_listening_ports(self) -> list[int]:
        with suppress(psutil.Error):
            connections = self.process.net_connections("tcp")
            return [connection.laddr.port for connection in connections if connection.status == psutil.CONN_LISTEN]
        return []


def list_dart_processes() -> list[DartProcess]:
    dart_processes = []
    for process in psutil.process_iter(["cmdline"]):
        program, *arguments = process.info["cmdline"] or [""]
        uri = next((option.removeprefix(_URI_OPTION) for option in arguments if option.startswith(_URI_OPTION)), None)
        if uri or Path(program).name.startswith(("dart", "flutter")):
            dart_processes.append(DartProcess(process, parse_local_base_url(uri) if uri else None))
    return dart_processes
