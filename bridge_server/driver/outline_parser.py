"""Parses a line of an outline, or a part of one, that was pasted as an element's name."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from ..protocol.elements import ROLES, Element
from ..protocol.locator import normalize_text
from ..protocol.selector import REF_PATTERN, Selector

#: The `Element` field and value that each state word of an outline stands for.
_STATE_PROPERTIES: dict[str, tuple[str, bool]] = {
    **{state: (state, True) for state in ("secure", "filled", "selected", "focused", "busy", "covered")},
    "on": ("checked", True),
    "off": ("checked", False),
    "disabled": ("enabled", False),
    "off-screen": ("visible", False),
}
_JSON_STRING = r'"(?:[^"\\]|\\.)*"(?:…\+[0-9]+)?'
_LINE_PATTERN = rf"""(?x)
    (?:(?P<ref>{REF_PATTERN.pattern})\ )?
    (?:(?P<role>{"|".join(ROLES)})\ )?
    (?:(?P<name>{_JSON_STRING}|'[^']+')\ )?
    (?:label=(?P<label>{_JSON_STRING})\ )?
    (?:\#(?P<key>{_JSON_STRING}|\S+)\ )?
    (?:=\ (?P<value>{_JSON_STRING})\ )?
    (?:[-+.0-9e]+\.\.[-+.0-9e]+\ )?
    (?P<states>(?:(?:{"|".join(_STATE_PROPERTIES)})\ )*)
    (?:more:[a-z,]+\ )?
    (?:error=(?P<error>{_JSON_STRING})\ )?
    (?:(?:in\ (?:{REF_PATTERN.pattern}|\S+:)|x=-?[0-9]+\ y=).*)?  # An opaque region's remedy, a parent, or the bounds.
"""
_DIFF_MARKERS = "-+~"
_DELIMITERS = " \t\r\n`[]"


@dataclass(frozen=True)
class QuotedText:
    """A quoted string of an outline. A long one is truncated, and is then a prefix of the element's text."""

    text: str
    is_truncated: bool = False

    def matches_text(self, actual: str | None) -> bool:
        actual = actual or ""
        return actual.startswith(self.text) if self.is_truncated else actual == self.text

    def matches_name(self, actual: str | None) -> bool:
        """Compare as the locator compares names, after `normalize_text`."""
        return QuotedText(normalize_text(self.text), self.is_truncated).matches_text(normalize_text(actual or ""))


@dataclass(frozen=True)
class OutlineLine:
    """The parts of `@kq3 switch "Remember me" #remember_switch on`. Each is optional."""

    ref: str | None
    role: str | None
    key: str | None
    name: QuotedText | None
    label: QuotedText | None
    value: QuotedText | None
    error: QuotedText | None
    states: Mapping[str, bool]

    @property
    def has_properties(self) -> bool:
        """Whether the line has a value, an error or a state, which can change while the element stays."""
        return bool(self.value or self.error or self.states)

    def matches_names(self, element: Element) -> bool:
        return (
            self.role in (None, element.role)
            and self.key in (None, element.key)
            and (not self.name or self.name.matches_name(element.text) or self.name.matches_name(element.label))
            and (not self.label or self.label.matches_name(element.label))
        )

    def matches_properties(self, element: Element) -> bool:
        return (
            (not self.value or self.value.matches_text(element.value))
            and (not self.error or self.error.matches_text(element.error))
            and all(getattr(element, field) is expected for field, expected in self.states.items())
        )


def parse_outline_line(text: str | None) -> OutlineLine | None:
    """Return the parts of `text`, or None if it is not in the syntax of an outline."""
    if not text:
        return None
    match = re.fullmatch(_LINE_PATTERN, text.strip(_DELIMITERS).lstrip(_DIFF_MARKERS + " ") + " ")
    if not match or not (match["ref"] or match["name"] or match["key"] or (match["role"] and match["states"])):
        return None
    key, name, label, value, error = (_parse_string(match[part]) for part in ("key", "name", "label", "value", "error"))
    states = dict(_STATE_PROPERTIES[state] for state in match["states"].split())
    if name and not name.text:
        return None
    return OutlineLine(match["ref"], match["role"], key.text if key else None, name, label, value, error, states)


def replace_ref(subject: Selector, replacement: Selector) -> Selector:
    """Return the subject of an assertion with `replacement` in place of its ref, and with all of its other checks."""
    line = parse_outline_line(subject.target) if subject.ref else None
    fields = {field: value for field in ("key", "text", "label", "role") if (value := getattr(subject, field))}
    if line and (line.has_properties or line.label or (line.name and line.name.is_truncated)):
        _, _, line_without_ref = (subject.target or "").partition(f"{subject.ref} ")
        fields = {"target": line_without_ref, "key": None if line.key else replacement.key, **fields}
    elif line:
        name = line.name and line.name.text
        line_fields = {"key": line.key, "text": None if name == replacement.target else name}
        fields = {field: value for field, value in line_fields.items() if value} | fields
    return replacement.model_copy(update=fields)


def _parse_string(source: str | None) -> QuotedText | None:
    if source is None:
        return None
    if source[0] not in "\"'":
        return QuotedText(source)
    quoted = source[: source.rindex(source[0]) + 1]
    with suppress(ValueError):
        return QuotedText(json.loads(quoted), quoted != source)
    return QuotedText(quoted[1:-1], quoted != source)
