"""The assertions that checks use, and the exceptions that end a check."""

from collections.abc import Sized
from typing import TypeVar

T = TypeVar("T")


class CheckFailedError(Exception):
    """The bridge violated the rule."""

    def __init__(self, expected: str, actual: str | None = None) -> None:
        super().__init__(f"expected {expected}" + (f", but got {actual}" if actual else ""))


class NoResponseError(CheckFailedError):
    """The bridge closed the connection or did not respond, so it may have hung or crashed."""


class CheckSkippedError(Exception):
    """The rule cannot be tested on this bridge."""


def sanitize_text(text: str, max_length: int = 500) -> str:
    """Truncate text from a bridge to `max_length`, and escape characters that are unsafe in a terminal or XML."""
    printable = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text[:max_length])
    return printable if len(text) <= max_length else f"{printable}… ({len(text):,} characters)"


def assert_true(condition: object, expected: str) -> None:
    if not condition:
        raise CheckFailedError(expected)


def assert_not_none(value: T | None, expected: str) -> T:
    if value is None:
        raise CheckFailedError(expected)
    return value


def assert_equal(actual: object, expected: object, subject: str) -> None:
    if actual != expected:
        raise CheckFailedError(
            f"{subject} to be {sanitize_text(repr(expected), 300)}", sanitize_text(repr(actual), 300)
        )


def assert_close(actual: float | None, expected: float, subject: str, tolerance: float = 2) -> None:
    """Compare with a `tolerance`, because bounds are rounded from pixels."""
    if actual is None or abs(actual - expected) > tolerance:
        raise CheckFailedError(f"{subject} to be {expected:g} ± {tolerance:g}", str(actual))


def assert_empty(items: Sized, subject: str) -> None:
    if items:
        raise CheckFailedError(f"no {subject}", sanitize_text(repr(items), 300))
