"""The errors for unknown and missing names, shared by built-in commands and app tools."""

from collections.abc import Collection, Sequence
from difflib import get_close_matches

from ..errors import BadRequest
from ..quoting import format_identifier

_MAX_COMPARED_LENGTH = 100


def build_unknown_name_error(
    kind: str, name: str, known_names: Collection[str], *, path_prefix: str = ""
) -> BadRequest:
    """Return the error for an unknown `kind` of name. Its hint is the closest of `known_names`, or else all of them."""
    if matches := get_close_matches(name[:_MAX_COMPARED_LENGTH], known_names, 1):
        hint = f"Did you mean {format_identifier(matches[0])}?"
    else:
        hint = f"Available: {', '.join(map(format_identifier, known_names)) or 'none'}"
    return BadRequest(f"there is no {kind} {format_identifier(path_prefix + name)}", hint=hint)


def reject_missing_arguments(missing_names: Sequence[str]) -> None:
    """Raise `BadRequest` unless `missing_names` is empty."""
    if missing_names:
        raise BadRequest(f"{' and '.join(missing_names)} {'is' if len(missing_names) == 1 else 'are'} required")
