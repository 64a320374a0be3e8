"""The command that runs several commands in one call."""

from typing import TYPE_CHECKING, Any

from ...errors import BadRequest, BridgeError
from ..command import command
from ..reply import CommandReply

if TYPE_CHECKING:
    from ..context import CommandContext

_MAX_STEP_COUNT = 100
_MAX_SUMMARY_LENGTH = 200


@command("batch", positional=("steps",), can_return_image=True)
async def run_batch(context: "CommandContext", steps: list[dict[str, Any]]) -> CommandReply:
    """Run tools in order, stopping at the first failure. A step is like {"tool":"tap","target":"OK"}."""
    if not 0 < len(steps) <= _MAX_STEP_COUNT:
        raise BadRequest(f"steps must have 1 to {_MAX_STEP_COUNT} items, got {len(steps)}")
    calls = []
    for step_number, step in enumerate(steps, 1):
        try:
            calls.append(call := _parse_step(step))
            context.validate_call(*call)
        except BadRequest as error:
            raise BadRequest(f"step {step_number}: {error.message}. No step was run", hint=error.hint) from None

    replies: list[CommandReply] = []
    for step_number, call in enumerate(calls, 1):
        try:
            replies.append(await context.run_scheduled_command(*call))
        except BridgeError as error:
            completed_steps = f"\nCompleted steps:\n{_format_replies(replies)}" if replies else ""
            error.message = f"step {step_number} of {len(calls)}: {error.message}{completed_steps}"
            raise
    last_image = next((reply.image for reply in reversed(replies) if reply.image), None)
    return CommandReply(_format_replies(replies), [reply.data for reply in replies], last_image, is_redacted=True)


def _parse_step(step: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """Return the command's name and its arguments."""
    arguments = dict(step)
    name = arguments.pop("tool" if "tool" in arguments else "name", None)
    if not isinstance(name, str) or name == run_batch.name:
        raise BadRequest('"tool" must be the name of a tool other than batch')
    # Only one level is unwrapped, because an app's tool may itself have a parameter with either name.
    if nested_key := next((key for key in ("arguments", "args") if isinstance(arguments.get(key), dict)), None):
        arguments |= arguments.pop(nested_key)
    return name, arguments


def _format_replies(replies: list[CommandReply]) -> str:
    """Number the replies. Past the length limit, the oldest are shortened to their summaries and alerts."""
    from ...formatting.outline import MAX_REPLY_LENGTH

    texts = [reply.text for reply in replies]
    excess_length = sum(len(text) + 1 for text in texts) - MAX_REPLY_LENGTH
    last_shortened_step = 0
    for index, reply in enumerate(replies[:-1]):
        if excess_length <= 0:
            break
        summary, *alerts = (text.partition("\n")[0][:_MAX_SUMMARY_LENGTH] for text in (reply.text, *reply.alerts))
        if len(shortened := "\n".join([f"{summary} …", *alerts])) < len(reply.text):
            excess_length -= len(reply.text) - len(shortened)
            texts[index], last_shortened_step = shortened, index + 1
    lines = [f"{step_number}. {text}" for step_number, text in enumerate(texts, 1)]
    if last_shortened_step:
        lines.append(f"… replies up to step {last_shortened_step} are shortened: inspect shows the screen")
    return "\n".join(lines)
