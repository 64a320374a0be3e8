"""Extends the shared redaction rules to the host's output: elements, formatted replies and reports."""

import json
import re
import weakref
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar, cast

from pydantic import BaseModel

from ..errors import BridgeError
from ..protocol.elements import ROLES, Element
from ..protocol.limits import REDACTION_MARK
from ..protocol.methods.base import R
from ..protocol.methods.tools import CallToolResult
from ..protocol.redaction import Match, Scope, SecretRedactor, is_secret_label, replace_matches, store_entry

T = TypeVar("T")

_MAX_PUBLIC_TEXT_COUNT = 50_000
_ELEMENT_TEXT_FIELDS = ("text", "label", "value", "error")
#: The fields of a result that are not redacted on receipt: the host compares them with what a caller expects, or sends
#: them back. Those that are text are redacted when they are written out.
_VERBATIM_RESULT_FIELDS = {
    *("element", "elements", "moving", "order", "revision"),
    *("text", "value", "route", "stack", "image", "format", "tools"),
}
#: Fields of a reply's data that the host computes, and that can equal a PIN only by coincidence.
_GEOMETRY_KEYS = ("x", "y", "width", "height", "scale")
#: Words that the host writes in replies, and uses as keys of their data.
_HOST_WORDS = frozenset(ROLES) | {
    *("filled", "selected", "focused", "enabled", "disabled", "covered", "checked", "unchecked", "visible", "hidden"),
    *("element", "elements", "errors", "screen", "tapped", "pressed", "scrolled", "expected", "timeout", "locator"),
}
_OUTPUT_TOKEN = re.compile(
    r"""(?<=\s)\#(?P<key>[\w@./:$-]+)
    | (?<=[(\s])key="(?P<quoted_key>(?:[^"\\\n]|\\.)*)"
    | "(?P<string>(?:[^"\\\n]|\\.)*)"
    | (?P<word>\w+)""",
    re.VERBOSE,
)
_TYPED_ARGUMENT = re.compile(r"""(enter_text\((["']))(.*?)(\2)""")


class HostRedactor(SecretRedactor):
    """A `SecretRedactor` that preserves element keys, and text that was on screen before a secret was typed."""

    def __init__(self) -> None:
        super().__init__()
        #: Each public text, and whether it is the app's own text rather than the value of a field.
        self._public_texts: dict[str, bool] = {}
        self._merged_state: object = None
        #: The last sequence of elements that was redacted: the `version` at that time, the input and the result.
        self._element_cache: tuple[int, object, object] = (0, None, None)

    def add_public_elements(self, elements: Iterable[Element]) -> None:
        """Exempt the texts of `elements` from secrets that are registered later: redacting them would reveal those."""
        for element in elements:
            for text in (element.key, element.text, element.label, element.error):
                self.add_public_text(text, is_static=True)
            self.add_public_text(element.value, is_static=False)

    def add_public_text(self, text: str | None, *, is_static: bool) -> None:
        """Exempt exactly `text` from later secrets.

        A strong secret is still redacted, unless it is all of a text that `is_static`, such as a button's title.
        """
        if text and text not in self._public_texts and not super().find_matches(text):
            store_entry(self._public_texts, text, is_static, _MAX_PUBLIC_TEXT_COUNT)

    def merge(self, other: "HostRedactor") -> None:
        """Copy the public texts and the secrets of `other`."""
        state = (weakref.ref(other), other.version, len(other._public_texts))
        if state == self._merged_state:
            return
        self._merged_state = state
        for text, is_static in other._public_texts.items():
            self.add_public_text(text, is_static=is_static)
        self._copy_secrets(other)

    def find_matches(self, text: str, label: str | None = "") -> list[Match]:
        matches = super().find_matches(text, label)
        if not matches or (label and is_secret_label(label)):
            return matches
        return [match for match in matches if not self._is_public(text, match)]

    def redact_output(self, text: str) -> str:
        """Redact formatted text, such as a reply or a report, in which keys and quoted public texts are preserved."""
        if not self.version:
            return text
        if matches := super().find_matches(text):
            tokens = list(_OUTPUT_TOKEN.finditer(text))
            matches = [match for match in matches if not self._is_preserved(match, tokens)]
        return _TYPED_ARGUMENT.sub(self._redact_typed_argument, replace_matches(text, matches))

    def redact_data(self, value: T, key: str = "") -> T:
        """Redact JSON, models and dataclasses, nested in any way. The types, refs, keys and bounds are preserved."""
        return cast(T, self._redact_value(value, key)) if self.version else value

    def redact_result(self, result: R) -> R:
        """Redact the free text in a bridge's result: a refusal's message, logs, errors and a tool's result."""
        if not self.version:
            return result
        changes = {
            name: self.redact_data(field_value)
            for name, field_value in result
            if name not in _VERBATIM_RESULT_FIELDS and name != "error" and not isinstance(field_value, int | float)
        }
        if isinstance(result, CallToolResult):
            changes["result"] = self.redact_json(result.result)
        if refusal := result.error:
            changes["error"] = refusal.model_copy(update={"message": self.redact_text(refusal.message)})
        return result.model_copy(update=changes)

    def redact_error(self, error: BridgeError) -> None:
        """Redact the message and the hint of `error` in place."""
        error.message = self.redact_output(error.message)
        error.hint = error.hint and self.redact_output(error.hint)
        error.args = (error.message,)

    def _redact_value(self, value: Any, key: str) -> Any:
        if isinstance(value, Element):
            texts = {name: text for name in _ELEMENT_TEXT_FIELDS if (text := getattr(value, name))}
            changes = {name: new for name, text in texts.items() if (new := self.redact_text(text)) != text}
            return value.model_copy(update=changes) if changes else value
        if isinstance(value, BaseModel):
            return value.model_copy(update={name: self._redact_value(field_value, name) for name, field_value in value})
        if is_dataclass(value) and not isinstance(value, type):
            names = [field.name for field in fields(value) if field.init]
            return replace(value, **{name: self._redact_value(getattr(value, name), name) for name in names})
        if isinstance(value, Mapping):
            values = (self._redact_value(field_value, str(name)) for name, field_value in value.items())
            return dict(zip(self.redact_keys(value), values, strict=True))
        if isinstance(value, tuple) and value and isinstance(value[0], Element):
            # An unchanged screen has the same tuple, so reading it again makes no pass over its elements.
            if self._element_cache[0] != self.version or self._element_cache[1] is not value:
                self._element_cache = self.version, value, tuple(self._redact_value(item, key) for item in value)
            return self._element_cache[2]
        if isinstance(value, list | tuple | set | frozenset):
            items = [self._redact_value(item, key) for item in value]
            return tuple(items) if isinstance(value, tuple) else items
        return value if key in _GEOMETRY_KEYS and not isinstance(value, str) else self.redact_json(value, key)

    def _is_public(self, text: str, match: Match) -> bool:
        if match.scope is not Scope.ANYWHERE:
            return text in self._public_texts or text in _HOST_WORDS
        return self._public_texts.get(text, False) and match.end - match.start >= len(text)

    def _is_preserved(self, match: Match, tokens: Sequence[re.Match[str]]) -> bool:
        """Return whether `match` is inside one of `tokens` that is a key or a public text."""
        if not (index := bisect_right(tokens, match.start, key=re.Match.start)):
            return False
        token = tokens[index - 1]
        kind = token.lastgroup or ""
        if not token.start(kind) <= match.start < match.end <= token.end(kind):
            return False
        if kind == "word":
            return match.scope is not Scope.VALUE and self._is_public(token[kind], match)
        if kind == "string":
            with suppress(ValueError):
                return self._is_public(json.loads(token[0]), match)
        return kind in ("key", "quoted_key")

    def _redact_typed_argument(self, call: re.Match[str]) -> str:
        """A traceback quotes the source line that typed the secret, where even a weak one is recognisable."""
        return f"{call[1]}{REDACTION_MARK}{call[4]}" if self.has_secret(call[3]) else call[0]
