"""The reasons why a valid request was not executed."""

from enum import StrEnum

from .elements import Element, Model


class RefusalCode(StrEnum):
    """The codes that a bridge refuses with."""

    NOT_FOUND = "not_found"
    AMBIGUOUS = "ambiguous"
    STALE_REF = "stale_ref"
    OPAQUE = "opaque"
    OFF_SCREEN = "off_screen"
    COVERED = "covered"
    DISABLED = "disabled"
    MOVING = "moving"
    INACTIVE = "inactive"
    NO_FOCUS = "no_focus"
    INVALID_VALUE = "invalid_value"
    AT_ROOT = "at_root"
    UNSUPPORTED = "unsupported"
    BUSY = "busy"
    TOO_LARGE = "too_large"
    UNKNOWN_TOOL = "unknown_tool"
    TOOL_FAILED = "tool_failed"


class Refusal(Model):
    """The `error` of a result whose `success` is false."""

    code: str
    message: str
    element: Element | None = None
    cover: Element | None = None
    candidates: tuple[Element, ...] = ()
    opaque: tuple[Element, ...] = ()


class HostRefusal(Refusal):
    """A refusal by a host-side backend. It is never sent, so it can have a field that the protocol lacks."""

    #: The next step for the user. It contains no text from the app.
    hint: str | None = None


def get_refusal_hint(refusal: Refusal) -> str | None:
    return refusal.hint if isinstance(refusal, HostRefusal) else None
