"""The command that exports the recorded steps as a test."""

from typing import TYPE_CHECKING, Annotated

from ..command import command
from ..reply import CommandReply

if TYPE_CHECKING:
    from ..context import CommandContext


@command("export_test", is_stateful=True)
async def export_test(
    context: "CommandContext", name: str = "flow", clear: Annotated[bool, "Then start a new recording"] = False
) -> CommandReply:
    """Export the actions and waits so far as a pytest file."""
    await context.wait_for_pending_steps()
    source = context.recorder.export_test(name)
    if clear:
        context.recorder.clear()
    return CommandReply(source, source, is_redacted=True, is_source_code=True)
