"""Makes an exported test read its secrets from environment variables."""

import re
import unicodedata
import urllib.parse
from collections.abc import Mapping
from dataclasses import replace

from ..driver.handle import AppHandle
from ..driver.host_redactor import HostRedactor
from ..driver.step_secrets import collect_secrets, find_target_field, get_secret_arguments
from ..driver.steps import Step
from ..protocol.elements import Element
from ..protocol.redaction import Match, Scope, is_secret_label, merge_matches
from ..quoting import format_python_literal
from .call_writer import Call, CallWriter

_DEFAULT_NAME = "SECRET"
# A field may be named "Home" or "User", and the test would then type the shell's variable into it.
_SYSTEM_VARIABLES = {"HOME", "USER", "USERNAME", "LOGNAME", "PATH", "PWD", "SHELL", "LANG", "TERM", "MAIL", "CI"}
#: Durations and coordinates, which equal a PIN only by coincidence.
_MEASUREMENT_ARGUMENTS = ("timeout", "hold", "distance", "x", "y")


class _SecretText(str):
    """An argument that was meant for a secure field. Unlike an equal string elsewhere, it is always a secret."""


class _Expression(str):
    """Python source that replaces an argument."""


class SecretVariables:
    """The secrets of a recording, and the name of the variable for each."""

    def __init__(self) -> None:
        self.redactor = HostRedactor()
        self.names: dict[str, str] = {}

    def mark_secret_arguments(self, call: Call, step: Step, handle: AppHandle) -> Call:
        """Register the secrets known after `step`, and return its `call` with any secret argument marked."""
        collect_secrets(self.redactor, step, handle)
        arguments = dict(call.arguments)
        for name, secret in get_secret_arguments(step).items():
            is_declared = name in step.definition.secret_arguments
            description = name if is_declared else _get_field_name(find_target_field(step))
            self.names.setdefault(secret, _suggest_variable_name(secret, description))
            arguments[name] = _SecretText(secret)
        return replace(call, arguments=arguments)


class SecretWriter:
    """Writes the calls of one exported test, and collects the variables and modules that they need."""

    def __init__(
        self, app_variable: str, variables: SecretVariables, typed_secrets: Mapping[str, Element | None]
    ) -> None:
        """`typed_secrets` maps each secret that was typed key by key to its field."""
        self._writer = CallWriter(app_variable, self._format_string)
        self._redactor = variables.redactor
        self._names = {
            secret: _suggest_variable_name(secret, _get_field_name(field)) for secret, field in typed_secrets.items()
        }
        self._names |= variables.names
        #: The variable of each secret that the test reads.
        self.used_variables: dict[str, str] = {}
        self.required_modules: set[str] = set()

    def format_call(self, call: Call) -> str:
        arguments = {name: self._replace_secrets(value, name) for name, value in call.arguments.items()}
        return self._writer.format_call(replace(call, arguments=arguments))

    def format_key_call(self, call: Call, key_variable: str) -> str:
        """Format `call`, which presses a key, with `key_variable` as its key."""
        arguments = {**call.arguments, str(call.definition.key_argument): _Expression(key_variable)}
        return self._writer.format_call(replace(call, arguments=arguments))

    def format_secret(self, secret: str) -> str:
        """Return the expression that reads `secret` from its variable."""
        if secret not in self.used_variables:
            stem, used_names = self._names.get(secret, _DEFAULT_NAME), self.used_variables.values()
            names = (stem if number == 1 else f"{stem}_{number}" for number in range(1, len(used_names) + 2))
            self.used_variables[secret] = next(name for name in names if name not in used_names)
        self.required_modules.add("os")
        return f'os.environ["{self.used_variables[secret]}"]'

    def _replace_secrets(self, value: object, key: str) -> object:
        match value:
            case _SecretText():
                return _Expression(self.format_secret(value))
            case str():
                return _Expression(self._format_matches(value, self._find_matches(value, key)))
            case int() if key not in _MEASUREMENT_ARGUMENTS and self._is_secret_number(value, key):
                return _Expression(f"int({self.format_secret(str(value))})")
            case list() | tuple():
                return [self._replace_secrets(item, key) for item in value]
            case dict():
                return {name: self._replace_secrets(item, str(name)) for name, item in value.items()}
        return value

    def _is_secret_number(self, value: int, key: str) -> bool:
        return not isinstance(value, bool) and bool(self._find_matches(str(value), key))

    def _find_matches(self, text: str, key: str) -> list[Match]:
        """An argument that merely equals a weak password, such as the user name `test`, is not that password."""
        return [
            match
            for match in self._redactor.find_matches(text, key)
            if match.scope is not Scope.VALUE or match.end - match.start < len(text) or is_secret_label(key)
        ]

    def _format_string(self, text: str) -> str:
        """Other strings are locators and patterns, which change only if they contain a strong password."""
        if isinstance(text, _Expression):
            return text
        matches = self._redactor.find_matches(text)
        return self._format_matches(text, [match for match in matches if match.scope is Scope.ANYWHERE])

    def _format_matches(self, text: str, matches: list[Match]) -> str:
        parts, offset = [], 0
        for start, end in merge_matches(matches):
            parts += [
                format_python_literal(text[offset:start]) if start > offset else "",
                self._format_occurrence(text[start:end]),
            ]
            offset = end
        parts.append(format_python_literal(text[offset:]) if offset < len(text) or not text else "")
        return " + ".join(part for part in parts if part)

    def _format_occurrence(self, occurrence: str) -> str:
        """A secret that is encoded in any other way than for a URL gets a variable of its own."""
        if occurrence not in self._names:
            for secret in self._names:
                for encode in (urllib.parse.quote, urllib.parse.quote_plus):
                    if encode(secret, safe="", errors="replace") == occurrence:
                        self.required_modules.add("urllib.parse")
                        return f'urllib.parse.{encode.__name__}({self.format_secret(secret)}, safe="")'
        return self.format_secret(occurrence)


def _get_field_name(field: Element | None) -> str:
    return (field and (field.key or field.name)) or ""


def _suggest_variable_name(secret: str, description: str) -> str:
    """Derive the name from `description`, unless that would reveal `secret` or collide with a variable of the shell."""
    words = [word.upper() for word in split_words(description) if word not in ("field", "input", "edit", "text")]
    name = "_".join(words)
    return _DEFAULT_NAME if not name[:1].isalpha() or name in _SYSTEM_VARIABLES or secret.upper() in words else name


def split_words(name: str) -> list[str]:
    """Return lowercase ASCII words: `passwordField` and `Password field` both yield `password`, `field`."""
    ascii_name = unicodedata.normalize("NFKD", name[:100]).encode("ascii", "ignore").decode()
    return re.findall(r"[a-z0-9]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", ascii_name).lower())
