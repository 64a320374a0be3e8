"""Checks that the names of a selector agree. A bridge uses the first that matches, and ignores the others."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...formatting.refusal import CONFLICTING_NAMES, IgnoredName
from ...protocol.elements import Element
from ...protocol.methods.queries import FindElementResult
from ...protocol.refusals import Refusal, RefusalCode
from ...protocol.selector import Selector
from ..deadline import Deadline
from ..params_builder import build_params
from .app_connection import AppConnection
from .element_query import build_queries, find_matches, get_names
from .selector_parser import find_element


@dataclass(frozen=True)
class NameCheck:
    refusal: Refusal | None = None
    ignored_names: Sequence[IgnoredName] = ()


async def check_names(connection: AppConnection, selector: Selector, deadline: Deadline) -> NameCheck:
    """Look up each name of `selector`. A selector with one name sends no request."""
    names = get_names(selector)
    has_qualified_ref = selector.named_ref and (selector.scope or selector.role)
    if len(names) < 2 and not has_qualified_ref:
        return NameCheck()
    result = await find_element(connection, selector, deadline)
    if not (selected := _get_matches(result)):
        return NameCheck(result.error)
    if has_qualified_ref:
        queries = build_queries(Selector(target=selector.named_ref, role=selector.role, within=selector.scope))
        if not _get_matches(await find_matches(connection, queries, deadline)):
            return _build_conflict(selected[0])
    ignored_names = []
    for field, name in names:
        single_name = build_params(Selector, **{field: name, "role": selector.role, "within": selector.scope})
        queries = build_queries(single_name, checks_properties=False)
        if not any(query.matches_element(element) for query in queries for element in selected):
            matches = _get_matches(await find_element(connection, single_name, deadline))
            ignored_names.append(IgnoredName(field, name, matches[0] if matches else None))
    other_matches = [ignored.match for ignored in ignored_names if ignored.match]
    is_target_missing = any(ignored.field == "target" and not ignored.match for ignored in ignored_names)
    if selector.target and other_matches and not is_target_missing:
        return _build_conflict(selected[0], *other_matches)
    return NameCheck(None, ignored_names)


def _get_matches(result: FindElementResult) -> Sequence[Element]:
    if result.error and result.error.code == RefusalCode.AMBIGUOUS:
        return result.error.candidates
    return (result.element,) if result.element else ()


def _build_conflict(*candidates: Element) -> NameCheck:
    return NameCheck(Refusal(code=CONFLICTING_NAMES, message="the names disagree", candidates=candidates))
