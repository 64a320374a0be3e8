"""Resolves a name that was pasted from an outline with its punctuation: `#key`, `"Log In"`, `@kq4 button "Log In"`."""

import re

from ...protocol.elements import ROLES, Action
from ...protocol.methods.base import Method, P, R
from ...protocol.methods.gestures import DragParams
from ...protocol.methods.input import EnterTextParams
from ...protocol.methods.queries import FIND_ELEMENT, FindElementParams, FindElementResult
from ...protocol.refusals import RefusalCode
from ...protocol.selector import REF_PATTERN, Selector
from ..deadline import Deadline
from ..outline_parser import parse_outline_line
from ..params_builder import build_params
from .app_connection import AppConnection

NAME_FIELDS = ("target", "key", "text", "label")

_ROLE_PATTERN = "|".join(ROLES)
_PASTED_REF = re.compile(
    rf"""[-+~\s"'`\[]*(?P<ref>{REF_PATTERN.pattern})(?:\ (?:{_ROLE_PATTERN})(?:\ .*)?)?[\s"'`\]]*"""
)


def extract_ref(name: str | None) -> str | None:
    """Return the ref that `name` consists of, apart from quotes and the rest of its outline line."""
    match = _PASTED_REF.fullmatch(name) if isinstance(name, str) else None
    return match["ref"] if match else None


async def call_with_selector_fallback(
    connection: AppConnection, method: Method[P, R], params: P, deadline: Deadline
) -> R:
    """Make one attempt. An app may show "#general", so names are parsed only when nothing matches them literally."""
    result = await connection.call_method(method, params, deadline)
    if not (result.error and result.error.code == RefusalCode.NOT_FOUND and isinstance(params, Selector)):
        return result
    if key_fields := get_parsed_fields(params):
        result = await connection.call_method(method, params.model_copy(update=key_fields), deadline)
        is_key_shared = result.error and result.error.code == RefusalCode.AMBIGUOUS
        if is_key_shared and (name_fields := get_parsed_fields(params, prefer_key=False)) != key_fields:
            return await connection.call_method(method, params.model_copy(update=name_fields), deadline)
    return result


async def find_element(
    connection: AppConnection, selector: Selector, deadline: Deadline, *, action: Action | None = None
) -> FindElementResult:
    """Make one attempt to locate `selector`, as `action` would. A miss is returned as the result's `error`."""
    params = build_params(FindElementParams, selector, action=action)
    return await call_with_selector_fallback(connection, FIND_ELEMENT, params, deadline)


def is_conclusive(result: FindElementResult) -> bool:
    """Whether the bridge searched the tree. A miss proves nothing when the tree could not be read."""
    if not result.error:
        return result.success
    return result.error.code in (RefusalCode.NOT_FOUND, RefusalCode.STALE_REF, RefusalCode.AMBIGUOUS)


def get_parsed_fields(selector: Selector, *, prefer_key: bool = True) -> dict[str, object]:
    """Return the fields of `selector` that change when its pasted names are parsed.

    A line with both a key and a name resolves to its key if `prefer_key` is true, and otherwise to its name.
    """
    fields: dict[str, object] = {}
    for field in NAME_FIELDS:
        if field == "text" and isinstance(selector, EnterTextParams):
            continue
        line = parse_outline_line(getattr(selector, field))
        if line and line.key and (prefer_key or not line.name):
            fields |= {field: None, "key": line.key, "role": line.role or selector.role}
        elif line and line.name:
            fields |= {field: line.name.text, "role": line.role or selector.role}
    nested_selectors = {"within": selector.scope, "to": selector.to if isinstance(selector, DragParams) else None}
    for field, nested in nested_selectors.items():
        if isinstance(nested, Selector) and (nested_fields := get_parsed_fields(nested, prefer_key=prefer_key)):
            fields[field] = nested.model_copy(update=nested_fields)
    return fields
