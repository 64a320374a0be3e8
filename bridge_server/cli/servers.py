"""The subcommands that serve until they are stopped."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from .options import AppOption, TokenOption
from .runner import run_cli_coroutine

LogLevel = Literal["debug", "info", "warning", "error"]


def run_mcp_server(
    app: AppOption = None,
    token: TokenOption = None,
    trace: Annotated[Path | None, typer.Option(dir_okay=False, help="Write each step to this trace file.")] = None,
    http: Annotated[
        bool, typer.Option("--http", help="Serve Streamable HTTP instead of stdio. With --token, clients send it too.")
    ] = False,
    host: Annotated[
        str, typer.Option(help="With --http. A non-loopback address requires MOBILE_BRIDGE_HTTP_TOKEN.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="With --http. 0 for any free port.")] = 18117,
    allow_host: Annotated[list[str] | None, typer.Option(help="With --http: an allowed host name. Repeatable.")] = None,
    log_level: Annotated[
        LogLevel, typer.Option(case_sensitive=False, help="The level of the log on stderr.")
    ] = "warning",
) -> None:
    """Run the MCP server."""
    import logging

    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # Only this package's logger: at debug level the MCP SDK logs whole requests, including passwords.
    logging.getLogger("bridge_server").setLevel(log_level.upper())

    async def serve_until_stopped() -> None:
        from ..mcp.server import create_server

        server = create_server(app, token=token, trace=trace)
        if http:
            from ..mcp.http import serve_http

            await serve_http(server, host, port, allow_host or [], on_ready=typer.echo)
        else:
            await server.serve_stdio()

    run_cli_coroutine(serve_until_stopped())


def run_mock_app(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="0 for any free port. Default: the first free one in 18118-18128."),
    ] = None,
    token: Annotated[str | None, typer.Option(envvar="MOBILE_BRIDGE_TOKEN", help="Require this token.")] = None,
) -> None:
    """Run the mock reference app, which needs no device."""
    from .. import mock

    raise typer.Exit(mock.run(port, token))
