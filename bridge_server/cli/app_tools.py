"""Runs one of the app's own tools as the subcommand `app_<name>`."""

from collections import deque
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import typer
from typer.core import TyperCommand

from ..commands import COMMANDS
from ..errors import BadRequest, NoApp
from .output import print_reply
from .runner import run_cli_coroutine

if TYPE_CHECKING:
    from ..commands.context import CommandContext


class AppToolCommand(TyperCommand):
    """Leaves the arguments unparsed, since only the tool's schema defines its parameter names."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if args in (["-h"], ["--help"]):
            return super().parse_args(ctx, args)
        ctx.args = args
        return args


def run_app_tool(context: typer.Context) -> None:
    """Run one of the app's own tools. Pass each parameter as --NAME VALUE.

    --app, --token and --json may follow the tool's name, unless the tool has a parameter of the same name.
    """
    root_options = context.find_root().params
    arguments, has_json_flag = _parse_arguments(context.args)
    as_json = has_json_flag or root_options["as_json"]
    run_cli_coroutine(_call_tool(context.info_name or "", arguments, root_options, as_json), as_json=as_json)


def _parse_arguments(raw_arguments: list[str]) -> tuple[dict[str, str], bool]:
    """Return the values by name, and whether `--json` was given without a value."""
    arguments, has_json_flag, remaining = {}, False, deque(raw_arguments)
    while remaining:
        option, separator, value = remaining.popleft().partition("=")
        if option == "--json" and not separator and (not remaining or remaining[0].startswith("--")):
            has_json_flag = True
        elif option.startswith("--") and (separator or remaining):
            arguments[option.removeprefix("--")] = value if separator else remaining.popleft()
        else:
            raise typer.BadParameter("pass each parameter as --NAME VALUE")
    return arguments, has_json_flag


async def _call_tool(name: str, arguments: dict[str, str], root_options: Mapping[str, Any], as_json: bool) -> None:
    from ..commands.context import CommandContext
    from ..commands.tool_arguments import CommandLineText

    # An option that was given before the tool's name is never read from after it.
    shared_names = [option for option in ("app", "token") if option in arguments and not root_options[option]]
    app_query = arguments["app"] if "app" in shared_names else root_options["app"]
    async with CommandContext(COMMANDS, app_query, root_options["token"], is_one_shot=True) as context:
        if shared_names:
            await _connect_to_app(context, arguments["token"] if "token" in shared_names else None)
            schema = (await context.find_command(name)).input_schema or {}
            parameter_names = {*schema.get("properties", ()), *schema.get("required", ())}
            if "app" in shared_names and "app" in parameter_names:
                raise BadRequest(
                    f"--app is ambiguous, because {name} has a parameter named app",
                    hint=f"Select the app first: mobile-bridge --app APP {name} --app VALUE",
                )
            arguments = {
                key: value for key, value in arguments.items() if key in parameter_names or key not in shared_names
            }
        reply = await context.run_command(name, {key: CommandLineText(value) for key, value in arguments.items()})
        print_reply(reply, as_json)


async def _connect_to_app(context: "CommandContext", fallback_token: str | None) -> None:
    """`fallback_token` may be the tool's argument, so it is tried as the app's token only if the app requires one."""
    try:
        await context.get_app()
    except NoApp as error:
        if error.code != "token_required" or not fallback_token:
            raise
        await context.select_app(None, fallback_token)
