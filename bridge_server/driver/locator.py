"""The public API of one element: how it is named, read and acted on."""

from typing import NoReturn

from ..errors import BadRequest
from ..formatting.refusal import build_secure_field_error
from ..protocol.elements import Direction, Element
from ..protocol.selector import Selector
from .actions import gestures, scrolling
from .actions import input as input_actions
from .engine.app_engine import AppEngine
from .engine.selector_parser import extract_ref
from .handle import AppHandle
from .outcome import Outcome
from .params_builder import build_params, nest_selector, reject_unnamed_qualifiers, validate_role
from .steps import action_step


class Locator:
    """Names an element, and looks it up again at each use. `App.locator` creates one.

    An action is retried until the element is actionable, for `timeout` milliseconds or the app's default. It raises
    `BadRequest` for an invalid argument, and can raise the connection errors that `App` lists. A locator with no name
    stands for the focused field, the main scroller or the center of the screen.
    """

    def __init__(self, engine: AppEngine, selector: Selector, outline_line: str | None = None) -> None:
        self._engine = engine
        self.selector = selector
        #: The pasted line that the selector's ref was taken from. Assertions check the rest of it.
        self.outline_line = outline_line
        #: The interface for the other packages of Mobile Bridge. It is not part of the public API.
        self.handle = AppHandle(engine)

    def __repr__(self) -> str:
        return f"<Locator {self._engine.formatter.format_selector(self.selector)}>"

    def __bool__(self) -> NoReturn:
        raise BadRequest(
            f"{self!r} has no truth value",
            hint="Use `await expect(locator).to_be_visible()` or `await locator.count()`.",
        )

    def locator(
        self,
        target: str | None = None,
        *,
        key: str | None = None,
        text: str | None = None,
        label: str | None = None,
        role: str | None = None,
        within: "str | Locator | None" = None,
        index: int | None = None,
    ) -> "Locator":
        """Name an element inside this one. The arguments, the result and the errors are those of `App.locator`."""
        reject_unnamed_qualifiers(self.selector)
        scope = self.selector if within is None else nest_selector(_build_selector(within), self.selector)
        ref = extract_ref(target)
        outline_line = target if ref and target and f"{ref} " in target.rstrip(" \"'`]") else None
        names = {"target": ref or target, "key": key, "text": text, "label": label, "role": validate_role(role)}
        selector = build_params(Selector, within=None if scope.is_empty else scope, index=index, **names)
        return Locator(self._engine, selector, outline_line)

    async def find(self, *, timeout: float | None = None) -> Element:
        """Wait until the element exists.

        Args:
            timeout: The time limit in milliseconds.

        Returns:
            The element with all its properties, even if it is off screen.

        Raises:
            Refused: No single element matches: `not_found`, `ambiguous`, `stale_ref` or `conflicting_names`.
        """
        return await self._engine.finder.wait_for_element(self.selector, self._engine.create_deadline(timeout))

    async def get_text(self, *, timeout: float | None = None) -> str:
        """Wait until the element exists, and read it.

        Args:
            timeout: The time limit in milliseconds.

        Returns:
            A field's content, or else the element's text, value or label.

        Raises:
            Refused: The element is a `secure` field, or as for `find`.
        """
        element = await self.find(timeout=timeout)
        if element.content is None:
            raise build_secure_field_error(element, self._engine.formatter)
        return element.content

    async def count(self) -> int:
        """Count the matches, without waiting.

        Returns:
            The number of matching elements on the screen.

        Raises:
            Refused: The screen cannot be searched, for example because the app is `busy`.
        """
        return await self._engine.finder.count_matches(self.selector, self._engine.create_deadline())

    @action_step(owner="locator", required_action="tap")
    async def tap(self, *, count: int = 1, hold: float | None = None, timeout: float | None = None) -> Outcome:
        """Tap, double-tap or long-press the element. It is scrolled into view first if it is clipped.

        Args:
            count: 1, or 2 for a double tap.
            hold: The duration of a long press in milliseconds.
            timeout: The time limit in milliseconds.

        Returns:
            The action's effects.

        Raises:
            Refused: The element is not actionable: `covered`, `disabled`, `off_screen`, `moving`, or as for `find`.
        """
        return await gestures.tap_element(self._engine, self.selector, count, hold, timeout)

    @action_step(owner="locator", required_action="enter_text", text_argument="text")
    async def enter_text(self, text: str, *, secret: bool = False, timeout: float | None = None) -> Outcome:
        """Replace a field's content, as if it were typed.

        Args:
            text: The new content. An empty string clears the field.
            secret: Whether to redact `text` like a password, even in a plain field.
            timeout: The time limit in milliseconds.

        Returns:
            The action's effects. `value` is the content that was read back, or None for a secure field.

        Raises:
            Refused: `input_dropped` if the field kept none of `text` and only the focus changed, or as for `tap`.
        """
        return await input_actions.enter_text(self._engine, self.selector, text, secret, timeout)

    @action_step(owner="locator", required_action="set_value")
    async def set_value(self, value: bool | float | str, *, timeout: float | None = None) -> Outcome:
        """Set a switch, a checkbox, a slider or a select.

        Args:
            value: A boolean, a slider's number, or the text of a select's choice.
            timeout: The time limit in milliseconds.

        Returns:
            The action's effects.

        Raises:
            Refused: `invalid_value`, `unsupported` for another kind of element, or as for `tap`.
        """
        return await input_actions.set_value(self._engine, self.selector, value, timeout)

    @action_step(owner="locator", is_also_on_app=True, required_action="scroll", element_arguments=("until",))
    async def scroll(
        self,
        direction: Direction | None = None,
        *,
        distance: float | None = None,
        until: "str | Locator | None" = None,
        timeout: float | None = None,
    ) -> Outcome:
        """Scroll the element by a distance, or until another element is visible.

        Args:
            direction: Where the viewport moves. The default is forward, and with `until` then backward.
            distance: The distance in points. It cannot be combined with `until`.
            until: The element to bring into view, as a target or a locator.
            timeout: The time limit in milliseconds. With `until`, the default is 30,000.

        Returns:
            The action's effects.

        Raises:
            Refused: The search for `until` ended as `not_found` or `timed_out`, or as for `tap`.
        """
        if not isinstance(until, Locator) and not until:
            return await scrolling.scroll_by_distance(self._engine, self.selector, direction, distance, timeout)
        if distance is not None:
            raise BadRequest(f"distance={distance:g} cannot be combined with until")
        return await scrolling.scroll_until_visible(
            self._engine, self.selector, _build_selector(until), direction, timeout
        )

    @action_step(owner="locator", is_also_on_app=True)
    async def swipe(
        self, direction: Direction = "up", *, distance: float | None = None, timeout: float | None = None
    ) -> Outcome:
        """Swipe from the element.

        Args:
            direction: Where the pointer moves.
            distance: The distance in points, at least 10.
            timeout: The time limit in milliseconds.

        Returns:
            The action's effects.

        Raises:
            Refused: As for `tap`.
        """
        return await gestures.swipe_element(self._engine, self.selector, direction, distance, timeout)

    @action_step(owner="locator", element_arguments=("to",))
    async def drag_to(self, to: "str | Locator", *, timeout: float | None = None) -> Outcome:
        """Drag the element, and drop it on another.

        Args:
            to: The destination, as a target or a locator.
            timeout: The time limit in milliseconds.

        Returns:
            The action's effects.

        Raises:
            Refused: As for `tap`, for either element.
        """
        return await gestures.drag_element(self._engine, self.selector, _build_selector(to), timeout)


def _build_selector(element: str | Locator) -> Selector:
    if isinstance(element, Locator):
        return element.selector
    return build_params(Selector, target=extract_ref(element) or element)
