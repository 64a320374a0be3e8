"""Formats the first line of each action's reply."""

import json
from dataclasses import dataclass

from ..protocol.elements import Direction, Element
from ..protocol.methods.base import ActionResult
from ..protocol.methods.gestures import TapAtParams
from ..protocol.methods.input import KEY_NAMES, EnterTextResult
from ..protocol.methods.scrolling import ScrollResult
from ..protocol.methods.tools import CallToolResult
from ..protocol.selector import Selector
from ..quoting import escape_line, format_identifier
from .outline import MAX_REPLY_LENGTH, OutlineFormatter


@dataclass(frozen=True)
class ActionSummary:
    """The first line of a reply, and the parts of the bridge's result that the `Outcome` has."""

    text: str
    element: Element | None = None
    value: object = None
    #: Whether `text` has the element's new state, which the diff then omits.
    has_element_state: bool = False


def summarize_tap(formatter: OutlineFormatter, count: int, hold: float | None, result: ActionResult) -> ActionSummary:
    return _summarize_gesture(formatter, _get_tap_verb(count, hold), result)


def summarize_tap_at(formatter: OutlineFormatter, params: TapAtParams, result: ActionResult) -> ActionSummary:
    name = f" {formatter.format_name(result.element)}" if result.element else ""
    verb = _get_tap_verb(params.count, params.duration)
    return ActionSummary(f"{verb}{name} at {params.x:g},{params.y:g}", result.element)


def summarize_swipe(formatter: OutlineFormatter, direction: Direction, result: ActionResult) -> ActionSummary:
    return _summarize_gesture(formatter, f"swiped {direction} on", result)


def summarize_drag(formatter: OutlineFormatter, result: ActionResult) -> ActionSummary:
    return _summarize_gesture(formatter, "dragged", result)


def summarize_scroll(formatter: OutlineFormatter, direction: Direction, result: ScrollResult) -> ActionSummary:
    distance = "" if result.moved is None else f" {result.moved:.0f}"
    end = ", at the end" if result.at_end else ""
    return _summarize_gesture(formatter, "scrolled", result, f" {direction}{distance}{end}")


def summarize_scroll_search(formatter: OutlineFormatter, until: Selector, result: ActionResult) -> ActionSummary:
    name = formatter.format_name(result.element) if result.element else formatter.format_selector(until)
    return ActionSummary(f"scrolled to {name}", result.element)


def summarize_text_entry(formatter: OutlineFormatter, text: str, result: EnterTextResult) -> ActionSummary:
    field = formatter.format_line(result.element) if result.element else "the focused field"
    mismatch = "" if result.value in (None, text) else ", which is not what was typed"
    return ActionSummary(f"typed into {field}{mismatch}", result.element, result.value, has_element_state=True)


def summarize_set_value(formatter: OutlineFormatter, result: ActionResult) -> ActionSummary:
    line = formatter.format_line(result.element) if result.element else "the value"
    return ActionSummary(f"set {line}", result.element, has_element_state=True)


def summarize_key_press(key: str) -> ActionSummary:
    """A character is not quoted, because it may be part of a password."""
    return ActionSummary(f"pressed {key}" if key in KEY_NAMES and key != "space" else "typed a character")


def summarize_go_back() -> ActionSummary:
    return ActionSummary("went back")


def summarize_open_link(formatter: OutlineFormatter, url: str) -> ActionSummary:
    return ActionSummary(f"opened {formatter.quote_text(url)}")


def summarize_tool_call(name: str, result: CallToolResult) -> ActionSummary:
    text = escape_line(json.dumps(result.result, ensure_ascii=False))
    omission = f"… {len(text) - MAX_REPLY_LENGTH} more characters" if len(text) > MAX_REPLY_LENGTH else ""
    return ActionSummary(f"{format_identifier(name)} returned {text[:MAX_REPLY_LENGTH]}{omission}", value=result.result)


def _summarize_gesture(formatter: OutlineFormatter, verb: str, result: ActionResult, suffix: str = "") -> ActionSummary:
    name = formatter.format_name(result.element) if result.element else "the screen"
    return ActionSummary(f"{verb} {name}{suffix}", result.element)


def _get_tap_verb(count: int, hold: float | None) -> str:
    return "long-pressed" if hold else "tapped" if count == 1 else "double-tapped"
