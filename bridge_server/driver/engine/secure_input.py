"""Follows what the host types into secure fields, and registers it with the redactor."""

from collections import deque
from typing import Any

from ...protocol.elements import Element, Model
from ...protocol.locator import locate_element
from ...protocol.methods.base import ActionResult, R, Result
from ...protocol.methods.input import EnterTextParams, EnterTextResult, PressKeyParams
from ...protocol.methods.queries import ScreenSnapshot
from ..host_redactor import HostRedactor

#: The text of this many screens before a secret is typed becomes public.
_MAX_SCREEN_COUNT = 32
#: The field id for keys that go to a field that the app does not identify.
_UNKNOWN_FIELD = ""


class SecureInputTracker:
    """Observes the requests and results of one connection.

    A bridge never reports the content of a secure field, so it is reconstructed from the text and keys that were sent.
    """

    def __init__(self, redactor: HostRedactor) -> None:
        self._redactor = redactor
        self._elements: tuple[Element, ...] = ()
        self._recent_screens: deque[ScreenSnapshot] = deque(maxlen=_MAX_SCREEN_COUNT)
        self._declared_secrets: set[str] = set()
        #: The fields that the app reports as plain, and that have received a secret.
        self._marked_refs: set[str] = set()
        #: How many characters follow the caret in each secure field.
        self._caret_offsets: dict[str, int] = {}
        #: The field that the last action targeted. It replaces the focus in an app that does not report that.
        self.last_field: Element | None = None

    def observe_screen(self, screen: ScreenSnapshot) -> None:
        if screen.elements is not self._elements:
            self._elements = screen.elements
            self._recent_screens.append(screen)

    def declare_secret(self, text: str) -> None:
        """Register `text` as a secret, and treat any field that it is typed into as secure."""
        self._declared_secrets.add(text)
        self._add_secret(text)

    def publish_recent_screens(self) -> None:
        """Exempt what was on screen so far from the secrets that are registered next."""
        while self._recent_screens:
            screen = self._recent_screens.popleft()
            self._redactor.add_public_elements(screen.elements)
            self._redactor.add_public_text(screen.route, is_static=True)

    def observe_request(self, params: Model) -> None:
        """Register text for a secure field before it is sent: the app may log it, or quote it in a refusal."""
        if isinstance(params, EnterTextParams) and (field := self._find_target(params)) and field.secure:
            self._add_secret(params.text)

    def observe_lost_request(self, params: Model) -> None:
        """Follow a request that got no response, and may have been delivered."""
        if isinstance(params, EnterTextParams):
            self._follow_text(params.text, self._find_target(params))
        elif isinstance(params, PressKeyParams):
            self._follow_key(params.key)

    def observe_result(self, params: Model, result: R, *, marks_secure_fields: bool) -> R:
        """Follow a delivered input. Return `result`, in which each field that received a secret is secure."""
        if result.success and isinstance(params, PressKeyParams):
            self._follow_key(params.key)
        elif result.success and isinstance(params, EnterTextParams) and isinstance(result, EnterTextResult):
            field = result.element
            is_opaque = not marks_secure_fields and field and not (field.key or field.label or result.value)
            if field and not field.secure and params.text and (is_opaque or params.text in self._declared_secrets):
                self._marked_refs.add(field.ref)
                self._add_secret(result.value or "")  # The field may have reformatted the text.
            self._follow_text(params.text, field and self._mark_element(field))
        result = self._mark_result(result) if self._marked_refs else result
        if result.success and type(result) in (ActionResult, EnterTextResult):
            element = _get_element(result)
            self.last_field = element if element and element.role == "field" else None
            self._caret_offsets.clear()
            self._redactor.set_field_content(_UNKNOWN_FIELD, "")
        return result

    def _find_target(self, params: EnterTextParams) -> Element | None:
        if params.selector.is_empty:
            return self._find_focused_field()
        outcome = locate_element(self._elements, params.selector, "enter_text").outcome
        return outcome if isinstance(outcome, Element) else None

    def _find_focused_field(self) -> Element | None:
        return next((element for element in self._elements if element.focused), self.last_field)

    def _add_secret(self, text: str) -> None:
        self.publish_recent_screens()
        self._redactor.add_secret(text)

    def _follow_text(self, text: str, field: Element | None) -> None:
        if field is None or field.secure:
            self._add_secret(text)
        if field and field.secure:
            self._redactor.set_field_content(field.ref, text)

    def _follow_key(self, key: str) -> None:
        field = self._find_focused_field()
        if key == "tab":
            self.last_field = None
        if field and not field.secure:
            return
        field_id = field.ref if field else _UNKNOWN_FIELD
        if field and field.focused and not field.filled:  # The app cleared it.
            self._redactor.set_field_content(field_id, "")
        content = self._redactor.get_field_content(field_id)
        content, offset = _apply_key(key, content, self._caret_offsets.get(field_id, 0))
        self._caret_offsets[field_id] = offset
        self.publish_recent_screens()
        self._redactor.set_field_content(field_id, content)

    def _mark_element(self, element: Element) -> Element:
        if element.ref not in self._marked_refs or element.secure:
            return element
        return element.model_copy(update={"secure": True, "filled": bool(element.value), "value": None})

    def _mark_result(self, result: R) -> R:
        changes: dict[str, Any] = {}
        if isinstance(result, ScreenSnapshot):
            changes["elements"] = tuple(map(self._mark_element, result.elements))
        elif (element := _get_element(result)) and element.ref in self._marked_refs:
            changes = {name: None for name in ("value", "text") if hasattr(result, name)}
            changes["element"] = self._mark_element(element)
        return result.model_copy(update=changes)


def _get_element(result: Result) -> Element | None:
    return getattr(result, "element", None)


def _apply_key(key: str, content: str, caret_offset: int) -> tuple[str, int]:
    """Return the content and the caret's offset from its end after `key` is pressed."""
    caret = max(0, len(content) - caret_offset)
    prefix, suffix = content[:caret], content[caret:]
    if len(key) == 1 or key == "space":
        prefix += " " if key == "space" else key
    elif key == "backspace":
        prefix = prefix[:-1]
    elif key == "delete":
        suffix = suffix[1:]
    offsets = {
        "left": min(len(content), len(suffix) + 1),
        "right": max(0, len(suffix) - 1),
        "home": len(content),
        "end": 0,
    }
    return prefix + suffix, offsets.get(key, len(suffix))
