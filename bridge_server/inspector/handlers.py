"""The inspector page's API. Each request is a model of its parameters, with a method that returns the JSON response."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, Literal

from ..codegen.call_writer import create_redacting_writer
from ..codegen.locator_generator import generate_best_selector
from ..commands.session import Session
from ..errors import Refused
from ..protocol.elements import Element, Model
from ..protocol.methods.logs import GET_LOGS
from ..protocol.refusals import RefusalCode
from ..tracing.screen_view import build_screen_view
from .locator_parser import parse_locator

_MAX_LOG_LINE_COUNT = 200
_MAX_LOG_LINE_LENGTH = 2000
#: Pixels per point, so that the screenshot is sharp on a high-density display.
_SCREENSHOT_SCALE = 2

JsonResponse = dict[str, object]


class InspectorRequest(Model):
    @abstractmethod
    async def build_response(self, session: Session) -> JsonResponse: ...


class ScreenRequest(InspectorRequest):
    """Read the log, and the screen unless its version is still `since`."""

    since: str | None = None

    async def build_response(self, session: Session) -> JsonResponse:
        app = await session.app()
        screen = await app.handle.read_screen(timeout=0)
        logs = await app.logs(limit=_MAX_LOG_LINE_COUNT) if GET_LOGS.name in app.health.capabilities else []
        version = None if screen.revision is None else f"{app.health.instance_id} {screen.revision}"
        response: JsonResponse = {"version": version, "logs": [line[:_MAX_LOG_LINE_LENGTH] for line in logs]}
        if version is None or version != self.since:
            view = await build_screen_view(app, screen, scale=_SCREENSHOT_SCALE)
            view = view.redact_secrets(app.handle.redactor, app.handle.formatter)
            response["view"] = view.model_dump(exclude_defaults=True)
        return response


class BestLocatorRequest(InspectorRequest):
    """Generate the best locator for the element `ref`."""

    ref: str

    async def build_response(self, session: Session) -> JsonResponse:
        app = await session.app()
        elements = (await app.inspect()).elements
        if not (selector := generate_best_selector(_get_element(elements, self.ref), elements)):
            raise Refused(f"no locator identifies {self.ref}", RefusalCode.NOT_FOUND, hint="Set a key on the element.")
        redactor = app.handle.redactor
        return {"locator": create_redacting_writer(redactor.redact_text).format_locator(selector)}


class FindByLocatorRequest(InspectorRequest):
    """Return the elements that the app's bridge matches for `locator`."""

    locator: str

    async def build_response(self, session: Session) -> JsonResponse:
        handle, selector = (await session.app()).handle, parse_locator(self.locator)
        result = await handle.find_element(selector)
        if result.element:
            return {"refs": [result.element.ref], "text": handle.formatter.format_line(result.element)}
        assert result.error
        error = await handle.build_refusal_error(result.error, selector)
        return {"refs": [candidate.ref for candidate in result.error.candidates], "error": str(error)}


class AssertionRequest(InspectorRequest):
    """Record assertions on the current states and content of the element `ref`."""

    ref: str

    async def build_response(self, session: Session) -> JsonResponse:
        element = _get_element((await (await session.app()).inspect()).elements, self.ref)
        if element.secure and element.filled:
            hint = "Assert on the result of submitting it."
            raise Refused("the content of a secure field cannot be read, so it cannot be asserted", "secure", hint=hint)
        first_state, *other_states = _get_assertable_states(element)
        checks = [{"state": first_state, "equals": _get_expected_content(element)}]
        checks += [{"state": state} for state in other_states]
        replies = [await session.run("wait_for_element", {"target": self.ref, **check}) for check in checks]
        return {"text": "\n".join(reply.text for reply in replies)}


class CommandRequest(InspectorRequest):
    """Run one of the commands that the page has a control for."""

    command: Literal["tap", "enter_text", "set_value", "press_key", "scroll", "swipe", "go_back", "export_test"]
    arguments: dict[str, Any]

    async def build_response(self, session: Session) -> JsonResponse:
        return {"text": (await session.run(self.command, self.arguments)).text}


REQUEST_TYPES: dict[str, type[InspectorRequest]] = {
    "screen": ScreenRequest,
    "best-locator": BestLocatorRequest,
    "find": FindByLocatorRequest,
    "assertion": AssertionRequest,
    "command": CommandRequest,
}


def _get_element(elements: Sequence[Element], ref: str) -> Element:
    if not (element := next((element for element in elements if element.ref == ref), None)):
        raise Refused(f"the element {ref} was removed or has changed", RefusalCode.STALE_REF)
    return element


def _get_assertable_states(element: Element) -> list[str]:
    """Return the `wait_for_element` states that hold for `element`, so that a change of any fails the test."""
    states = [] if element.checked is None else ["checked" if element.checked else "unchecked"]
    if element.selected:
        states.append("selected")
    if not element.enabled:
        states.append("disabled")
    return states or ["enabled" if set(element.actions) - {"scroll"} else "visible"]


def _get_expected_content(element: Element) -> str | None:
    if element.role == "field":
        return element.content
    return element.text if element.value is None else element.value
