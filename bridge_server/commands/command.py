"""The definition of a command, and the decorator that declares one."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any, TypedDict, Unpack

from .parameters import Parameter, read_parameters
from .reply import CommandReply

#: Starts the name of each command that calls one of the app's own tools.
APP_TOOL_PREFIX = "app_"

CommandHandler = Callable[..., Awaitable[CommandReply]]


@dataclass(frozen=True)
class Command:
    """One MCP tool, CLI command and function-calling definition. Frontends read these fields, never a list of names."""

    name: str
    description: str
    parameters: list[Parameter]
    #: Receives the `CommandContext`, then the arguments by name.
    handler: CommandHandler
    #: The JSON Schema of an app's tool, which has one instead of `parameters`.
    input_schema: dict[str, Any] | None = None
    #: The parameters that the CLI accepts as positional arguments.
    positional: tuple[str, ...] = ()
    #: A second name in the CLI.
    cli_alias: str | None = None
    is_read_only: bool = False
    #: Whether it needs a session that outlives the call, which the CLI does not have.
    is_stateful: bool = False
    #: Whether the reply may have an image, so that the CLI offers `--output`.
    can_return_image: bool = False
    #: Whether an argument may be a password, so that the CLI must not echo an unknown option.
    has_secret_argument: bool = False
    #: Whether it acts on the focused field when no selector is given. The CLI then rejects an empty selector.
    defaults_to_focused_field: bool = False


class _CommandOptions(TypedDict, total=False):
    positional: tuple[str, ...]
    cli_alias: str
    is_read_only: bool
    is_stateful: bool
    can_return_image: bool
    has_secret_argument: bool
    defaults_to_focused_field: bool


def command(name: str, **options: Unpack[_CommandOptions]) -> Callable[[CommandHandler], Command]:
    """Return a decorator that turns a handler into the command `name`. `options` are fields of `Command`."""
    return lambda handler: Command(name, read_description(handler), read_parameters(handler), handler, **options)


def read_description(function: Callable[..., object]) -> str:
    """Return the docstring of `function` as one line."""
    return " ".join((function.__doc__ or "").split())


def collect_commands(*modules: ModuleType) -> dict[str, Command]:
    """Return the commands that `modules` define, by name and in order of definition."""
    return {value.name: value for module in modules for value in vars(module).values() if isinstance(value, Command)}
