"""Starts an installed app or a project, and owns the child processes that this requires."""

import asyncio
import re
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import BadRequest, LaunchFailed
from ..quoting import quote_string

if TYPE_CHECKING:
    from .child_process import ChildProcess, LaunchResult

#: Each module has `is_project(directory)` and `async launch_project(directory, device_query)`. They are imported late.
_PROJECT_LAUNCHER_MODULES = [".flutter_project", ".gradle_project"]
_LAUNCH_TIMEOUT_SECONDS = 600
_APP_ID = re.compile(r"[A-Za-z0-9][\w-]*(\.[\w-]+)+", re.ASCII)


class Launcher:
    def __init__(self) -> None:
        self._children: dict[tuple[Path, str | None], ChildProcess] = {}

    @property
    def children(self) -> "list[ChildProcess]":
        return list(self._children.values())

    async def launch_app(self, app: str, device_query: str | None) -> "LaunchResult":
        """Start `app`, which is a project directory or an app id. An app that is already running is restarted."""
        app, device_query = app.strip(), (device_query or "").strip() or None
        try:
            async with asyncio.timeout(_LAUNCH_TIMEOUT_SECONDS):
                if directory := _resolve_directory(app):
                    return await self._launch_project(directory, device_query)
                if _APP_ID.fullmatch(app) and not app.endswith((".apk", ".ipa")):
                    from .installed_app import launch_installed_app

                    return await launch_installed_app(app, device_query)
        except TimeoutError:
            raise LaunchFailed(f"{quote_string(app)} did not start within {_LAUNCH_TIMEOUT_SECONDS} s") from None
        raise BadRequest(f"{quote_string(app)} is neither a project directory nor the id of an installed app")

    async def close(self) -> None:
        """Terminate the child processes. An app on a device keeps running."""
        children, self._children = self._children, {}
        await asyncio.gather(*(child.terminate_tree() for child in children.values()))

    async def _launch_project(self, directory: Path, device_query: str | None) -> "LaunchResult":
        for module_name in _PROJECT_LAUNCHER_MODULES:
            module = import_module(module_name, __package__)
            if module.is_project(directory):
                if previous_child := self._children.pop((directory, device_query), None):
                    await previous_child.terminate_tree()
                result: LaunchResult = await module.launch_project(directory, device_query)
                if result.child:
                    self._children[directory, device_query] = result.child
                return result
        raise BadRequest(
            f"{quote_string(str(directory))} contains no Gradle or Flutter project",
            hint="Launch an installed app by its id.",
        )


def _resolve_directory(app: str) -> Path | None:
    try:
        path = Path(app).expanduser()
        return path.resolve() if app and path.is_dir() else None
    except (OSError, RuntimeError):  # The name is too long for a path, or `~user` names no user.
        return None
