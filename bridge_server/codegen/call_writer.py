"""Formats steps as Python source. Any text becomes one string literal, so it cannot inject code."""

import keyword
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from inspect import Parameter

from ..driver.steps import StepDefinition
from ..protocol.selector import Selector
from ..quoting import format_python_literal


@dataclass(frozen=True)
class Call:
    """The parts of a step that are needed to repeat it."""

    definition: StepDefinition
    subject: Selector | None = None
    arguments: Mapping[str, object] = field(default_factory=dict, repr=False)
    #: How many times in a row an exported test makes the call.
    repeat_count: int = 1
    #: The recorder added the call to make the next one reliable. The session did not make it.
    is_implicit: bool = False

    @property
    def is_assertion(self) -> bool:
        return self.definition.kind == "assertion"


@dataclass(frozen=True)
class CallWriter:
    """Formats calls and locators of the public API."""

    app_variable: str = "app"
    #: Returns the source for a string that may contain a secret.
    format_string: Callable[[str], str] = format_python_literal

    def format_call(self, call: Call) -> str:
        """Return source such as `app.locator(key="login_button").tap()`."""
        owner = self._format_owner(call)
        if call.is_assertion:
            owner = f"expect({owner})"
        return f"{owner}.{call.definition.name}({', '.join(self._format_arguments(call))})"

    def format_locator(self, selector: Selector) -> str:
        """Return source such as `app.locator("Delete", within="Item 3")`."""
        parts = [self.format_string(target)] if (target := selector.named_ref or selector.target) else []
        if selector.key:  # A key comes from the app's source code, so it is no secret even if it equals a password.
            parts.append(f"key={format_python_literal(selector.key)}")
        texts = {"text": selector.text, "label": selector.label}
        parts += [f"{name}={self.format_string(text)}" for name, text in texts.items() if text]
        if selector.role:
            parts.append(f"role={format_python_literal(selector.role)}")
        if scope := selector.scope:
            parts.append(f"within={self._format_argument(scope)}")
        if selector.index is not None:
            parts.append(f"index={selector.index}")
        return f"{self.app_variable}.locator({', '.join(parts)})"

    def _format_owner(self, call: Call) -> str:
        if call.subject is None:
            return self.app_variable + call.definition.owner.removeprefix("app")
        if call.subject.is_empty and call.definition.is_also_on_app:
            return self.app_variable
        return self.format_locator(call.subject)

    def _format_arguments(self, call: Call) -> list[str]:
        """Format arguments by position as far as the signature allows, and the rest by name."""
        parts: list[str] = []
        is_positional = True
        for name, parameter in call.definition.signature.parameters.items():
            value = call.arguments.get(name)
            if name not in call.arguments:
                is_positional = False
            elif parameter.kind is Parameter.VAR_KEYWORD and isinstance(value, dict):
                parts += self._format_keyword_arguments(value)
            elif parameter.kind is Parameter.VAR_POSITIONAL and isinstance(value, tuple):
                parts += map(self._format_argument, value)
            elif is_positional and parameter.kind is not Parameter.KEYWORD_ONLY:
                parts.append(self._format_argument(value))
            else:
                parts.append(f"{name}={self._format_argument(value)}")
        return parts

    def _format_keyword_arguments(self, arguments: dict[str, object]) -> list[str]:
        """The parameters of an app tool may have names that are not Python identifiers."""
        if all(name.isascii() and name.isidentifier() and not keyword.iskeyword(name) for name in arguments):
            return [f"{name}={self._format_value(value)}" for name, value in arguments.items()]
        return [f"**{self._format_value(arguments)}"]

    def _format_argument(self, value: object) -> str:
        """A selector that has only a `target` is formatted as a string."""
        if isinstance(value, Selector) and value.target and value == Selector(target=value.target):
            value = value.target
        return self._format_value(value)

    def _format_value(self, value: object) -> str:
        match value:
            case str():
                return self.format_string(value)
            case Selector():
                return self.format_locator(value)
            case re.Pattern():
                flags_argument = f", {re.RegexFlag(flags)!r}" if (flags := value.flags & ~re.UNICODE) else ""
                return f"re.compile({self.format_string(value.pattern)}{flags_argument})"
            case float() if value.is_integer():
                return repr(int(value))
            case list() | tuple():
                return f"[{', '.join(map(self._format_value, value))}]"
            case dict():
                items = (f"{self._format_value(key)}: {self._format_value(item)}" for key, item in value.items())
                return "{" + ", ".join(items) + "}"
            case None | bool() | int() | float():
                return repr(value)
        return self.format_string(str(value))


def create_redacting_writer(redact_text: Callable[[str], str]) -> CallWriter:
    """Return a writer that passes each string to `redact_text` before escaping it."""
    return CallWriter(format_string=lambda text: format_python_literal(redact_text(text)))
