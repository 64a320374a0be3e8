"""Parses a locator that a user types or pastes. Python syntax is parsed, and never evaluated."""

import ast
import re

from ..driver.params_builder import build_params
from ..errors import BadRequest
from ..protocol.selector import Selector

_PARAMETER_NAMES = ("target", "key", "text", "label", "role", "within", "index")
_CALL_PATTERN = re.compile(r"\w+\.locator\(.*", re.DOTALL)
_ARGUMENTS_PATTERN = re.compile(rf"""(["']|({"|".join(_PARAMETER_NAMES)})\s*=).*""", re.DOTALL)
_MAX_LOCATOR_LENGTH = 2000


def parse_locator(source: str) -> Selector:
    """Parse a name (`Log In`), arguments (`key="login_button"`) or a call (`app.locator("Delete", within="Item 3")`).

    Raises:
        BadRequest: `source` is too long, or is not a valid locator.
    """
    source = source.strip()
    if len(source) > _MAX_LOCATOR_LENGTH:
        raise BadRequest(f"a locator must have at most {_MAX_LOCATOR_LENGTH} characters, got {len(source)}")
    if _ARGUMENTS_PATTERN.fullmatch(source):
        source = f"app.locator({source})"
    elif not _CALL_PATTERN.fullmatch(source):
        return Selector(target=source)
    try:
        return _parse_call(ast.parse(source, mode="eval").body)
    except (SyntaxError, ValueError, RecursionError):
        hint = 'Write a name, as in Log In, or arguments, as in "Delete", within="Item 3".'
        raise BadRequest("invalid locator syntax", hint=hint) from None


def _parse_call(node: ast.expr) -> Selector:
    match node:
        case ast.Call(ast.Attribute(receiver, "locator"), [] | [_] as targets, keywords):
            arguments = dict(zip(["target"], targets, strict=False))
            arguments |= {str(keyword.arg): keyword.value for keyword in keywords}
            if not isinstance(receiver, ast.Name):
                arguments.setdefault("within", receiver)
            if arguments.keys() <= set(_PARAMETER_NAMES):
                return build_params(Selector, **{name: _parse_argument(value) for name, value in arguments.items()})
    raise ValueError("expected a call of locator with selector arguments")


def _parse_argument(node: ast.expr) -> object:
    match node:
        case ast.Constant(value) | ast.Name(value):  # `key=login_button` needs no quotes.
            return value
    return _parse_call(node)
