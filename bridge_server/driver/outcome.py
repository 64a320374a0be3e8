"""The result of an action."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..protocol.elements import Element
from ..protocol.methods.logs import AppError
from ..protocol.screen_diff import Diff


@dataclass(frozen=True)
class Outcome:
    """The effects of an action that was delivered. As a string, it is the reply that an agent receives."""

    text: str
    #: The element that was acted on.
    element: Element | None = field(default=None, repr=False)
    #: The route once the screen had settled.
    route: str | None = None
    #: What the action changed on the screen.
    diff: Diff = field(default_factory=Diff, repr=False)
    #: Errors that the app has logged since the last action.
    errors: Sequence[AppError] = field(default=(), repr=False)
    #: The field's content as it was read back, or the result of the app's tool.
    value: object = field(default=None, repr=False)
    #: The parts of `text` that report `errors`.
    error_lines: Sequence[str] = field(default=(), repr=False)

    def __str__(self) -> str:
        return self.text
