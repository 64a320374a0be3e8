"""Builds the error for a refused request. Its message has the cause and the evidence, and its hint the next step."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice

from ..errors import Refused
from ..protocol.elements import Element
from ..protocol.locator import normalize_text
from ..protocol.methods.queries import ScreenSnapshot
from ..protocol.refusals import Refusal, RefusalCode, get_refusal_hint
from ..protocol.selector import Selector
from ..quoting import escape_line, format_identifier
from .outline import OutlineFormatter, filter_uncovered_elements

#: The host's refusal code for a selector whose parts name different elements.
CONFLICTING_NAMES = "conflicting_names"
#: The host's refusal code for a scroll search that reached neither its element nor the end of the list.
TIMED_OUT = "timed_out"
INACTIVE_MESSAGE = "the app has lost the focus: it is in the background, or under a system dialog"

_MAX_SUGGESTION_COUNT = 3
_MAX_COMPARED_NAME_LENGTH = 100
_MAX_MESSAGE_LENGTH = 1000


@dataclass(frozen=True)
class IgnoredName:
    """A name in a selector that the selected element does not have."""

    field: str
    name: str
    #: Another element that has the name, if there is one.
    match: Element | None


def build_refusal_error(
    refusal: Refusal,
    selector: Selector,
    screen: ScreenSnapshot,
    formatter: OutlineFormatter,
    *,
    has_scrolled: bool = False,
) -> Refused:
    """Return the error for the `refusal` of a request for `selector`, with the evidence on the current `screen`.

    `has_scrolled` is true when a scroll search has already reached the end of the list.
    """
    query = formatter.format_selector(selector)
    subject = formatter.format_name(refusal.element) if refusal.element else query
    lines, hint = [escape_line(refusal.message[:_MAX_MESSAGE_LENGTH])], get_refusal_hint(refusal)
    if refusal.code == CONFLICTING_NAMES:
        lines = [f"{query} names different elements:", *_format_candidates(refusal, screen, formatter)]
        hint = "Pass only one name."
    elif refusal.code == TIMED_OUT:
        hint = "Repeat the call to continue from this position."
    elif refusal.code in (RefusalCode.NOT_FOUND, RefusalCode.OPAQUE) and not selector.is_empty:
        headline = f"nothing matches {query}{', scrolled to the end' if has_scrolled else ''}"
        lines = [headline, *_format_miss_evidence(refusal, selector, screen, formatter)]
        hint = None if has_scrolled else _get_scroll_hint(screen, formatter)
    elif refusal.code == RefusalCode.STALE_REF:
        lines = [f"{query} was removed or has changed. The current screen:", formatter.format_preview(screen)]
    elif refusal.code == RefusalCode.AMBIGUOUS:
        lines = [f"{query} matches several elements:", *_format_candidates(refusal, screen, formatter)]
        hint = "Select one with a ref, within or index."
    elif refusal.code == RefusalCode.COVERED and refusal.cover:
        lines = [f"{subject} is covered by {formatter.format_name(refusal.cover)}"]
        if refusal.cover.role == "keyboard":
            hint = f"To dismiss the keyboard, use {formatter.call_names.press_escape}."
    elif refusal.code == RefusalCode.DISABLED:
        lines = [f"{subject} is disabled"]
    elif refusal.code == RefusalCode.INACTIVE:
        lines = [INACTIVE_MESSAGE]
    return Refused("\n".join(lines), format_identifier(refusal.code), hint=hint)


def build_plain_refusal_error(refusal: Refusal) -> Refused:
    """Return the error for the refusal of a request that names no element."""
    return Refused(escape_line(refusal.message), format_identifier(refusal.code), hint=get_refusal_hint(refusal))


def build_secure_field_error(field: Element, formatter: OutlineFormatter) -> Refused:
    return Refused(f"cannot read the content of {formatter.format_line(field)}", "secure")


def build_field_value_error(field: Element, formatter: OutlineFormatter) -> Refused:
    """Return the error for `set_value` on a text field."""
    return Refused(
        f"set_value does not apply to {formatter.format_name(field)}",
        "secure" if field.secure else "unsupported",
        hint=f"Use {formatter.call_names.enter_text}.",
    )


def build_dropped_input_error(field: Element, effect_lines: Sequence[str], formatter: OutlineFormatter) -> Refused:
    headline = f"{formatter.format_line(field)} kept none of the text that was typed"
    return Refused("\n".join([headline, *effect_lines]), "input_dropped")


def build_rejected_value_error(control: Element, effect_lines: Sequence[str], formatter: OutlineFormatter) -> Refused:
    headline = f"{formatter.format_line(control)} received the input, and does not have the requested value"
    return Refused("\n".join([headline, *effect_lines]), "input_dropped")


def format_ignored_names(ignored_names: Sequence[IgnoredName], formatter: OutlineFormatter) -> list[str]:
    return [
        f"ignored {ignored.field}={formatter.quote_text(ignored.name)}: it matches "
        + (formatter.format_name(ignored.match) if ignored.match else "nothing")
        for ignored in ignored_names
    ]


def find_similar_elements(selector: Selector, elements: Sequence[Element]) -> list[Element]:
    """Return elements that have the selector's name as whole words: "Loading…" for "Loading", `@kq4` for "kq4"."""
    if selector.scope or selector.index is not None or not (name := _get_normalized_name(selector)):
        return []
    pattern = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
    matches = (
        element
        for element in elements
        if pattern.search(
            normalize_text(f"{element.ref} {element.key or ''} {element.text or ''} {element.label or ''}")
        )
    )
    return list(islice(matches, _MAX_SUGGESTION_COUNT))


def _get_normalized_name(selector: Selector) -> str:
    name = selector.target or selector.key or selector.text or selector.label or ""
    return normalize_text(name)[:_MAX_COMPARED_NAME_LENGTH]


def _format_miss_evidence(
    refusal: Refusal, selector: Selector, screen: ScreenSnapshot, formatter: OutlineFormatter
) -> list[str]:
    nearest = _find_nearest_elements(selector, screen.elements) or find_similar_elements(selector, screen.elements)
    return [
        *([] if selector.index is None else [escape_line(refusal.message)]),
        *(f"nearest: {formatter.format_line(element)}" for element in nearest),
        *(f"it may be inside {formatter.format_line(region)}" for region in refusal.opaque),
        f"on {formatter.format_route(screen.route or 'this screen')}" if nearest else formatter.format_preview(screen),
    ]


def _get_scroll_hint(screen: ScreenSnapshot, formatter: OutlineFormatter) -> str | None:
    scroller = next((element for element in filter_uncovered_elements(screen.elements) if element.can_scroll), None)
    if not scroller:
        return None
    return f"{formatter.format_name(scroller)} has more content. Use {formatter.call_names.scroll_until}."


def _find_nearest_elements(selector: Selector, elements: Sequence[Element]) -> list[Element]:
    """Return the elements whose names are most similar to the selector's name, or contain it."""
    if not (expected_name := _get_normalized_name(selector)):
        return []
    elements_by_name = {
        normalize_text(name[:_MAX_COMPARED_NAME_LENGTH]): element
        for element in reversed(elements)
        for name in (element.key, element.text, element.label)
        if name
    }
    names = get_close_matches(expected_name, elements_by_name, _MAX_SUGGESTION_COUNT)
    names += (name for name in elements_by_name if expected_name in name)
    return list({elements_by_name[name].ref: elements_by_name[name] for name in names}.values())[:_MAX_SUGGESTION_COUNT]


def _format_candidates(refusal: Refusal, screen: ScreenSnapshot, formatter: OutlineFormatter) -> list[str]:
    elements_by_ref = {element.ref: element for element in screen.elements}
    return [
        formatter.format_line(candidate)
        + (f" in {formatter.format_name(parent)}" if (parent := elements_by_ref.get(candidate.parent or "")) else "")
        for candidate in refusal.candidates
    ]
