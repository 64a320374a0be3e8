"""Queries Dart Tooling Daemons (DTD), which editors and `flutter run` start, for the VM Services that they know."""

import asyncio
import json
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil
from platformdirs import user_state_path
from yarl import URL

from ...backends.dart.service import open_service
from ...errors import BridgeError, NoApp
from .probe import PROBE_TIMEOUT_SECONDS, parse_local_base_url


def list_running_daemons() -> list[URL]:
    """Return the URL of each daemon. Each writes a file that remains if it is killed, so its pid is checked."""
    data_home = Path(os.environ.get("DART_DATA_HOME") or user_state_path("Dart", appauthor=False))
    daemon_urls = []
    for file in (data_home / "dtd").glob("*"):
        with suppress(OSError, ValueError):
            match json.loads(file.read_bytes()):
                case {"pid": int(pid), "wsUri": str(uri)} if psutil.pid_exists(pid):
                    if url := parse_local_base_url(uri):
                        daemon_urls.append(url)
    return daemon_urls


async def list_vm_services(daemon_urls: Sequence[URL]) -> list[URL]:
    return [url for urls in await asyncio.gather(*map(_query_daemon, daemon_urls)) for url in urls or ()]


async def list_vm_services_at(daemon_url: URL) -> list[URL]:
    """Return the VM Services of the daemon at `daemon_url`, or an empty list if no daemon is there.

    Raises:
        NoApp: A daemon is there, and it has no VM Service.
    """
    if (urls := await _query_daemon(daemon_url)) == []:
        raise NoApp(f"{daemon_url.origin()} is a Dart Tooling Daemon, and it knows of no running app")
    return urls or []


async def _query_daemon(daemon_url: URL) -> list[URL] | None:
    with suppress(BridgeError, TimeoutError, LookupError, TypeError):
        async with asyncio.timeout(PROBE_TIMEOUT_SECONDS):
            client, _ = await open_service(daemon_url)
        try:
            response = await client.call("ConnectedApp.getVmServices", {}, PROBE_TIMEOUT_SECONDS)
        finally:
            await client.close()
        return [url for service in response["vmServices"] if (url := parse_local_base_url(service["uri"]))]
    return None
