"""The checks under "Acting" in `protocol/README.md` that a snapshot is enough for. Each raises `RefusalError`."""

from ...protocol.elements import Action, Element
from ...protocol.locator import MatchResult, locate_element
from ...protocol.refusals import Refusal, RefusalCode
from ...protocol.selector import Selector
from .errors import RefusalError
from .source import H, SourceElement, SourceSnapshot


def require_match(result: MatchResult) -> Element:
    if isinstance(result.outcome, Refusal):
        raise RefusalError.from_refusal(result.outcome)
    return result.outcome


def require_actionable(snapshot: SourceSnapshot[H], selector: Selector, action: Action) -> SourceElement[H]:
    """Return the match of `selector`, after the checks in the order of `act.order`."""
    element = require_match(locate_element(snapshot.elements, selector, action))
    _require_supported(element, action)
    touched = (_find_enclosing_scroller(snapshot, element) if action == "scroll" else None) or element
    _require_visible(touched, "the element")
    _require_uncovered(snapshot, touched)
    if not touched.enabled:
        raise RefusalError(RefusalCode.DISABLED, "the element is disabled", touched)
    return _get_entry(snapshot, element)


def require_drop_target(snapshot: SourceSnapshot[H], selector: Selector) -> SourceElement[H]:
    """Return the match of `selector`, which may be covered or disabled but must be visible."""
    element = require_match(locate_element(snapshot.elements, selector))
    _require_visible(element, "the drop target")
    return _get_entry(snapshot, element)


def _require_supported(element: Element, action: Action) -> None:
    """Any element can be touched, and `scroll` applies to the scroller that contains it."""
    if action == "enter_text" and action not in element.actions:
        raise RefusalError(RefusalCode.UNSUPPORTED, "the element is not a text field", element)
    if action == "set_value" and element.checked is None:
        message = "in this app, set_value supports only a switch or checkbox that reports its state"
        raise RefusalError(RefusalCode.UNSUPPORTED, message, element)


def _require_visible(element: Element, description: str) -> None:
    if not element.visible:
        raise RefusalError(RefusalCode.OFF_SCREEN, f"{description} is off screen", element)


def _require_uncovered(snapshot: SourceSnapshot[H], element: Element) -> None:
    if element.covered:
        modals = [other for other in snapshot.elements if other.role in ("dialog", "menu") and not other.covered]
        cover = modals[-1] if modals else None
        refusal = Refusal(code=RefusalCode.COVERED, message="the element is covered", element=element, cover=cover)
        raise RefusalError.from_refusal(refusal)


def _find_enclosing_scroller(snapshot: SourceSnapshot[H], element: Element) -> Element | None:
    candidates = (entry.element for entry in snapshot.get_self_and_ancestors(_get_entry(snapshot, element)))
    return next((candidate for candidate in candidates if "scroll" in candidate.actions), None)


def _get_entry(snapshot: SourceSnapshot[H], element: Element) -> SourceElement[H]:
    return next(entry for entry in snapshot.entries if entry.element is element)
