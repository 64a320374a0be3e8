"""The targets that depend on the host alone, measured on the mock."""

import os
import sys
from contextlib import ExitStack
from functools import partial
from unittest.mock import patch

import psutil

from bridge_server.discovery.finder import list_running_apps
from tests.support.reference_apps import MOBILE_BRIDGE, launch_reference_app

from .client import start_and_list_tools, start_server
from .timing import build_process_runner, format_ms, measure_interleaved, measure_median_ms, print_table

_BARE_SERVER_COMMAND = [sys.executable, "-m", "benchmarks.bare_server"]


async def run_benchmark() -> None:
    rows: list[tuple[str, str, str, str, str]] = []

    def add_limit_row(measure: str, value: float, limit: float, unit: str) -> None:
        rows.append((measure, f"{value:,.0f} {unit}", "", f"{limit:,} {unit}", "met" if value <= limit else "MISSED"))

    def add_ratio_row(measure: str, baseline: str, times: list[float], max_ratio: float) -> None:
        ours, theirs = times
        result = f"{ours / theirs:.2f} times, {'met' if ours <= theirs * max_ratio else 'MISSED'}"
        rows.append(
            (measure, f"{format_ms(ours)} ms", f"{baseline}: {format_ms(theirs)} ms", f"{max_ratio} times", result)
        )

    with launch_reference_app("mock") as url:
        serve = [*MOBILE_BRIDGE, "serve", "--app", url]
        times = await measure_interleaved(
            partial(start_and_list_tools, *serve), partial(start_and_list_tools, *_BARE_SERVER_COMMAND), rounds=9
        )
        add_ratio_row("MCP start-up, to the first tools/list", "a bare server", times, 1.3)
        async with start_server(*serve) as ours, start_server(*_BARE_SERVER_COMMAND) as bare:
            add_limit_row("tools/list, with the app's three tools", await ours.measure_tool_list_bytes(), 10_900, "B")
            calls = (
                partial(ours.call_tool, "get_text", key="status_text"),
                partial(bare.call_tool, "echo", text="status_text"),
            )
            add_ratio_row("get_text through MCP", "its echo tool", await measure_interleaved(*calls, rounds=1000), 2)
            outline = await ours.call_tool("open_link", url="reference://grid?n=500")
            add_limit_row("Outline, per element", len(outline.encode()) / (outline.count("\n") - 1), 40, "B")
            for number in range(1, 201):
                await ours.call_tool("tap", key=f"cell_{number}")
            await ours.call_tool("screenshot")
            add_limit_row("Memory after 200 taps", psutil.Process(ours.process.pid).memory_info().rss / 1e6, 110, "MB")
            await ours.call_tool("app_reset")

        add_limit_row(
            "mobile-bridge --help",
            await measure_median_ms(build_process_runner(*MOBILE_BRIDGE, "--help"), seconds=2),
            150,
            "ms",
        )
        tap = build_process_runner(*MOBILE_BRIDGE, "tap", "Remember me", "--app", url)
        imports = build_process_runner(sys.executable, "-c", "import aiohttp; from pydantic import BaseModel")
        add_ratio_row(
            "One tap through the CLI",
            "importing aiohttp and pydantic",
            await measure_interleaved(tap, imports, rounds=15),
            1.3,
        )

    with ExitStack() as apps:
        ports = [apps.enter_context(launch_reference_app("mock")).rpartition(":")[2] for _ in range(11)]
        with patch.dict(os.environ, MOBILE_BRIDGE_PORTS=",".join(ports)):
            assert len(await list_running_apps(None)) == 11
            add_limit_row(
                "Finding 11 running apps", await measure_median_ms(partial(list_running_apps, None)), 100, "ms"
            )

    print_table("The host", ["Measure", "Ours", "Baseline", "Target", "Result"], rows)
