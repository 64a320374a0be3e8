"""`mobile-bridge demo`: runs a scripted agent scenario through the real MCP server."""

import sys
from contextlib import AsyncExitStack
from time import perf_counter
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..errors import BridgeError
from .options import TokenOption
from .runner import EXIT_FAILURE, run_cli_coroutine

if TYPE_CHECKING:
    from mcp import Client

_SCENARIO: list[tuple[str, dict[str, Any]]] = [
    ("inspect", {}),
    ("enter_text", {"target": "Email", "text": "user@example.com"}),
    ("enter_text", {"target": "Password", "text": "correct horse"}),
    ("tap", {"target": "Log In"}),
    ("scroll", {"until": "Item 120"}),
    ("tap", {"target": "Item 120"}),
    ("wait_for_element", {"target": "detail_title", "equals": "Item 120"}),
    ("go_back", {}),
    ("tap", {"target": "Delete", "within": "Item 120"}),
    ("tap", {"target": "confirm_button"}),
    ("wait_for_element", {"target": "Item 120", "state": "gone"}),
]
_MAX_PRINTED_LINE_COUNT = 9


def run_demo(
    app: Annotated[str | None, typer.Option(help="A running reference app. Default: start the mock.")] = None,
    token: TokenOption = None,
) -> None:
    """Watch the MCP server sign in, open an off-screen row and delete it."""
    run_cli_coroutine(_start_server_and_run_scenario(app, token))


async def _start_server_and_run_scenario(app_query: str | None, token: str | None) -> None:
    import os

    from mcp import Client, StdioServerParameters

    from ..driver.app import connect
    from ..mock import MockServer

    async with AsyncExitStack() as stack:
        app_query = app_query or (await stack.enter_async_context(MockServer(port=0))).url
        async with connect(app_query, token=token) as app:
            if app.health.app_id != "mobilebridge.reference":
                raise BridgeError(f"the demo requires the reference app, got {app.handle.discovered_app}")
            await app.call_tool("reset")
        server = StdioServerParameters(
            command=sys.executable,
            args=["-m", "bridge_server", "serve", "--app", app_query],
            env={**os.environ, **({"MOBILE_BRIDGE_TOKEN": token} if token else {})},
        )
        async with Client(server) as client:
            has_succeeded = await _run_scenario(client)
    if not has_succeeded:
        raise typer.Exit(EXIT_FAILURE)


async def _run_scenario(client: "Client") -> bool:
    """Print each call and its reply. Return False at the first error."""
    total_seconds, total_bytes = 0.0, 0
    for tool_name, arguments in _SCENARIO:
        start_time = perf_counter()
        result = await client.call_tool(tool_name, arguments)
        duration_seconds = perf_counter() - start_time
        text = "".join(block.text for block in result.content if block.type == "text")
        total_seconds += duration_seconds
        total_bytes += len(text.encode())
        _print_call(tool_name, arguments, duration_seconds)
        _print_reply_text(text, is_error=result.is_error)
        if result.is_error:
            return False
    summary = f"Done: {len(_SCENARIO)} calls, {total_bytes:,} bytes of replies, {total_seconds:.1f} s."
    typer.secho(f"\n{summary}", fg="green", bold=True)
    return True


def _print_call(tool_name: str, arguments: dict[str, Any], duration_seconds: float) -> None:
    redacted_arguments = {**arguments, "text": "•••"} if arguments.get("target") == "Password" else arguments
    call = " ".join([tool_name, *(f'{name}="{value}"' for name, value in redacted_arguments.items())])
    duration = typer.style(f"  {duration_seconds * 1000:.0f} ms", dim=True)
    typer.echo(typer.style(f"\n→ {call}", fg="cyan", bold=True) + duration)


def _print_reply_text(text: str, *, is_error: bool) -> None:
    lines = text.splitlines()
    if (omitted_count := len(lines) - _MAX_PRINTED_LINE_COUNT) > 0:
        lines[_MAX_PRINTED_LINE_COUNT:] = [f"({omitted_count} more lines)"]
    typer.secho("\n".join(f"  {line}" for line in lines), fg="red" if is_error else None)
