"""Formats the expected and the actual state of a failed assertion."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from ..protocol.elements import Element
from ..protocol.methods.queries import FindElementResult
from ..protocol.refusals import RefusalCode
from ..protocol.selector import Selector
from .outline import OutlineFormatter


class RemovalFailureKind(Enum):
    #: The element is on screen, possibly with another ref or text.
    PRESENT = auto()
    #: The element is in the tree, outside the viewport.
    CLIPPED = auto()
    SCROLLED_OUT = auto()
    UNKNOWN_REF = auto()
    UNKNOWN_CONTAINER = auto()
    MISSPELLED_NAME = auto()


@dataclass(frozen=True)
class RemovalFailure:
    """A reason why the element of `selector` does not count as removed. `element` is the evidence, if there is any."""

    kind: RemovalFailureKind
    selector: Selector
    element: Element | None = None


def format_failure(expectation: str, timeout_seconds: float, actual: str) -> str:
    """`expectation` completes "expected ...", as in `"Save" to be visible`."""
    return f"expected {expectation} within {timeout_seconds:g} s\nactual: {actual}"


def format_expected_text(expected: str | re.Pattern[str], formatter: OutlineFormatter) -> str:
    if isinstance(expected, str):
        return formatter.quote_text(expected)
    return f"matching {formatter.quote_text(expected.pattern)}"


def format_matches(result: FindElementResult, formatter: OutlineFormatter) -> str:
    """Format the match of `result`, its several matches, or the elements that have only some of the names."""
    if result.element or not result.error:
        return formatter.format_line(result.element) if result.element else f"{result.count} match on screen"
    is_ambiguous = result.error.code == RefusalCode.AMBIGUOUS
    heading = f"{result.count} match on screen" if is_ambiguous else "only partial matches"
    return "\n".join([heading, *map(formatter.format_line, result.error.candidates)])


def format_removal_failure(failure: RemovalFailure, formatter: OutlineFormatter) -> str:
    selector = formatter.format_selector(failure.selector)
    line = formatter.format_line(failure.element) if failure.element else ""
    match failure.kind:
        case RemovalFailureKind.PRESENT:
            return f"{line}, which is still on screen"
        case RemovalFailureKind.CLIPPED:
            return f"{line}, which exists outside the viewport"
        case RemovalFailureKind.SCROLLED_OUT:
            return f"{line}, which was scrolled out of view"
        case RemovalFailureKind.UNKNOWN_REF:
            return f"no element with the ref {selector} in this session"
        case RemovalFailureKind.UNKNOWN_CONTAINER:
            return f"no container {selector} in this session, so within cannot be checked"
        case RemovalFailureKind.MISSPELLED_NAME:
            return f"{line}, and no match for {selector} in this session. The name may be misspelled"


def get_removal_hint(failure: RemovalFailure, formatter: OutlineFormatter) -> str | None:
    if failure.kind is RemovalFailureKind.PRESENT:
        return None
    hint = f"To check only that no match is on screen, use {formatter.call_names.wait_until_hidden}."
    return f"Name the element by key or text. {hint}" if failure.kind is RemovalFailureKind.UNKNOWN_REF else hint
