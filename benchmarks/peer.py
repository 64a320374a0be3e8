"""Our server and flutter-skill's, side by side on one bridge."""

import asyncio
import itertools
import time
from collections.abc import Callable
from functools import partial
from statistics import median

from bridge_server import connect
from tests.support.reference_apps import MOBILE_BRIDGE

from .client import McpClient, start_and_list_tools, start_server
from .timing import Work, format_ms, measure_interleaved, measure_median_ms, print_table

#: Sign in, open a row, go back, open another screen and press a button.
_TASK: list[tuple[str, dict[str, str]]] = [
    ("enter_text", {"key": "email_field", "text": "user@example.com"}),
    ("enter_text", {"key": "password_field", "text": "correct horse"}),
    ("tap", {"key": "login_button"}),
    ("tap", {"text": "Item 3"}),
    ("go_back", {}),
    ("tap", {"key": "controls_button"}),
    ("tap", {"key": "counter_button"}),
]
#: Their two tools that read the screen. The first is the smaller, and has no keys.
_READ_TOOLS = ("snapshot", "inspect")
_GRID = "grid?n=500"
#: A model takes at least this many seconds between calls. It is not counted, and lets the app finish its animations.
_CALL_INTERVAL_SECONDS = 1


async def _run_task(mcp: McpClient, read_tool: str, *, reads_after_action: bool) -> tuple[int, int, float]:
    """Return the call count, the bytes of the replies, and the ms spent in the calls."""
    replies: list[tuple[int, float]] = []

    async def call_tool(tool: str, **arguments: str) -> str:
        await asyncio.sleep(_CALL_INTERVAL_SECONDS)
        start = time.perf_counter()
        text = await mcp.call_tool(tool, fails=False, **arguments)
        replies.append((len(text.encode()), (time.perf_counter() - start) * 1000))
        return text

    await call_tool(read_tool)
    for tool, arguments in _TASK:
        await call_tool(tool, **arguments)
        if reads_after_action:
            await call_tool(read_tool)
    return len(replies), sum(size for size, _ in replies), sum(took for _, took in replies)


async def run_benchmark(build: str, url: str, command: list[str]) -> None:
    rows: list[list[str]] = []

    def add_row(
        measure: str, ours: float, theirs: float, format_value: Callable[[float], str] = "{:,.0f}".format
    ) -> None:
        rows.append([measure, format_value(ours), format_value(theirs), f"{ours / theirs:.2f}"])

    serve = [*MOBILE_BRIDGE, "serve", "--app", url]
    add_row(
        "Start-up, ms",
        *await measure_interleaved(
            partial(start_and_list_tools, *serve), partial(start_and_list_tools, *command), rounds=5
        ),
        format_value=format_ms,
    )
    async with connect(url) as app, start_server(*serve) as ours, start_server(*command) as theirs:
        await theirs.call_tool("scan_and_connect")
        add_row("tools/list, B", await ours.measure_tool_list_bytes(), await theirs.measure_tool_list_bytes())

        async def measure_task(client: McpClient, read_tool: str) -> tuple[int, int, float]:
            """Their actions do not report the effect, so each is followed by a read."""
            await app.call_tool("reset")
            spent = await _run_task(client, read_tool, reads_after_action=client is theirs)
            assert await app.locator("counter_text").get_text() == "Count: 1"
            return spent

        await measure_task(ours, "inspect")  # Warm-up.
        our_cost = await measure_task(ours, "inspect")
        for read_tool in _READ_TOOLS:
            their_cost = await measure_task(theirs, read_tool)
            for unit, *both in zip(("calls", "B", "ms"), our_cost, their_cost, strict=True):
                add_row(f"The task, by their {read_tool}, {unit}", *both)

        for screen in ("login", "home", "controls", _GRID):
            await app.open_link(f"reference://{screen}")
            our_size = len((await ours.call_tool("inspect")).encode())
            for read_tool in _READ_TOOLS:
                add_row(
                    f"{screen}, by their {read_tool}, B", our_size, len((await theirs.call_tool(read_tool)).encode())
                )

        async def send_external_input(method: str, **params: str) -> None:
            """Send an input that bypasses both servers."""
            await app.rpc(method, params)
            await app.rpc("wait_for_idle", {})

        cells = itertools.cycle(range(1, 501))
        setups: dict[str, Work | None] = {
            "unchanged": None,
            "one changed": lambda: send_external_input("tap", text=str(next(cells))),
            "all new": lambda: send_external_input("open_link", url=f"reference://{_GRID}"),
        }
        for read_tool, (state, setup) in itertools.product(_READ_TOOLS, setups.items()):
            # In batches instead of alternating calls: a bridge caches one snapshot, as it usually has one client.
            reads = partial(ours.call_tool, "inspect"), partial(theirs.call_tool, read_tool)
            batches = [[await measure_median_ms(read, setup, rounds=50) for read in reads] for _ in range(5)]
            add_row(
                f"500 elements, {state}, by their {read_tool}, ms",
                *map(median, zip(*batches, strict=True)),
                format_value=format_ms,
            )
        taps = (partial(client.call_tool, "tap", key="cell_7") for client in (ours, theirs))
        add_row(
            "A tap (theirs neither waits nor reads), ms",
            *await measure_interleaved(*taps, rounds=100),
            format_value=format_ms,
        )
    print_table(f"Beside flutter-skill on {build}", ["Measure", "Ours", "Theirs", "Ratio"], rows)
