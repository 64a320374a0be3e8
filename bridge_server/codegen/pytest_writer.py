"""Formats recorded calls as a pytest file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..protocol.elements import Element
from ..quoting import escape_line, format_python_literal
from .call_writer import Call
from .secret_variables import SecretVariables, SecretWriter, split_words

#: Not `app`, because many projects define a fixture of that name.
FIXTURE_NAME = "bridge_app"


@dataclass(frozen=True)
class CommentLine:
    """A comment in the test's body."""

    text: str


@dataclass(frozen=True)
class Keystrokes:
    """A secret that was typed one key at a time."""

    #: The call that pressed the last key.
    call: Call
    text: str = field(repr=False)
    target_field: Element | None


@dataclass(frozen=True)
class FailedCall:
    """An assertion that failed, or an action that was refused after it had delivered its input."""

    call: Call
    error_code: str


Line = Call | FailedCall | CommentLine | Keystrokes


def format_pytest_file(
    name: str, lines: Sequence[Line], variables: SecretVariables, start_route: str | None, warnings: Sequence[str]
) -> str:
    """Return the source of a file with one test.

    Args:
        name: Any text. The name of the test function is derived from it.
        lines: The body of the test.
        variables: The secrets, which the test reads from the environment.
        start_route: The route before the first step, if the test depends on it.
        warnings: The file's first comments.
    """
    lines = _restore_final_failure(lines)
    typed_secrets = {line.text: line.target_field for line in lines if isinstance(line, Keystrokes)}
    writer = SecretWriter(FIXTURE_NAME, variables, typed_secrets)
    body = [f"    {statement}" for line in lines for statement in _format_statements(line, writer)]
    if all(statement.lstrip().startswith("#") for statement in body):
        body.append('    raise AssertionError("no step could be exported")')

    header = [f"WARNING: {warning}" for warning in warnings]
    header.append("Exported by Mobile Bridge. Start the app, and run this file with pytest.")
    if start_route:
        header.append(f"Start route: {format_python_literal(start_route)}")
    if writer.used_variables:
        header.append(f"Required environment variables: {', '.join(writer.used_variables.values())}")
    sections = [
        "".join(f"# {comment}\n" for comment in header),
        *_format_import_sections(lines, writer.required_modules),
        "\n".join(["", f"async def {_build_function_name(name)}({FIXTURE_NAME}: App) -> None:", *body, ""]),
    ]
    return "\n".join(section for section in sections if section)


def _format_import_sections(lines: Sequence[Line], required_modules: set[str]) -> tuple[str, str]:
    """Return the imports from the standard library, and the import from `bridge_server`."""
    calls = [line for line in lines if isinstance(line, Call)]
    modules, names = set(required_modules), ["App"]
    if any(isinstance(value, re.Pattern) for call in calls for value in call.arguments.values()):
        modules.add("re")
    standard_imports = "".join(f"import {module}\n" for module in sorted(modules))
    if any(isinstance(line, FailedCall) and not line.call.is_assertion for line in lines):
        standard_imports += "from contextlib import suppress\n"
        names.append("Refused")
    if any(call.is_assertion for call in calls):
        names.append("expect")
    return standard_imports, f"from bridge_server import {', '.join(names)}\n"


def _build_function_name(name: str) -> str:
    words = split_words(name)
    return "_".join(words if words[:1] == ["test"] and words[1:] else ["test", *(words or ["flow"])])


def _restore_final_failure(lines: Sequence[Line]) -> list[Line]:
    """A failure that ends the recording is the bug that the session reproduced, so the test must fail there too."""
    index = max((index for index, line in enumerate(lines) if not isinstance(line, CommentLine)), default=None)
    if index is None or not isinstance(failure := lines[index], FailedCall):
        return list(lines)
    comment = CommentLine(f"During recording, the next step failed with {failure.error_code}.")
    return [*lines[:index], comment, failure.call, *lines[index + 1 :]]


def _format_statements(line: Line, writer: SecretWriter) -> list[str]:
    match line:
        case CommentLine():
            return [f"# {escape_line(line.text)}"]
        case Keystrokes(call, text):
            return [f"for key in {writer.format_secret(text)}:", f"    await {writer.format_key_call(call, 'key')}"]
        case FailedCall(call, error_code) if call.is_assertion:
            return [f"# Failed with {escape_line(error_code)} during recording: await {writer.format_call(call)}"]
        case FailedCall(call, error_code):
            return [f"with suppress(Refused):  # {escape_line(error_code)}", f"    await {writer.format_call(call)}"]
        case Call() if line.repeat_count > 1:
            return [f"for _ in range({line.repeat_count}):", f"    await {writer.format_call(line)}"]
        case Call():
            return [f"await {writer.format_call(line)}"]
