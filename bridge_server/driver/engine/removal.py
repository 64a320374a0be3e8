"""Decides whether a selector that matches nothing shows that its element was removed."""

import re
from collections.abc import Iterator, Sequence

from ...formatting.assertion import RemovalFailure, RemovalFailureKind
from ...protocol.elements import Element
from ...protocol.limits import REDACTION_MARK
from ...protocol.locator import normalize_text
from ...protocol.methods.queries import FindElementResult, ScreenSnapshot
from ...protocol.refusals import RefusalCode
from ...protocol.selector import Selector
from .element_query import ElementQuery, build_queries, get_names, has_name
from .element_tracking import find_successor, is_scrolled_out
from .screen_history import HistoryEntry, ScreenHistory

_NUMBER = re.compile(r"\d+(?:[.,:]\d+)*")


def find_removal_failure(
    selector: Selector, result: FindElementResult, screen: ScreenSnapshot, history: ScreenHistory
) -> RemovalFailure | None:
    """Return None if `selector` names a removed element. `result` is its lookup, which has no visible match."""
    if result.element:
        return RemovalFailure(RemovalFailureKind.CLIPPED, selector, result.element)
    if result.error and result.error.code == RefusalCode.AMBIGUOUS:
        return RemovalFailure(RemovalFailureKind.CLIPPED, selector, next(iter(result.error.candidates), None))
    return _find_failure_in_history(selector, screen, history)


def _find_failure_in_history(
    selector: Selector, screen: ScreenSnapshot, history: ScreenHistory, *, is_container: bool = False
) -> RemovalFailure | None:
    queries = build_queries(selector, checks_properties=False)
    query = queries[-1]
    if matches := _find_first_query_matches(queries, screen):
        return None if is_container else RemovalFailure(RemovalFailureKind.PRESENT, selector, matches[0])
    entry, matches = _find_last_matches(queries, history)
    identifies_element = selector.named_ref or any(line.key for line in query.lines)
    if entry:
        for element in matches:
            if identifies_element and (successor := find_successor(element, entry.screen, screen)):
                return RemovalFailure(RemovalFailureKind.PRESENT, selector, successor)
            if is_scrolled_out(element, entry, screen):
                return RemovalFailure(RemovalFailureKind.SCROLLED_OUT, selector, element)
        return None
    if is_container:
        return RemovalFailure(RemovalFailureKind.UNKNOWN_CONTAINER, selector)
    if selector.named_ref:
        return RemovalFailure(RemovalFailureKind.UNKNOWN_REF, selector)
    if selector.scope and (failure := _find_failure_in_history(selector.scope, screen, history, is_container=True)):
        return failure
    if identifies_element:
        key_matches = _find_first_query_matches([ElementQuery(query.selector)], screen)
        if len(key_matches) == 1 and key_matches[0].role != "item":
            return RemovalFailure(RemovalFailureKind.PRESENT, selector, key_matches[0])
    for field, name in get_names(query.selector):
        similar = _find_misspelling_candidate(query.selector, field, name, screen.elements)
        if similar and not any(has_name(element, field, name) for element in _iterate_elements(history)):
            return RemovalFailure(RemovalFailureKind.MISSPELLED_NAME, selector, similar)
    return None


def has_redacted_name(selector: Selector, history: ScreenHistory) -> bool:
    """Whether a name has the redaction mark, and no element in the history has that name literally."""
    query = build_queries(selector, checks_properties=False)[-1]
    names = [*query.names, *(("text", line.name.text) for line in query.lines if line.name)]
    return any(
        REDACTION_MARK in name and not any(has_name(element, field, name) for element in _iterate_elements(history))
        for field, name in names
    ) or bool(selector.scope and has_redacted_name(selector.scope, history))


def _iterate_elements(history: ScreenHistory) -> Iterator[Element]:
    return (element for entry in history for element in entry.screen.elements)


def _find_first_query_matches(queries: Sequence[ElementQuery], screen: ScreenSnapshot) -> Sequence[Element]:
    for query in queries:
        outcome = query.locate_element(screen.elements).outcome
        if matches := (outcome,) if isinstance(outcome, Element) else outcome.candidates:
            return matches
    return ()


def _find_last_matches(
    queries: Sequence[ElementQuery], history: ScreenHistory
) -> tuple[HistoryEntry | None, Sequence[Element]]:
    for entry in history:
        if matches := _find_first_query_matches(queries, entry.screen):
            return entry, matches
    return None, ()


def _find_misspelling_candidate(
    selector: Selector, field: str, name: str, elements: Sequence[Element]
) -> Element | None:
    """Return an element in the scope of `selector` with a name that is one edit away from `name`, numbers aside."""
    attributes = {"key": ("key",), "target": ("key", "text", "label")}.get(field, ("text", "label"))
    expected, similar = _normalize_numbers(name), []
    for element in elements:
        for attribute in attributes:
            if not (actual_name := getattr(element, attribute)):
                continue
            actual = _normalize_numbers(actual_name)
            if attribute == "key" and actual_name != name and normalize_text(actual_name) == normalize_text(name):
                similar.append(element)  # Keys are case-sensitive.
            elif actual == expected:
                return None  # "A1" beside "A2" is not a misspelling of "B1".
            elif actual.count("0") == expected.count("0") and _is_one_edit_apart(actual, expected):
                similar.append(element)
    for element in similar:
        scoped_ref = Selector(target=element.ref, role=selector.role, within=selector.scope)
        if isinstance(build_queries(scoped_ref)[0].locate_element(elements).outcome, Element):
            return element
    return None


def _normalize_numbers(name: str) -> str:
    return _NUMBER.sub("0", normalize_text(name))


def _is_one_edit_apart(first: str, second: str) -> bool:
    """Whether one insertion, deletion, substitution or transposition turns `first` into the different `second`."""
    index = next((index for index, pair in enumerate(zip(first, second, strict=False)) if pair[0] != pair[1]), None)
    if index is None:
        return abs(len(first) - len(second)) == 1
    first, second = first[index:], second[index:]
    return second in (first[1:], first[1:2] + first[0] + first[2:]) or second[1:] in (first, first[1:])
