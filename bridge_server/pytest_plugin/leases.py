"""Leases to a test an app that no other test on this machine is using, in this run or another."""

import asyncio
import hashlib
import logging
import tempfile
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout
from platformdirs import user_cache_path

from ..discovery.address import parse_address
from ..discovery.finder import build_no_app_error, discover_apps, filter_apps, find_app, format_app_list
from ..discovery.models import DiscoveredApp, deduplicate_apps, get_app_identity
from ..driver.deadline import Deadline
from ..errors import NoApp
from ..protocol.limits import MAX_TIMEOUT_MS

#: Apps, each with the query that selects it in `connect`.
AppPool = list[tuple[DiscoveredApp, str]]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Lease:
    #: Selects the app, also after a restart.
    app_query: str
    #: The operating system releases it if this process is killed. None if no lock file could be created.
    lock: BaseFileLock | None

    def release(self) -> None:
        if self.lock:
            self.lock.release()


def parse_app_queries(values: Sequence[str]) -> list[str]:
    """Split each value that lists addresses. A name is not split, because it may contain a space or a comma."""
    queries = []
    for value in values:
        parts = value.replace(",", " ").split()
        queries += parts if all(map(parse_address, parts)) else [value.strip()]
    return list(dict.fromkeys(queries))


async def acquire_lease(app_queries: Sequence[str], worker_index: int | None) -> Lease:
    """Wait for a free app. A pytest-xdist worker first tries the app at its `worker_index`."""
    deadline, app_queries = Deadline(MAX_TIMEOUT_MS), app_queries or [""]
    while True:
        if worker_index is None and len(app_queries) == 1:
            pool = [(await find_app(app_queries[0]), app_queries[0])]
        else:
            pool = await _discover_pool(app_queries)
        first_index = (worker_index or 0) % len(pool)
        for app, app_query in pool[first_index:] + pool[:first_index]:
            try:
                return Lease(app_query, _acquire_lock(app))
            except Timeout:
                continue
            except OSError as error:
                if (worker_index or 0) >= len(pool):
                    message = f"worker {worker_index} has to share an app, and no lock file can be created: {error}"
                    raise NoApp(message, hint=f"Run with -n {len(pool)}.") from None
                log.warning("The app is used without a lease, because no lock file can be created: %s", error)
                return Lease(app_query, None)
        if not await deadline.wait_before_retry():
            app_list = format_app_list([app for app, _ in pool])
            raise NoApp(f"every app was leased to another test for {deadline}:\n{app_list}")


async def _discover_pool(app_queries: Sequence[str]) -> AppPool:
    """Return the apps to distribute, in the same order for every worker. An app that has exited is skipped."""
    results = await asyncio.gather(*map(_discover_matches, app_queries))
    errors = [result for result in results if isinstance(result, NoApp)]
    matches = [match for result in results if not isinstance(result, NoApp) for match in result]
    apps = deduplicate_apps(app for app, _ in matches)
    if not apps:
        raise errors[0]
    if not any(app_queries) and len({get_app_identity(app.health)[0] for app in apps}) > 1:
        raise NoApp(f"different apps are running:\n{format_app_list(apps)}", "several_apps")
    for error in errors:
        warnings.warn(f"Tests continue without one of the apps: {error.description}", stacklevel=1)
    queries_by_address = {app.address: app_query for app, app_query in matches}
    return [(app, queries_by_address[app.address]) for app in apps]


async def _discover_matches(app_query: str) -> AppPool | NoApp:
    try:
        result = await discover_apps(app_query)
    except NoApp as error:
        return error
    if len(apps := filter_apps(result, app_query)) == 1 and parse_address(app_query):
        return [(apps[0], app_query)]  # The query is kept, because it may contain an auth code.
    return [(app, app.address) for app in apps] or build_no_app_error(result, app_query)


def _acquire_lock(app: DiscoveredApp) -> BaseFileLock:
    """Lock a file in the user's cache directory, or in the temporary directory if the former is not writable.

    Raises:
        Timeout: Another test holds the lock.
        OSError: Neither directory is writable.
    """
    # The key is the address and not the instance id, so that an app stays leased while it restarts.
    name = hashlib.sha256(app.address.replace("//localhost:", "//127.0.0.1:").encode()).hexdigest()[:16]
    try:
        (lock := FileLock(user_cache_path("mobile-bridge") / "leases" / name)).acquire(blocking=False)
    except Timeout:  # A subclass of OSError.
        raise
    except OSError:
        (lock := FileLock(Path(tempfile.gettempdir()) / f"mobile-bridge-lease-{name}")).acquire(blocking=False)
    return lock
