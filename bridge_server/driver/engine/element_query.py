"""Finds the elements for which every name of a selector holds. A bridge only tries the names in priority order."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...errors import BadRequest
from ...protocol.elements import Element
from ...protocol.locator import MatchResult, locate_element, normalize_text
from ...protocol.methods.queries import FIND_ELEMENT, INSPECT, FindElementParams, FindElementResult, InspectParams
from ...protocol.refusals import Refusal, RefusalCode
from ...protocol.selector import Selector
from ..deadline import Deadline
from ..outline_parser import OutlineLine, parse_outline_line
from ..params_builder import build_params
from .app_connection import AppConnection
from .selector_parser import NAME_FIELDS, extract_ref, get_parsed_fields


@dataclass(frozen=True)
class ElementQuery:
    """One interpretation of a selector: its names taken literally, or parsed as outline lines."""

    #: The selector that is sent to the bridge. Its matches include those of the query.
    selector: Selector
    #: The names that must hold, by selector field.
    names: tuple[tuple[str, str], ...] = ()
    lines: tuple[OutlineLine, ...] = ()
    #: Whether the values and states of `lines` must hold as well as their names.
    checks_properties: bool = True

    @property
    def needs_filter(self) -> bool:
        """Whether the bridge can match an element that the query does not."""
        has_ignored_fields = self.selector.named_ref and (self.selector.role or self.selector.scope)
        return bool(len(self.names) > 1 or self.lines or has_ignored_fields)

    def matches_element(self, element: Element) -> bool:
        return (
            self.selector.role in (None, element.role)
            and all(has_name(element, field, name) for field, name in self.names)
            and all(line.matches_names(element) for line in self.lines)
            and (not self.checks_properties or all(line.matches_properties(element) for line in self.lines))
        )

    def locate_element(self, elements: Sequence[Element]) -> MatchResult:
        selector = self.selector
        if selector.named_ref and selector.scope:  # The locator ignores the scope of a ref.
            role = next((element.role for element in elements if element.ref == selector.named_ref), None)
            selector = Selector(role=role, within=selector.scope)
        return locate_element(elements, selector, is_match=self.matches_element if self.needs_filter else None)


def has_name(element: Element, field: str, name: str) -> bool:
    """Whether the selector field `field`, with the value `name`, describes `element`.

    `text` also accepts the label and the value, because the text of one toolkit is the label of another.
    """
    if field in ("target", "key") and name == element.key:
        return True
    if field == "key":
        return False
    if (field in ("ref", "target") and name == element.ref) or (field == "text" and name == element.value):
        return True
    actual_names = (element.label,) if field == "label" else (element.text, element.label)
    return normalize_text(name) in (normalize_text(actual) for actual in actual_names if actual)


def get_names(selector: Selector) -> tuple[tuple[str, str], ...]:
    return tuple((field, name) for field in ("ref", *NAME_FIELDS) if (name := getattr(selector, field)))


def build_queries(selector: Selector, *, checks_properties: bool = True) -> list[ElementQuery]:
    """Return the interpretations of `selector` in the order in which they are tried: literal first, then parsed.

    A pasted line that starts with a ref is `Selector(ref=..., target=line)`, and has no literal interpretation.
    """
    names = get_names(selector)
    lines = {field: line for field, name in names if extract_ref(name) != name and (line := parse_outline_line(name))}
    literal_names = tuple((field, name) for field, name in names if field not in lines)
    if (line := lines.get("key")) and line.name and not line.key:  # A key in quotes, and not the element's text.
        literal_names += (("key", line.name.text),)
        del lines["key"]
    if selector.ref and selector.target and "target" not in lines:
        raise BadRequest(f"the text after {selector.ref} in target is not a line of an outline")
    parsed_fields = get_parsed_fields(selector)
    if ref := selector.named_ref:
        parsed_fields |= {"ref": None, "target": ref, "role": selector.role}
    elif (line := lines.get("target")) and not line.key:
        # A line with no name, such as `switch off`, may be a missing text, so it can only disprove an absence.
        is_found_by_role = line.name.is_truncated if line.name else not checks_properties
        if is_found_by_role:
            parsed_fields |= {"target": None, "role": line.role}
    parsed_selector = selector.model_copy(update=parsed_fields)
    parsed_query = ElementQuery(parsed_selector, literal_names, tuple(lines.values()), checks_properties)
    if ref:
        return [parsed_query]
    literal_query = ElementQuery(selector, names)
    return [literal_query, parsed_query] if parsed_fields and not parsed_selector.is_empty else [literal_query]


async def find_matches(
    connection: AppConnection, queries: Sequence[ElementQuery], deadline: Deadline
) -> FindElementResult:
    """Return the result of the first query that matches, or else of the last. It makes one attempt.

    When the bridge's matches fail the other checks, the refusal is `not_found` with those matches as `candidates`.
    """
    for query in queries:
        result = await connection.call_method(FIND_ELEMENT, build_params(FindElementParams, query.selector), deadline)
        if query.needs_filter:
            result = await _filter_result(connection, query, result, deadline)
        if not result.error or result.error.code != RefusalCode.NOT_FOUND:
            break
    return result


async def _filter_result(
    connection: AppConnection, query: ElementQuery, result: FindElementResult, deadline: Deadline
) -> FindElementResult:
    if result.error and result.error.code != RefusalCode.AMBIGUOUS:
        return result
    selector = query.selector
    is_only_match = result.count <= 1 and selector.index is None and not (selector.named_ref and selector.scope)
    if result.element and is_only_match and query.matches_element(result.element):
        return result
    tree = await connection.call_method(INSPECT, InspectParams(off_screen=True), deadline)
    if tree.error:
        return FindElementResult(success=False, error=tree.error)
    match = query.locate_element(tree.elements)
    if isinstance(match.outcome, Element):
        return FindElementResult(success=True, element=match.outcome, found=match.count > 0, count=match.count)
    refusal = match.outcome
    if refusal.code != RefusalCode.AMBIGUOUS:
        candidates = result.error.candidates if result.error else (result.element,) if result.element else ()
        refusal = Refusal(code=RefusalCode.NOT_FOUND, message="no match has every name", candidates=candidates)
    return FindElementResult(success=False, error=refusal, found=match.count > 0, count=match.count)
