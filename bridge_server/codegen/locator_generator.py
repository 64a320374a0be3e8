"""Generates the selectors that are most likely to match an element in another run or on another toolkit."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from ..protocol.elements import Action, Element
from ..protocol.locator import locate_element
from ..protocol.selector import REF_PATTERN, Selector

_MAX_CONTAINER_COUNT = 4
_MAX_INDEX_COUNT = 200


def generate_best_selector(element: Element, tree: Sequence[Element], action: Action | None = None) -> Selector | None:
    """Return the first result of `generate_selectors`, or None if only its ref matches `element`."""
    return next(generate_selectors(element, tree, action), None)


def generate_selectors(element: Element, tree: Sequence[Element], action: Action | None = None) -> Iterator[Selector]:
    """Yield selectors that resolve to `element` in `tree` for `action`, the most stable first.

    The order is: a key, a name, either of them within a container, and an index. A selector that resolves to `element`
    only because its other matches are covered or disabled follows all selectors that have a single match.
    """
    names, role = _build_name_selectors(element), Selector(role=element.role)
    containers = islice(_generate_container_selectors(element, tree), _MAX_CONTAINER_COUNT)
    scopes = [None, *(container.target or container for container in containers)]
    names_with_role = [name.model_copy(update={"role": element.role}) for name in names[:2]]
    candidates = [
        selector.model_copy(update={"within": scope})
        for selectors in (names, names_with_role or [role])
        for scope in scopes
        for selector in selectors
    ]

    non_unique_selectors = []
    for selector in candidates:
        result = locate_element(tree, selector, action)
        if _is_same_element(result.outcome, element):
            if result.count <= 1:
                yield selector
            else:
                non_unique_selectors.append(selector)
    yield from non_unique_selectors

    # An index within the nearest container comes first, because fewer elements there can shift it.
    for scope in chain(scopes[1:2], [None]):
        for index in range(_MAX_INDEX_COUNT):
            selector = (names or [role])[0].model_copy(update={"within": scope, "index": index})
            if not isinstance(outcome := locate_element(tree, selector, action).outcome, Element):
                break
            if _is_same_element(outcome, element):
                yield selector
                break


def has_ref(selector: Selector | None) -> bool:
    """Whether `selector`, or any of its `within` selectors, contains a ref."""
    return selector is not None and bool(selector.named_ref or has_ref(selector.scope))


def _build_name_selectors(element: Element) -> list[Selector]:
    """A `target` comes before `text` and `label`, because one toolkit reports as text what another reports as label."""
    names = [Selector(key=element.key)] if element.key else []
    names += [
        Selector(target=name) for name in (element.text, element.label) if name and not REF_PATTERN.fullmatch(name)
    ]
    names += [Selector(text=element.text)] if element.text else []
    return names + ([Selector(label=element.label)] if element.label else [])


def _generate_container_selectors(element: Element, tree: Sequence[Element]) -> Iterator[Selector]:
    """Yield a selector for each ancestor that has a unique key or name, the nearest first."""
    elements_by_ref = {candidate.ref: candidate for candidate in tree}
    # Removing each ancestor ends the loop if a faulty bridge reports a cycle.
    while ancestor := elements_by_ref.pop(element.parent or "", None):
        for selector in _build_name_selectors(ancestor):
            result = locate_element(tree, selector)
            if _is_same_element(result.outcome, ancestor) and result.count <= 1:
                yield selector
                break
        element = ancestor


def _is_same_element(outcome: object, element: Element) -> bool:
    return isinstance(outcome, Element) and outcome.ref == element.ref
