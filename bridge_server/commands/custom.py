"""Turns a user's function into a command."""

from collections.abc import Awaitable, Callable

from .arguments import build_input_schema
from .command import Command, read_description
from .context import CommandContext
from .parameters import read_parameters
from .reply import CommandReply


def build_custom_command(function: Callable[..., Awaitable[object]]) -> Command:
    """Return a command named after `function`, whose first parameter is the `App`. `str(result)` is the reply."""

    async def call_function(context: CommandContext, /, **arguments: object) -> CommandReply:
        app = await context.get_app()
        result = await function(app, **arguments)
        return CommandReply("done" if result is None else app.handle.redactor.redact_text(str(result)))

    parameters = read_parameters(function)
    # A type that has no schema must fail at registration. Later it would make the whole tool list fail.
    build_input_schema(parameters)
    return Command(function.__name__, read_description(function), parameters, call_function)
