"""Assertions that wait. Missing evidence is never a pass."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import overload

from ..errors import BadRequest
from ..formatting.assertion import format_expected_text
from ..formatting.outline import OutlineFormatter
from ..formatting.refusal import build_secure_field_error
from ..protocol.elements import Element
from ..protocol.methods.queries import FindElementResult
from .app import App
from .engine.assertion_poller import AssertionPoller
from .locator import Locator
from .params_builder import require_name
from .steps import assertion_step

Expected = str | re.Pattern[str]


class LocatorAssertions:
    """The assertions on one element, which `expect(locator)` returns.

    Each raises `ExpectationFailed` with the code `not_met`, `inactive` if the app is in the background, or `restarted`
    if the app restarts during the wait. A `timeout` of None stands for the one that was passed to `connect`.
    """

    def __init__(self, locator: Locator) -> None:
        self._engine = locator._engine
        self.handle = locator.handle
        self.selector = locator.selector
        if locator.outline_line:
            self.selector = self.selector.model_copy(
                update={"ref": self.selector.target, "target": locator.outline_line}
            )

    @assertion_step(owner="locator")
    async def to_be_visible(self, *, timeout: float | None = None) -> Element | None:
        """Wait until a match is on screen.

        Args:
            timeout: The time limit in milliseconds.

        Returns:
            The element, or None if several match.

        Raises:
            ExpectationFailed: The condition did not hold within `timeout`.
        """
        return await self._wait_for_result("be visible", lambda result: result.found, timeout)

    @assertion_step(owner="locator", expects_absence=True)
    async def to_be_hidden(self, *, timeout: float | None = None) -> Element | None:
        """Wait until no match is on screen, for any reason.

        Args:
            timeout: The time limit in milliseconds.

        Returns:
            The element if it is only out of view, or else None.

        Raises:
            ExpectationFailed: The condition did not hold within `timeout`.
        """
        return await self._wait_for_result("be hidden", lambda result: not result.found, timeout, expects_absence=True)

    @assertion_step(owner="locator", expects_absence=True)
    async def to_be_gone(self, *, timeout: float | None = None) -> Element | None:
        """Wait until the element is removed. Unlike `to_be_hidden`, it needs more evidence than a miss.

        It fails for an element that is clipped or was scrolled out of view, a ref whose element has only changed, a
        ref or a `within` container that this connection has never read, and a misspelling of a name on screen.

        Args:
            timeout: The time limit in milliseconds.

        Returns:
            None, because no element matches.

        Raises:
            ExpectationFailed: The condition did not hold within `timeout`.
        """
        return await self._wait_for_result(
            "be gone", lambda result: not result.found, timeout, expects_absence=True, expects_removal=True
        )

    @assertion_step(owner="locator")
    async def to_have_count(self, count: int, *, timeout: float | None = None) -> None:
        """Wait until a number of matches is on screen.

        Args:
            count: The expected number of matches.
            timeout: The time limit in milliseconds.

        Raises:
            ExpectationFailed: The condition did not hold within `timeout`.
        """
        await self._wait_for_result(
            f"match {count} on screen", lambda result: result.count == count, timeout, expects_absence=count == 0
        )

    @assertion_step(owner="locator")
    async def to_be_enabled(self, *, timeout: float | None = None) -> Element | None:
        """Wait until the element is enabled.

        Args:
            timeout: The time limit in milliseconds.

        Returns:
            The element.

        Raises:
            ExpectationFailed: The condition did not hold within `timeout`.
        """
        return await self._wait_for_element("be enabled", lambda element: element.enabled, timeout)

    @assertion_step(owner="locator")
    async def to_be_disabled(self, *, timeout: float | None = None) -> Element | None:
        """Wait until the element is disabled.

        Args:
            timeout: The time limit in milliseconds.

        Returns:
            The element.

        Raises:
            ExpectationFailed: The condition did not hold within `timeout`.
        """
        return await self._wait_for_element("be disabled", lambda element: not element.enabled, timeout)

    @assertion_step(owner="locator")
    async def to_be_checked(self, *, timeout: float | None = None) -> Element | None:
        """Wait until the element is checked.

        Args:
            timeout: The time limit in milliseconds.

        Returns:
            The element.

        Raises:
            ExpectationFailed: The condition did not hold within `timeout`.
        """
        return await self._wait_for_element("be checked", lambda element: element.checked is True, timeout)

    @assertion_step(owner="locator")
    async def to_be_unchecked(self, *, timeout: float | None = None) -> Element | None:
        """Wait until the element is unchecked. An element that has no checked state never is.

        Args:
            timeout: The time limit in milliseconds.

        Returns:
            The element.

        Raises:
            ExpectationFailed: The condition did not hold within `timeout`.
        """
        return await self._wait_for_element("be unchecked", lambda element: element.checked is False, timeout)

    @assertion_step(owner="locator")
    async def to_be_selected(self, *, timeout: float | None = None) -> Element | None:
        """Wait until the element is selected.

        Args:
            timeout: The time limit in milliseconds.

        Returns:
            The element.

        Raises:
            ExpectationFailed: The condition did not hold within `timeout`.
        """
        return await self._wait_for_element("be selected", lambda element: element.selected, timeout)

    @assertion_step(owner="locator")
    async def to_have_text(self, text: Expected, *, timeout: float | None = None) -> Element | None:
        """Wait until the element has a text or a value.

        Args:
            text: A string that equals the whole text, or a pattern that matches any part of it.
            timeout: The time limit in milliseconds.

        Returns:
            The element.

        Raises:
            ExpectationFailed: The condition did not hold within `timeout`.
            Refused: The element is a `secure` field.
        """
        expectation = f"have the text {_format_expected(text, self.handle.formatter)}"
        return await self._wait_for_content(
            expectation, lambda element: _is_match(text, element.content) or _has_value(element, text), timeout
        )

    @assertion_step(owner="locator")
    async def to_contain_text(self, text: Expected, *, timeout: float | None = None) -> Element | None:
        """Wait until the element's text or value contains a substring.

        Args:
            text: A case-sensitive substring that is not empty, or a pattern.
            timeout: The time limit in milliseconds.

        Returns:
            The element.

        Raises:
            ExpectationFailed: The condition did not hold within `timeout`.
            Refused: The element is a `secure` field.
        """
        expectation = f"contain the text {_format_expected(text, self.handle.formatter)}"
        if not text:
            raise BadRequest("text is empty, and every element contains the empty string")
        pattern = re.compile(re.escape(text)) if isinstance(text, str) else text
        return await self._wait_for_content(
            expectation,
            lambda element: _is_match(pattern, element.content) or _is_match(pattern, element.value),
            timeout,
        )

    @assertion_step(owner="locator")
    async def to_have_value(self, value: Expected | float, *, timeout: float | None = None) -> Element | None:
        """Wait until a field, a slider or a select has a value.

        Args:
            value: A field's content, a slider's number or a select's choice, or a pattern.
            timeout: The time limit in milliseconds.

        Returns:
            The element.

        Raises:
            ExpectationFailed: The condition did not hold within `timeout`.
            Refused: The element is a `secure` field.
        """
        expected = f"{value:.15g}" if isinstance(value, int | float) else value
        expectation = f"have the value {_format_expected(expected, self.handle.formatter)}"
        return await self._wait_for_content(expectation, lambda element: _has_value(element, expected), timeout)

    async def _wait_for_content(
        self, expectation: str, predicate: Callable[[Element], bool], timeout: float | None
    ) -> Element | None:
        def has_content(element: Element) -> bool:
            if element.secure:  # The assertion could never pass, and its failure would quote the password.
                raise build_secure_field_error(element, self.handle.formatter)
            return predicate(element)

        return await self._wait_for_element(expectation, has_content, timeout)

    async def _wait_for_element(
        self, expectation: str, predicate: Callable[[Element], bool], timeout: float | None
    ) -> Element | None:
        return await self._wait_for_result(
            expectation, lambda result: result.element is not None and predicate(result.element), timeout
        )

    async def _wait_for_result(
        self,
        expectation: str,
        predicate: Callable[[FindElementResult], bool],
        timeout: float | None,
        *,
        expects_absence: bool = False,
        expects_removal: bool = False,
    ) -> Element | None:
        subject = self.handle.formatter.format_selector(require_name(self.selector))
        poller = AssertionPoller(self._engine, f"{subject} to {expectation}", timeout, expects_absence=expects_absence)
        return await poller.wait_for_result(self.selector, predicate, expects_removal=expects_removal)


class AppAssertions:
    """The assertions on the whole app, which `expect(app)` returns. They fail like `LocatorAssertions`."""

    def __init__(self, app: App) -> None:
        self._engine = app._engine
        self.handle = app.handle

    @assertion_step(owner="app")
    async def to_have_route(self, route: Expected, *, timeout: float | None = None) -> None:
        """Wait until the app is on a screen.

        Args:
            route: A string that equals the whole route, or a pattern that matches any part of it.
            timeout: The time limit in milliseconds.

        Raises:
            ExpectationFailed: The condition did not hold within `timeout`.
        """
        expectation = f"the route {_format_expected(route, self.handle.formatter)}"
        await AssertionPoller(self._engine, expectation, timeout).wait_for_route(partial(_is_match, route))


@overload
def expect(subject: Locator) -> LocatorAssertions: ...
@overload
def expect(subject: App) -> AppAssertions: ...
def expect(subject: Locator | App) -> LocatorAssertions | AppAssertions:
    """Start an assertion, as in `await expect(app.locator("welcome_text")).to_be_visible()`.

    Args:
        subject: A locator or the app.

    Returns:
        The assertions on `subject`.

    Raises:
        BadRequest: `subject` has another type.
    """
    if not isinstance(subject, App | Locator):
        raise BadRequest(f"expect takes a locator or the app, not {type(subject).__name__}")
    return AppAssertions(subject) if isinstance(subject, App) else LocatorAssertions(subject)


def _format_expected(expected: Expected, formatter: OutlineFormatter) -> str:
    if not isinstance(expected, str | re.Pattern):
        raise BadRequest(f"the expected value must be a string or a compiled pattern, not {type(expected).__name__}")
    return format_expected_text(expected, formatter)


def _has_value(element: Element, expected: Expected) -> bool:
    """The value of a slider or a progress indicator is compared as a number, so that "7.0" equals "7"."""
    if element.role in ("slider", "progress") and isinstance(expected, str) and element.value:
        with suppress(ValueError):
            return float(expected) == float(element.value)
    return _is_match(expected, element.content if element.role == "field" else element.value)


def _is_match(expected: Expected, text: str | None) -> bool:
    if text is None:
        return False
    return text == expected if isinstance(expected, str) else bool(expected.search(text))
