"""The result of a command."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..driver.outcome import Outcome
    from ..driver.screenshot import Screenshot


@dataclass(frozen=True)
class CommandReply:
    """The result of a command.

    Attributes:
        text: The result as text, for a model or a terminal.
        data: The result as a value that pydantic can serialize to JSON.
        image: The screenshot, if the command took one.
        alerts: The parts of `text` that a shortened reply must keep: app errors, and notices such as a restart.
        is_redacted: Whether secrets are already redacted, so that the reply must not be redacted again.
        is_source_code: Whether `text` is a source file, to which nothing may be appended.
    """

    text: str
    data: object = None
    image: "Screenshot | None" = None
    alerts: Sequence[str] = ()
    is_redacted: bool = False
    is_source_code: bool = False

    def serialize_data(self) -> object:
        """Return `data` as plain JSON values, without the model fields that are None."""
        from pydantic_core import to_jsonable_python

        return to_jsonable_python(self.data, exclude_none=True)


def build_action_reply(*outcomes: "Outcome") -> CommandReply:
    """Return the reply to consecutive actions: the text and the errors of all, and the data of the last."""
    last = outcomes[-1]
    errors = [error for outcome in outcomes for error in outcome.errors]
    data = {"element": last.element, "route": last.route, "diff": last.diff, "errors": errors, "value": last.value}
    alerts = [line for outcome in outcomes for line in outcome.error_lines]
    return CommandReply("\n".join(map(str, outcomes)), data, alerts=alerts)
