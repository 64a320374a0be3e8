"""Finds Dart VM Services. The sources of candidates are tried cheapest first, until one leads to an app."""

import asyncio
import os
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace
from pathlib import Path

from yarl import URL

from ...backends.dart.service import get_base_url, is_local
from ...errors import AuthCodeRequiredError, NoApp
from ..models import DiscoveredApp, DiscoveryResult
from .probe import VmServiceProber, find_open_ports, is_vm_service
from .processes import DartProcess, list_dart_processes
from .tooling_daemon import list_running_daemons, list_vm_services, list_vm_services_at

#: The ports that users conventionally give `flutter run` as `--vm-service-port`, one for each app.
_CONVENTIONAL_PORTS = range(50000, 50006)
_FULL_SCAN_PORTS = range(40000, 65536)
_DART_OBSERVE_PORT = 8181
_MIN_EPHEMERAL_PORT = 32768


async def search_apps(result: DiscoveryResult) -> None:
    prober, processes = VmServiceProber(), await asyncio.to_thread(list_dart_processes)
    projects = {process.vm_service: process.project for process in processes if process.vm_service and process.project}
    async for source, base_urls in _generate_candidates(processes):
        result.add_note(f"{source}: {', '.join(str(url.origin()) for url in base_urls) or 'none'}")
        apps = await prober.probe_urls(base_urls)
        current_project = _find_current_project([projects[url] for url in apps if url in projects])
        for url, app in apps.items():
            is_current = current_project and projects.get(url) == current_project
            reason = "its project contains the current directory" if is_current else None
            result.apps.append(replace(app, preference_reason=reason))
        if apps:
            return
    result.diagnostics += prober.problems.values()


async def find_apps_at_url(url: URL, timeout_seconds: float) -> list[DiscoveredApp]:
    """Return the app of the VM Service at `url`, or the apps of the Tooling Daemon there.

    If a local `url` lacks its auth code, the code is taken from the process list or a Tooling Daemon.
    """
    try:
        base_url = get_base_url(url)
    except ValueError:
        return []
    try:
        is_service = await is_vm_service(base_url, timeout_seconds)
        base_urls = [base_url] if is_service else await list_vm_services_at(base_url)
    except AuthCodeRequiredError:
        if base_url.name or not is_local(base_url) or not (base_urls := await _find_urls_with_auth_code(base_url.port)):
            raise
    prober = VmServiceProber(timeout_seconds)
    if not (apps := await prober.probe_urls(base_urls)) and prober.problems:
        raise NoApp("\n".join(map(str, prober.problems.values())))
    return list(apps.values())


async def _generate_candidates(processes: Sequence[DartProcess]) -> AsyncIterator[tuple[str, list[URL]]]:
    """Yield each source's title and its base URLs. A source is evaluated only when it is reached."""
    yield "Named by a process", [process.vm_service for process in processes if process.vm_service]
    yield "Open among ports 50000-50005", _build_loopback_urls(find_open_ports(_CONVENTIONAL_PORTS))
    daemon_urls = list_running_daemons()
    yield "Known to a Tooling Daemon", await list_vm_services(daemon_urls)

    tried_ports = {*_CONVENTIONAL_PORTS, *(url.port for url in daemon_urls)}
    listening_ports = {
        port
        for process in processes
        for port in process.list_listening_ports()
        if port == _DART_OBSERVE_PORT or port >= _MIN_EPHEMERAL_PORT
    }
    yield "Held by a Dart process", _build_loopback_urls(sorted(listening_ports - tried_ports))
    if os.environ.get("MOBILE_BRIDGE_DART_SCAN", "").strip().lower() == "all":
        remaining = [port for port in _FULL_SCAN_PORTS if port not in tried_ports and port not in listening_ports]
        yield "Open among ports 40000-65535", _build_loopback_urls(await asyncio.to_thread(find_open_ports, remaining))


async def _find_urls_with_auth_code(port: int | None) -> list[URL]:
    """Return the full URLs that a process or a Tooling Daemon gives for the VM Service on `port`."""
    urls = [
        process.vm_service
        for process in await asyncio.to_thread(list_dart_processes)
        if process.vm_service and port in (process.vm_service.port, *process.list_listening_ports())
    ]
    return urls or [url for url in await list_vm_services(list_running_daemons()) if url.port == port]


def _find_current_project(projects: Sequence[Path]) -> Path | None:
    """Return the innermost project that contains the current directory. A package's example is a nested project."""
    ancestors = (project for project in projects if Path.cwd().is_relative_to(project))
    return max(ancestors, key=lambda project: len(project.parts), default=None)


def _build_loopback_urls(ports: Sequence[int]) -> list[URL]:
    return [URL(f"http://127.0.0.1:{port}/") for port in ports]
