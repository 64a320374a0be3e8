"""Escapes text from an app or a user, so that it cannot forge a line of output or send a terminal escape."""

import json
import re

_BIDI_CONTROLS = "\u202a-\u202e\u2066-\u2069"
_UNSAFE_CHARACTER = re.compile(f"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029{_BIDI_CONTROLS}\ud800-\udfff]")
_IDENTIFIER = re.compile(r"[\w@./:$-]{1,200}")


def escape_line(text: str) -> str:
    """Return `text` with its line breaks and control characters escaped."""
    return text if text.isprintable() else _UNSAFE_CHARACTER.sub(lambda match: json.dumps(match[0])[1:-1], text)


def quote_string(text: str, max_length: int = 200) -> str:
    """Return `text` as a JSON string, truncated to `max_length` characters."""
    if len(text) > max_length:
        return f"{quote_string(text[:max_length], max_length)}…+{len(text) - max_length}"
    return escape_line(json.encoder.encode_basestring(text))


def format_identifier(text: str) -> str:
    """Return `text` unchanged if it is an identifier, and quoted otherwise."""
    return text if _IDENTIFIER.fullmatch(text) else quote_string(text)


def format_block(text: str, max_line_count: int) -> str:
    """Return the first `max_line_count` lines of `text`, each prefixed with a bar."""
    lines = text.splitlines()
    omission_note = [f"… {len(lines) - max_line_count} more lines"] if len(lines) > max_line_count else []
    return "\n".join(f"| {escape_line(line)}" for line in [*lines[:max_line_count], *omission_note])


def format_python_literal(text: str) -> str:
    """Return `text` as a Python literal: in double quotes, as formatters write it, unless that needs more escapes."""
    delimiter = "'" if text.count('"') > text.count("'") else '"'
    escaped = (f"\\{character}" if character == delimiter else repr(character)[1:-1] for character in text)
    return delimiter + "".join(escaped) + delimiter
