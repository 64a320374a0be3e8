"""One command, timed through each interface that users call."""

import json
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bridge_server import App, Refused, connect
from tests.support.reference_apps import MOBILE_BRIDGE

from .client import McpClient, start_server
from .timing import build_process_runner, measure_median_ms

INTERFACES = ("Python", "MCP", "CLI")


class Case(NamedTuple):
    tool: str
    arguments: dict[str, object]
    python_call: Callable[[App], Awaitable[object]]
    #: Not timed. It runs before each round of a command that cannot simply be repeated.
    setup: "Case | None" = None
    fails: bool = False


def build_open_link_case(screen: str, setup: Case | None = None) -> Case:
    url = f"reference://{screen}"
    return Case("open_link", {"url": url}, lambda app: app.open_link(url), setup)


def build_tap_case(key: str, setup: Case | None = None) -> Case:
    return Case("tap", {"key": key}, lambda app: app.locator(key=key).tap(), setup)


@dataclass(frozen=True)
class Interfaces:
    url: str
    app: App
    mcp: McpClient

    async def measure_case(self, case: Case, *, seconds: float = 1) -> list[float]:
        """Return the median in ms for each of `INTERFACES`."""
        options = [
            f"--{name}={value if isinstance(value, str) else json.dumps(value)}"
            for name, value in case.arguments.items()
        ]
        with tempfile.TemporaryDirectory() as directory:
            command = build_process_runner(
                *MOBILE_BRIDGE, case.tool, *options, "--app", self.url, cwd=directory, fails=case.fails
            )
            # A stateful client runs the setup itself, so that it has read the screen on which it acts.
            runners = [(partial(run, case), run) for run in (self.run_in_python, self.run_through_mcp)] + [
                (command, self.run_in_python)
            ]
            return [
                await measure_median_ms(
                    work, partial(run, case.setup) if case.setup else None, rounds=60, seconds=seconds
                )
                for work, run in runners
            ]

    async def run_in_python(self, case: Case) -> None:
        try:
            await case.python_call(self.app)
        except Refused:
            if not case.fails:
                raise

    async def run_through_mcp(self, case: Case) -> None:
        await self.mcp.call_tool(case.tool, fails=case.fails, **case.arguments)


@asynccontextmanager
async def connect_interfaces(url: str) -> AsyncIterator[Interfaces]:
    async with connect(url) as app, start_server(*MOBILE_BRIDGE, "serve", "--app", url) as mcp:
        await app.call_tool("reset")
        yield Interfaces(url, app, mcp)
