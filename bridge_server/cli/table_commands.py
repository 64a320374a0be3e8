"""Builds a subcommand from each entry of the command table."""

import inspect
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin

import typer

from ..commands import COMMANDS
from ..commands.command import Command
from ..commands.parameters import Parameter
from .options import AppOption, JsonOption, TokenOption
from .output import print_reply
from .runner import run_cli_coroutine

_OutputOption = Annotated[
    Path | None,
    typer.Option("--output", "-o", help="The screenshot's path. Default: a new file in the working directory."),
]
_METAVARS = {str: "TEXT", int: "N", float: "N"}
_FIELD_NAME_PARAMETERS = ("target", "key", "label", "role")
_FOCUSED_FIELD_HINT = "To type into the focused field, pass only --text."


def build_callback(command: Command) -> Callable[..., None]:
    """Return a function whose signature gives typer the options of `command`.

    Values stay strings, so that the CLI converts and validates them with the same code as MCP.
    """

    def run_subcommand(
        app: AppOption = None,
        token: TokenOption = None,
        as_json: JsonOption = False,
        positional_values: list[str] | None = None,
        output: Path | None = None,
        **options: object,
    ) -> None:
        arguments = {name: value for name, value in options.items() if value is not None and value is not False}
        arguments |= _bind_positional_values(command, positional_values or [], arguments)
        if command.defaults_to_focused_field:
            _reject_empty_field_name(arguments)
        run_cli_coroutine(_run_command(command.name, arguments, app, token, as_json, output), as_json=as_json)

    annotations: dict[str, Any] = {parameter.name: _build_option(parameter) for parameter in command.parameters}
    if command.positional:
        argument = typer.Argument(metavar=" ".join(command.positional).upper(), show_default=False)
        annotations["positional_values"] = Annotated[list[str] | None, argument]
    if command.can_return_image:
        annotations["output"] = _OutputOption
    annotations |= {"app": AppOption, "token": TokenOption, "as_json": JsonOption}
    parameters = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
        for name, annotation in annotations.items()
    ]
    run_subcommand.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run_subcommand.__annotations__ = annotations
    run_subcommand.__doc__ = command.description
    return run_subcommand


def _bind_positional_values(command: Command, values: list[str], options: Mapping[str, object]) -> dict[str, str]:
    """Assign `values` to the positional parameters that `options` lacks.

    The first parameter may be omitted, as in `enter_text --key email TEXT`. So may a last one that has fixed choices.
    """
    names = [name for name in command.positional if name not in options]
    types = {parameter.name: parameter.type for parameter in command.parameters}
    if values and len(values) < len(names) and get_origin(last_type := types[names[-1]]) is Literal:
        names = names if values[-1].lower() in get_args(last_type) else names[:-1]
    if len(values) > len(names):
        raise typer.BadParameter("too many arguments. Put text that has spaces in quotes.")
    # `enter_text Password $UNSET` must not type "Password" into the focused field.
    is_target_omitted = 0 < len(values) < len(names) and options.keys().isdisjoint(_FIELD_NAME_PARAMETERS)
    if command.defaults_to_focused_field and is_target_omitted:
        raise typer.BadParameter(f"both TARGET and TEXT are required. {_FOCUSED_FIELD_HINT}")
    return dict(zip(reversed(names), reversed(values), strict=False))


def _reject_empty_field_name(arguments: Mapping[str, object]) -> None:
    """`enter_text "$UNSET" TEXT` must not type into the focused field, although an empty name is otherwise absent."""
    field_names = [arguments[name] for name in _FIELD_NAME_PARAMETERS if name in arguments]
    if field_names and not any(field_names):
        raise typer.BadParameter(f"the field's name is empty. {_FOCUSED_FIELD_HINT}")


def _build_option(parameter: Parameter) -> Any:
    flag = f"--{parameter.name}"
    if parameter.type is bool:
        return Annotated[bool | None, typer.Option(flag, help=parameter.description)]
    choices = [choice for choice in get_args(parameter.type) if isinstance(choice, str)]
    metavar = "|".join(choices) or _METAVARS.get(parameter.type, "JSON")
    option = typer.Option(flag, help=parameter.description, metavar=metavar, autocompletion=lambda: choices)
    return Annotated[str | None, option]


async def _run_command(
    name: str,
    arguments: Mapping[str, object],
    app_query: str | None,
    token: str | None,
    as_json: bool,
    image_path: Path | None,
) -> None:
    from ..commands.context import CommandContext

    async with CommandContext(COMMANDS, app_query, token, is_one_shot=True) as context:
        print_reply(await context.run_command(name, arguments), as_json, image_path)
