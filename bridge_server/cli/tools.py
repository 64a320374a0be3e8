"""The subcommands for integrators: `tools` prints the tool definitions, and `rpc` sends a raw request."""

import json
from typing import Annotated, Literal

import typer

from ..errors import BadRequest
from .options import AppOption, JsonOption, TokenOption
from .output import print_json
from .runner import EXIT_FAILURE, run_cli_coroutine


def print_tool_definitions(
    definition_format: Annotated[
        Literal["mcp", "openai", "anthropic"], typer.Option("--format", case_sensitive=False)
    ] = "mcp",
    app: AppOption = None,
    token: TokenOption = None,
) -> None:
    """Print the tool definitions, for function calling."""

    async def fetch_and_print() -> None:
        from ..commands.session import Session

        async with Session(app, token) as session:
            print_json(await session.definitions(definition_format))

    run_cli_coroutine(fetch_and_print())


def send_rpc_request(
    method: Annotated[str, typer.Argument(help="A protocol method.")],
    params: Annotated[str, typer.Argument(help="Its parameters, as a JSON object.")] = "{}",
    app: AppOption = None,
    token: TokenOption = None,
    as_json: JsonOption = False,
) -> None:
    """Send one raw JSON-RPC request, without retries, and print its result."""

    async def send_and_print() -> None:
        from ..driver.app import connect

        try:
            parsed_params = json.loads(params)
        except (ValueError, RecursionError) as error:
            raise BadRequest(f"params is not JSON: {error}") from None
        async with connect(app, token=token) as connected_app:
            print_json(result := await connected_app.rpc(method, parsed_params))
        if isinstance(result, dict) and result.get("success") is False:
            raise typer.Exit(EXIT_FAILURE)

    run_cli_coroutine(send_and_print(), as_json=as_json)
