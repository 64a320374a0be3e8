"""Records steps, as they happen, as the lines of a test that delivers the same inputs and makes the same checks."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from ..driver.app import App
from ..driver.assertions import AppAssertions, LocatorAssertions
from ..driver.handle import AppHandle
from ..driver.locator import Locator
from ..driver.step_secrets import find_target_field, get_pressed_key, get_secret_character
from ..driver.steps import CANCELLED, Step, get_step_definition
from ..errors import AppCrashed, BadRequest, NoAnswer, NoApp, OutcomeUnknown, Refused
from ..protocol.elements import Element
from ..protocol.locator import find_descendants
from ..protocol.methods.queries import ScreenSnapshot
from ..protocol.methods.scrolling import ScrollParams, ScrollResult
from ..protocol.selector import Selector
from .call_builder import TAP_AT, CallBuilder, NoStableLocatorError
from .call_writer import Call, CallWriter
from .locator_generator import has_ref
from .pytest_writer import CommentLine, FailedCall, Keystrokes, Line, format_pytest_file
from .secret_variables import SecretVariables

MAX_LINE_COUNT = 2000
MAX_CHARACTER_COUNT = 1_000_000

SCROLL = get_step_definition(Locator.scroll)
TO_BE_VISIBLE = get_step_definition(LocatorAssertions.to_be_visible)
TO_HAVE_ROUTE = get_step_definition(AppAssertions.to_have_route)
RESET_CALL = Call(get_step_definition(App.call_tool), None, {"name": "reset"})


@dataclass(frozen=True)
class _ScrollSequence:
    """Consecutive scrolls of one scroller."""

    subject: Selector | None
    #: The screen before the first scroll.
    screen: ScreenSnapshot
    scroller: Element
    directions: frozenset[object]


class Recorder:
    """A step listener. Its memory is bounded: it keeps the first `MAX_LINE_COUNT` lines, and only recent screens."""

    def __init__(self) -> None:
        self._secret_variables = SecretVariables()
        self._call_builder = CallBuilder()
        self._app_address: str | None = None
        self._scrolls: _ScrollSequence | None = None
        #: The screen after the last step.
        self._last_screen: ScreenSnapshot | None = None
        self.clear()

    def listen_to(self, handle: AppHandle) -> None:
        """Record every later step of `handle`."""
        handle.add_step_listener(partial(self._record_step, handle))
        previous_address, self._app_address = self._app_address, handle.discovered_app.address
        if self._lines and previous_address != self._app_address and not self._is_full:
            self._lines.append(CommentLine("The following steps were recorded in another app."))
            self._scrolls = None

    def clear(self) -> None:
        """Discard the recorded steps. The known secrets are kept."""
        self._lines: list[Line] = []
        self._character_count = 0
        self._dropped_step_count = 0
        self._unlocated_step_count = 0
        self._scrolls = None
        self._start_route: str | None = None
        self._final_route: str | None = None

    def export_test(self, name: str = "flow") -> str:
        """Return the source of a pytest file. Raise `BadRequest` if no step was recorded."""
        if not self._lines:
            raise BadRequest(
                "no step has been recorded", hint="Run an action, and assert its effect with wait_for_element."
            )
        lines = list(self._lines)
        if self._dropped_step_count:
            lines.append(
                CommentLine(f"The recording reached its size limit. Omitted steps: {self._dropped_step_count}.")
            )
        elif self._final_route:  # Otherwise nothing would check the last action.
            lines.append(Call(TO_HAVE_ROUTE, None, {"route": self._final_route}))
        warnings = []
        if not self._has_assertion():
            warnings.append("no assertion was recorded, so this test can pass on a broken app. Use wait_for_element.")
        if missing_count := self._dropped_step_count + self._unlocated_step_count:
            warnings.append(f"{missing_count} of the recorded steps could not be exported. See the comments below.")
        return format_pytest_file(name, lines, self._secret_variables, self._start_route, warnings)

    @property
    def _is_full(self) -> bool:
        return len(self._lines) >= MAX_LINE_COUNT or self._character_count >= MAX_CHARACTER_COUNT

    def _has_assertion(self) -> bool:
        """Whether the test has an assertion of the session's own, rather than only those that the recorder added."""
        statements = [line for line in self._lines if not isinstance(line, CommentLine)]
        if statements and isinstance(last := statements[-1], FailedCall) and last.call.is_assertion:
            return True
        return any(isinstance(line, Call) and line.is_assertion and not line.is_implicit for line in statements)

    async def _record_step(self, handle: AppHandle, step: Step) -> None:
        if step.is_assertion and not step.error and has_ref(step.subject):
            with suppress(NoAnswer, NoApp, Refused):
                await handle.read_screen(timeout=0)
        self._call_builder.add_screen(handle.latest_screen)
        for replay_step in _generate_replay_steps(step):
            self._call_builder.add_screen(replay_step.before)
            if self._is_full:
                self._dropped_step_count += 1
                continue
            try:
                self._add_step(replay_step, handle)
            except NoStableLocatorError:
                self._unlocated_step_count += 1
                self._lines.append(CommentLine(f"Omitted {step.name}: no key, text or label matches its element."))
        self._last_screen = handle.latest_screen

    def _add_step(self, step: Step, handle: AppHandle) -> None:
        call = self._call_builder.build_call(step, handle.latest_screen)
        route = step.before.route if step.before else None
        if not self._lines:
            if call == RESET_CALL:  # The fixture resets the app.
                return
            is_route_needed = not step.definition.is_route_independent
            self._start_route = handle.redactor.redact_text(route) if route and is_route_needed else None
        if step.is_assertion and step.error and step.error.code == CANCELLED:
            self._lines.append(CommentLine(f"Omitted {step.name}: it was cancelled before it passed or failed."))
            return
        self._final_route = step.outcome.route if step.outcome and step.outcome.route != route else None
        self._character_count += len(CallWriter().format_call(call))
        self._add_scroll_search(step, call)
        self._add_wait_for_point(step, call)
        self._append_call(step, call, handle)
        if not step.is_assertion and isinstance(step.error, AppCrashed | OutcomeUnknown):
            self._lines.append(CommentLine(f"During recording, the previous step failed with {step.error.code}."))

    def _append_call(self, step: Step, call: Call, handle: AppHandle) -> None:
        last_line = self._lines[-1] if self._lines else None
        call = self._secret_variables.mark_secret_arguments(call, step, handle)
        if step.definition.key_argument and self._merge_secret_key(step, call, handle):
            return
        if step.error and (step.is_assertion or isinstance(step.error, Refused)):
            self._lines.append(FailedCall(call, step.error.code))
        elif not step.inputs and not step.is_assertion and _is_repetition(call, last_line):
            assert isinstance(last_line, Call)
            self._lines[-1] = replace(call, repeat_count=last_line.repeat_count + 1)
        else:
            self._lines.append(call)

    def _merge_secret_key(self, step: Step, call: Call, handle: AppHandle) -> bool:
        """Merge a secret's character, or a backspace that corrects it, into one line. Return whether it was merged."""
        previous = self._lines[-1] if self._lines and isinstance(self._lines[-1], Keystrokes) else None
        if character := get_secret_character(step, handle):
            text = (previous.text if previous else "") + character
        elif previous and get_pressed_key(step) == "backspace":
            text = previous.text[:-1]
        else:
            return False
        if previous:
            self._lines.pop()
        if text:
            self._lines.append(Keystrokes(call, text, find_target_field(step)))
        return True

    def _add_scroll_search(self, step: Step, call: Call) -> None:
        """Search for the element of an action, if the scrolls before it brought that element into view.

        Distances differ between screens. On the recorded one the element is already in view, so the search moves
        nothing. An assertion gets no search, because a search would make it pass at any scroll position.
        """
        scrolls, self._scrolls = self._scrolls, None
        if call.definition is SCROLL:
            if "until" not in call.arguments and step.before and step.element:
                if not scrolls or scrolls.subject != call.subject:
                    scrolls = _ScrollSequence(call.subject, step.before, step.element, frozenset())
                self._scrolls = replace(scrolls, directions=scrolls.directions | {call.arguments.get("direction")})
            return
        target, screen = call.subject, self._last_screen
        if not scrolls or not screen or step.is_assertion or not step.element or not target or target.index is not None:
            return
        refs_in_view = {element.ref for element in find_descendants(screen.elements, [scrolls.scroller])}
        if not target.is_empty and step.element.ref in refs_in_view - _get_refs(scrolls.screen):
            direction, *other_directions = scrolls.directions
            # With no direction, a search goes down and then up, which also corrects a scroll that went too far.
            arguments = {} if other_directions or direction in (None, "down") else {"direction": direction}
            self._lines.append(Call(SCROLL, scrolls.subject, arguments | {"until": target}, is_implicit=True))

    def _add_wait_for_point(self, step: Step, call: Call) -> None:
        """`tap_at` waits for nothing, so wait for an element that appeared while the session was idle."""
        element, screen = step.element, self._last_screen
        if call.definition is TAP_AT and element and screen and element.ref not in _get_refs(screen):
            with suppress(NoStableLocatorError):
                selector = self._call_builder.generate_selector(element.ref)
                self._lines.append(Call(TO_BE_VISIBLE, selector, is_implicit=True))


def _generate_replay_steps(step: Step) -> Iterator[Step]:
    """Yield the steps that repeat what `step` checked or delivered."""
    if not step.error:
        yield step
    elif step.is_assertion:
        if not isinstance(step.error, BadRequest) and step.error.code != "secure":  # Those fail on every app.
            yield step
    elif isinstance(step.error, AppCrashed | OutcomeUnknown) or any(
        not isinstance(delivered.params, ScrollParams) for delivered in step.inputs
    ):
        yield step
    else:  # It only scrolled, perhaps in search of its element. Later steps depend on where it stopped.
        for delivered in step.inputs:
            params, result = delivered.params, delivered.result
            assert isinstance(params, ScrollParams)
            if isinstance(result, ScrollResult) and result.moved == 0:
                continue
            subject = Selector(**{name: getattr(params, name) for name in Selector.model_fields})
            arguments = SCROLL.bind_arguments(params.direction, distance=params.distance)
            element = result.element if isinstance(result, ScrollResult) else None
            yield Step(SCROLL, subject, arguments, before=delivered.screen, element=element)


def _is_repetition(call: Call, line: Line | None) -> bool:
    return call.definition is SCROLL and isinstance(line, Call) and replace(line, repeat_count=1) == call


def _get_refs(screen: ScreenSnapshot) -> set[str]:
    return {element.ref for element in screen.elements}
