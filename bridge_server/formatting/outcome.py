"""Formats the effects of an action, which follow the summary in its reply."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..errors import BridgeError
from ..protocol.elements import Element
from ..protocol.methods.logs import AppError
from ..protocol.methods.queries import ScreenSnapshot
from ..protocol.methods.waits import WaitForIdleResult
from ..protocol.screen_diff import Diff
from ..quoting import escape_line, format_block
from .outline import OutlineFormatter
from .screen_reporter import ScreenReporter

_MAX_MESSAGE_LENGTH = 1000
_MAX_REPORTED_ERROR_COUNT = 3
_MAX_REPORTED_STACK_LINE_COUNT = 3
_MAX_MOVING_ELEMENT_COUNT = 3


class NewErrors(NamedTuple):
    """The errors that the app has logged since the last action."""

    errors: Sequence[AppError] = ()
    #: How many more the app logged and then dropped from its ring buffer.
    dropped_count: int = 0


@dataclass(frozen=True)
class ActionEffects:
    """What the engine observed around one action."""

    before: ScreenSnapshot
    after: ScreenSnapshot
    diff: Diff
    #: The result of the last wait for the UI to become idle.
    idle_result: WaitForIdleResult
    new_errors: NewErrors
    #: The conditions that the backend could not check before the action.
    unchecked_conditions: str | None


def format_effects(
    effects: ActionEffects, formatter: OutlineFormatter, reporter: ScreenReporter, reported_element: Element | None
) -> list[str]:
    """Return the lines for `effects`. The summary already contains the line of `reported_element`."""
    before, after = effects.before, effects.after
    lines = format_idle_result(effects.idle_result, formatter)
    if effects.diff or before.route != after.route:
        lines += reporter.report_changes(before, after, reported_element)
    else:
        has_moved = [element.bounds for element in before.elements] != [element.bounds for element in after.elements]
        lines.append("only positions changed" if has_moved else "nothing changed on screen")
        if earlier_changes := reporter.report_changes(before, after):
            lines += ["before that:", *earlier_changes]
    if before.active and not after.active:
        lines.append("the app lost the focus")
    lines += format_new_errors(effects.new_errors)
    if effects.unchecked_conditions:
        lines.append(f"not checked: {effects.unchecked_conditions}")
    return lines


def format_idle_result(result: WaitForIdleResult, formatter: OutlineFormatter) -> list[str]:
    """Return a line that names what kept the UI from becoming idle, or no line if it became idle."""
    if result.idle:
        return []
    names = ", ".join(map(formatter.format_name, result.moving[:_MAX_MOVING_ELEMENT_COUNT]))
    return [f"still moving: {names}" if names else "the app is not idle yet"]


def format_read_failure(summary: str, error: BridgeError) -> str:
    """Return the reply to an action that was delivered, and after which the screen could not be read."""
    return f"{summary}\nthe screen could not be read: {error}"


def format_new_errors(new_errors: NewErrors) -> list[str]:
    """Return one entry for each of the newest errors, after a count of the errors that are left out."""
    newest_errors = new_errors.errors[-_MAX_REPORTED_ERROR_COUNT:]
    entries = [f"app error: {format_app_error(error, _MAX_REPORTED_STACK_LINE_COUNT)}" for error in newest_errors]
    if omitted_count := len(new_errors.errors) - len(newest_errors) + new_errors.dropped_count:
        entries.insert(0, f"… {omitted_count} earlier app errors: get_logs with errors=true")
    return entries


def format_app_error(error: AppError, max_stack_line_count: int = 30) -> str:
    """Format the message of `error`, and the top of its stack."""
    message = escape_line(error.message[:_MAX_MESSAGE_LENGTH])
    return f"{message}\n{format_block(error.stack, max_stack_line_count)}" if error.stack else message
