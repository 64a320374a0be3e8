"""Converts a step to a call that repeats it in another run, where its refs are invalid."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from inspect import Parameter

from ..driver.app import App
from ..driver.deadline import DEFAULT_TIMEOUT_MS
from ..driver.locator import Locator
from ..driver.outline_parser import replace_ref
from ..driver.steps import Step, get_step_definition
from ..protocol.elements import Action, Bounds, Element
from ..protocol.limits import REDACTION_MARK
from ..protocol.locator import find_descendants, locate_element
from ..protocol.methods.queries import ScreenSnapshot
from ..protocol.selector import Selector
from .call_writer import Call
from .locator_generator import generate_selectors, has_ref

TAP = get_step_definition(Locator.tap)
TAP_AT = get_step_definition(App.tap_at)

#: An assertion may name a ref that has left the screen, so recent screens are kept, up to this many elements.
MAX_CACHED_ELEMENT_COUNT = 10_000
MIN_CACHED_SCREEN_COUNT = 8


class NoStableLocatorError(Exception):
    """No selector other than its ref matches the element."""


class CallBuilder:
    """Replaces refs with stable selectors, which it generates from recent screens."""

    def __init__(self) -> None:
        #: The elements of recent screens, newest first.
        self._trees: deque[Sequence[Element]] = deque()
        self._element_count = 0

    def add_screen(self, screen: ScreenSnapshot | None) -> None:
        """Make `screen` the first one in which a ref is looked up."""
        if not screen or not screen.elements or (self._trees and self._trees[0] is screen.elements):
            return
        self._trees.appendleft(screen.elements)
        self._element_count += len(screen.elements)
        while self._element_count > MAX_CACHED_ELEMENT_COUNT and len(self._trees) > MIN_CACHED_SCREEN_COUNT:
            self._element_count -= len(self._trees.pop())

    def build_call(self, step: Step, current_screen: ScreenSnapshot | None) -> Call:
        """Return the call for `step`. Raise `NoStableLocatorError` if it needs a ref."""
        definition, subject, element, arguments = step.definition, step.subject, step.element, dict(step.arguments)
        # A timeout below the default would make the test flaky.
        if isinstance(timeout := arguments.get("timeout"), int | float) and timeout <= DEFAULT_TIMEOUT_MS:
            del arguments["timeout"]
        element_argument_names = [name for name in definition.element_arguments if arguments.get(name)]
        for name in element_argument_names:
            value = arguments[name]
            arguments[name] = self._remove_refs(value if isinstance(value, Selector) else Selector(target=str(value)))

        if definition is TAP_AT and element and _is_equivalent_to_locator_tap(step, element):
            with suppress(NoStableLocatorError):
                options = {name: value for name, value in arguments.items() if name not in ("x", "y")}
                return Call(TAP, self.generate_selector(element.ref, "tap"), options)
        if subject is None or (subject.is_empty and definition.is_also_on_app):
            return Call(definition, subject, arguments)
        if step.is_assertion:
            return Call(definition, self._build_assertion_subject(step, subject, current_screen), arguments)
        if element and not element_argument_names:  # Otherwise `element` may belong to an argument.
            with suppress(NoStableLocatorError):
                return Call(definition, self.generate_selector(element.ref, definition.required_action), arguments)
        return Call(definition, self._remove_refs(subject), arguments)

    def generate_selector(
        self, ref: str, action: Action | None = None, absent_from: Sequence[Element] = ()
    ) -> Selector:
        """Return the most stable selector for `ref` that matches nothing in `absent_from`.

        A ref becomes stale when its text changes while its key still matches, so an absence needs a selector that is
        absent too.
        """
        element, tree = self._find_element(ref)
        for selector in generate_selectors(element, tree, action):
            if not locate_element(absent_from, selector).count:
                return selector
        raise NoStableLocatorError

    def _build_assertion_subject(self, step: Step, subject: Selector, screen: ScreenSnapshot | None) -> Selector:
        """Keep every name in `subject`, because the names are part of what the assertion checks."""
        if not (ref := subject.named_ref):
            return self._remove_refs(subject)
        if step.element and not any(element.ref == ref for tree in self._trees for element in tree):
            self.add_screen(ScreenSnapshot(success=True, elements=(step.element,)))
        if step.definition.expects_absence or step.arguments.get("count") == 0:
            return self.generate_selector(ref, absent_from=screen.elements if screen and not step.error else ())
        selector = self.generate_selector(ref)
        # A ref lasts only as long as its element's text, so it checks that text, unless the step has its own.
        name = self._find_element(ref)[0].name
        is_named = selector.target or selector.text or selector.label or selector.index is not None
        if name and REDACTION_MARK not in name and not is_named and not _has_expected_value(step):
            selector = selector.model_copy(update={"text": name})
        if subject.scope and not selector.scope and selector.index is None:
            selector = selector.model_copy(update={"within": self._remove_refs(subject.scope)})
        return replace_ref(subject, selector)

    def _remove_refs(self, selector: Selector) -> Selector:
        if ref := selector.named_ref:
            return self.generate_selector(ref)
        if selector.scope and has_ref(selector.scope):
            return selector.model_copy(update={"within": self._remove_refs(selector.scope)})
        return selector

    def _find_element(self, ref: str) -> tuple[Element, Sequence[Element]]:
        for tree in self._trees:
            for element in tree:
                if element.ref == ref:
                    return element, tree
        raise NoStableLocatorError


def _has_expected_value(step: Step) -> bool:
    parameters = step.definition.signature.parameters
    return any(parameters[name].kind is not Parameter.KEYWORD_ONLY for name in step.arguments)


def _is_equivalent_to_locator_tap(step: Step, element: Element) -> bool:
    """Whether `Locator.tap` on `element` would be accepted, and would touch the same point as the `tap_at` step.

    Any other point may lie on a control that the tree does not list, such as a bookmark that is merged into its row.
    """
    screen = step.before
    if not screen or not (element.name or element.key) or "tap" not in element.actions:
        return False
    snapshot_element = next((candidate for candidate in screen.elements if candidate.ref == element.ref), None)
    if not snapshot_element or snapshot_element.bounds != element.bounds:
        return False
    if not snapshot_element.enabled or snapshot_element.covered:
        return False
    point = (float(str(step.arguments[name])) for name in ("x", "y"))
    if any(abs(actual - center) > 1 for actual, center in zip(point, element.bounds.center, strict=True)):
        return False
    # A bridge touches the center of the visible part, which is another point if the element is clipped.
    clipping_bounds = [Bounds(x=0, y=0, width=screen.width, height=screen.height)] + [
        scroller.bounds
        for scroller in screen.elements
        if "scroll" in scroller.actions and snapshot_element in find_descendants(screen.elements, [scroller])
    ]
    return all(_is_inside(element.bounds, bounds) for bounds in clipping_bounds)


def _is_inside(inner: Bounds, outer: Bounds) -> bool:
    return 0 <= inner.x - outer.x <= outer.width - inner.width and 0 <= inner.y - outer.y <= outer.height - inner.height
