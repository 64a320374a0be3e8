"""The locator, which finds the element that a selector matches.

It implements the steps under "Locating" in `protocol/README.md`. The Swift and Kotlin SDKs have the same
logic, and `protocol/vectors/` tests all three.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter

from .elements import Action, Element
from .limits import MAX_CANDIDATES
from .refusals import Refusal, RefusalCode
from .selector import Selector

ElementPredicate = Callable[[Element], object]

_INVISIBLE_CODE_POINTS = [0xAD, 0x200B, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A), 0xFE0F, 0xFEFF]
_TRANSLATION_TABLE = dict.fromkeys(_INVISIBLE_CODE_POINTS, "") | {0x2018: "'", 0x2019: "'", 0x201C: '"', 0x201D: '"'}
_WHITESPACE_PATTERN = re.compile(r"[^\S\x1c-\x1f]+")  # Python's \s matches four separators that Unicode does not.


def normalize_text(text: str) -> str:
    """Return `text` without differences of case, spacing or Unicode form, for comparison."""
    translated = unicodedata.normalize("NFKC", text).translate(_TRANSLATION_TABLE)
    return _WHITESPACE_PATTERN.sub(" ", translated.upper().lower().replace("ς", "σ")).strip(" ")


@dataclass(frozen=True)
class MatchResult:
    """The matched element or the refusal, and the number of visible matches."""

    outcome: Element | Refusal
    count: int = 0


def locate_element(
    tree: Sequence[Element],
    selector: Selector,
    action: Action | None = None,
    is_covered: ElementPredicate = attrgetter("covered"),
    is_match: ElementPredicate | None = None,
) -> MatchResult:
    """Find the element that `selector` matches.

    Args:
        tree: All elements, in reading order.
        selector: The selector to resolve.
        action: The action that the element is for, or None for a query.
        is_covered: Called only when several elements match, so it may be an expensive hit test.
        is_match: An additional condition on the element itself. It does not apply to the containers of `within`.
    """
    matches = _find_matches(tree, selector, action, is_covered, is_match)
    if isinstance(matches, Refusal):
        return MatchResult(matches)
    matches = _filter_if_any(matches, lambda match: action in match.actions if action else match.actions)
    count = sum(match.visible for match in matches)
    matches = _filter_if_any(_filter_if_any(matches, attrgetter("visible")), lambda match: not is_covered(match))

    if selector.index is not None and not selector.named_ref:
        if selector.index >= len(matches):
            message = f"there is no index {selector.index} among {len(matches)} matching"
            return MatchResult(Refusal(code=RefusalCode.NOT_FOUND, message=message))
        return MatchResult(matches[selector.index], int(matches[selector.index].visible))

    matches = _filter_if_any(matches, attrgetter("enabled"))
    if len(matches) == 1:
        return MatchResult(matches[0], count)
    message = f"{len(matches)} elements match"
    return MatchResult(
        Refusal(code=RefusalCode.AMBIGUOUS, message=message, candidates=tuple(matches[:MAX_CANDIDATES])), count
    )


def _find_matches(
    tree: Sequence[Element],
    selector: Selector,
    action: Action | None,
    is_covered: ElementPredicate,
    is_match: ElementPredicate | None = None,
) -> list[Element] | Refusal:
    if ref := selector.named_ref:
        stale_refusal = Refusal(code=RefusalCode.STALE_REF, message=f"{ref} no longer names an element")
        return [
            element for element in tree if element.ref == ref and (not is_match or is_match(element))
        ] or stale_refusal

    candidates, containers = tree, list[Element]()
    if scope := selector.scope:
        scope_result = _find_containers(tree, scope, is_covered)
        if isinstance(scope_result, Refusal):
            return scope_result
        candidates, containers = find_descendants(tree, scope_result), scope_result
    if selector.role:
        candidates = [element for element in candidates if element.role == selector.role]
    if is_match:
        candidates = list(filter(is_match, candidates))

    actionable = [element for element in candidates if action in element.actions] if action not in (None, "tap") else []
    return (
        _match_by_name(actionable, selector)
        or _match_by_name(candidates, selector)
        or _build_not_found_refusal(tree, containers)
    )


def _find_containers(tree: Sequence[Element], scope: Selector, is_covered: ElementPredicate) -> list[Element] | Refusal:
    if scope.index is None:
        return _find_matches(tree, scope, None, is_covered)
    outcome = locate_element(tree, scope, None, is_covered).outcome
    return outcome if isinstance(outcome, Refusal) else [outcome]


def find_descendants(tree: Sequence[Element], containers: Sequence[Element]) -> list[Element]:
    ancestor_refs = {container.ref for container in containers}
    descendants = []
    for element in tree:  # A parent always precedes its children.
        if element.parent in ancestor_refs:
            ancestor_refs.add(element.ref)
            descendants.append(element)
    return descendants


def _match_by_name(candidates: Sequence[Element], selector: Selector) -> list[Element]:
    key, text, label = (name or selector.target for name in (selector.key, selector.text, selector.label))
    if not (key or text or label):
        return list(candidates) if selector.role else []
    comparisons: list[tuple[str, str | None, Callable[[str], str]]] = [
        ("key", key, str),
        ("text", text, str),
        ("label", label, str),
        ("text", text, normalize_text),
        ("label", label, normalize_text),
    ]
    for field_name, name, transform in comparisons:
        if name and (expected := transform(name)):
            matches = [
                element
                for element in candidates
                if (actual := getattr(element, field_name)) and transform(actual) == expected
            ]
            if matches:
                return matches
    return []


def _build_not_found_refusal(tree: Sequence[Element], containers: Sequence[Element]) -> Refusal:
    opaque_containers = tuple(container for container in containers if container.opaque)
    regions = opaque_containers or tuple(element for element in tree if element.opaque and element.visible)
    hints = "".join(
        f"; cannot see into {region.opaque.toolkit}: {region.opaque.remedy}" for region in regions if region.opaque
    )
    return Refusal(
        code=RefusalCode.OPAQUE if opaque_containers else RefusalCode.NOT_FOUND,
        message=f"nothing matches{hints}",
        opaque=regions,
    )


def _filter_if_any(matches: list[Element], predicate: ElementPredicate) -> list[Element]:
    """Return the `matches` that satisfy `predicate`, or all of them if none does."""
    if len(matches) < 2:
        return matches
    return [match for match in matches if predicate(match)] or matches
