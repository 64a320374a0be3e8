"""The CLI. Each subcommand imports its dependencies when it runs, which keeps `--help` fast."""

import atexit
import errno
import gc
import os
import sys
from collections.abc import Callable
from io import TextIOWrapper
from typing import Annotated, Any, cast

import typer
from typer.core import TyperCommand, TyperGroup

from .. import __version__
from ..commands import COMMANDS
from ..commands.command import APP_TOOL_PREFIX, Command
from .app_tools import AppToolCommand, run_app_tool
from .conformance import run_conformance
from .demo import run_demo
from .doctor import run_doctor
from .inspector import run_inspector
from .options import AppOption, JsonOption, TokenOption
from .servers import run_mcp_server, run_mock_app
from .table_commands import build_callback
from .tools import print_tool_definitions, send_rpc_request
from .trace import render_trace

#: The CLI's own subcommands, then the entries of the command table, which need no edit here.
_SUBCOMMANDS: dict[str, Command | Callable[..., None]] = {
    "demo": run_demo,
    "serve": run_mcp_server,
    "mock": run_mock_app,
    "doctor": run_doctor,
    "conformance": run_conformance,
    "inspector": run_inspector,
    "trace": render_trace,
    "tools": print_tool_definitions,
    "rpc": send_rpc_request,
    **{command.cli_alias: command for command in COMMANDS.values() if command.cli_alias},
    **{command.name: command for command in COMMANDS.values() if not command.is_stateful},
}


class _SecretArgumentCommand(TyperCommand):
    """Does not echo an unknown option, which may be a password that starts with a dash."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except typer.TyperException as error:
            if hasattr(error, "possibilities"):
                ctx.fail("Unknown option. If it is a value that starts with a dash, put -- before it.")
            raise


class _LazyGroup(TyperGroup):
    """Builds a subcommand only when it is requested."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(_SUBCOMMANDS)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name = args[0].replace("-", "_")
        if name not in _SUBCOMMANDS and not name.startswith((APP_TOOL_PREFIX, "_")) and not ctx.resilient_parsing:
            from difflib import get_close_matches

            if name in COMMANDS:
                ctx.fail(f"{name} is only for MCP, because the CLI keeps no state. To select an app, use --app.")
            if matches := get_close_matches(name, _SUBCOMMANDS, 1):
                ctx.fail(f"No such command {args[0]!r}. Did you mean {matches[0]}?")
        return super().resolve_command(ctx, args)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name.startswith(APP_TOOL_PREFIX):
            return _build_subcommand(cmd_name, run_app_tool, AppToolCommand)
        entry = _SUBCOMMANDS.get(cmd_name.replace("-", "_"))
        if isinstance(entry, Command):
            command_class = _SecretArgumentCommand if entry.has_secret_argument else TyperCommand
            return _build_subcommand(cmd_name, build_callback(entry), command_class)
        return _build_subcommand(cmd_name, entry, TyperCommand) if entry else None


def _build_subcommand(name: str, callback: Callable[..., None], command_class: type[TyperCommand]) -> Any:
    application = typer.Typer(add_completion=False, rich_markup_mode=None)
    application.command(name, cls=command_class)(callback)
    return typer.main.get_command(application)


cli = typer.Typer(
    cls=_LazyGroup,
    name="mobile-bridge",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
    epilog="An app's own tool runs as app_NAME --PARAMETER VALUE. "
    "Exit codes: 0 success, 1 the action or check failed, 2 invalid usage, 3 no app.",
)


def _print_version(is_requested: bool) -> None:
    if is_requested:
        typer.echo(f"mobile-bridge {__version__}")
        raise typer.Exit


@cli.callback()
def _forward_root_options(
    context: typer.Context,
    app: AppOption = None,
    token: TokenOption = None,
    as_json: JsonOption = False,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Drive a running iOS or Android app from the inside."""
    # These options are accepted before the subcommand as well as after it.
    subcommand = context.invoked_subcommand or ""
    options = {"url" if subcommand == "conformance" else "app": app, "token": token, "as_json": as_json}
    context.default_map = {subcommand: {name: value for name, value in options.items() if value}}


def main() -> None:
    # By default the garbage collector traverses all imported objects repeatedly, and again at exit. That is a fifth
    # of an action's run time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # Otherwise pydantic reads the metadata of every installed package to find plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    # Otherwise a character that stdout cannot encode raises an exception after the action was delivered.
    cast(TextIOWrapper, sys.stdout).reconfigure(errors="backslashreplace")
    try:
        cli(prog_name="mobile-bridge")
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        sys.stdout = None  # Otherwise Python flushes it again at exit.
        sys.exit(f"cannot write the output: {error.strerror}. The action may have been delivered")
