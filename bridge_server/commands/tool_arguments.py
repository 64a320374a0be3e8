"""Converts the arguments of an app's tool to the JSON types that its normalized schema declares.

Only types, enums and names are checked. Other constraints, such as `minimum`, are left to the app. No error message
quotes an argument, which may be a password.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter

from ..errors import BadRequest
from ..quoting import format_identifier
from .argument_errors import build_unknown_name_error, reject_missing_arguments
from .tool_schemas import JSON_TYPE_NAMES, Schema, get_type_names, merge_schemas


class CommandLineText(str):
    """A command-line argument. It is untyped, so it is parsed as JSON unless only a string is allowed."""


def parse_tool_arguments(schema: Schema, arguments: Mapping[str, object]) -> dict[str, Any]:
    """Return `arguments` in their declared types, or raise `BadRequest`. An unknown name is an error by default."""
    return _convert_object({"additionalProperties": False} | schema, arguments, "")


def _convert_value(schema: Schema, value: object, path: str) -> object:
    """A value that the schema accepts is never converted, so `"5"` stays a string for `["integer", "string"]`."""
    nested_error = None
    alternatives = _flatten_alternatives(schema)
    is_string_only = all(get_type_names(alternative) == ["string"] for alternative in alternatives)
    for candidate in _generate_candidates(value, is_string_only):
        for alternative in alternatives:
            if not _is_accepted(alternative, candidate):
                continue
            try:
                return _convert_children(alternative, candidate, path)
            except BadRequest as error:
                nested_error = nested_error or error
    raise nested_error or BadRequest(f"{path}: expected {_format_expected_values(schema)}")


def _convert_children(schema: Schema, value: object, path: str) -> object:
    if isinstance(value, dict):
        return _convert_object(schema, value, f"{path}.")
    if isinstance(value, list):
        item_schema = schema.get("items", {})
        return [_convert_value(item_schema, item, f"{path}[{index}]") for index, item in enumerate(value)]
    return value


def _convert_object(schema: Schema, fields: Mapping[str, object], path_prefix: str) -> dict[str, Any]:
    properties, required = schema.get("properties", {}), schema.get("required", ())
    result = {}
    for name, value in fields.items():
        field_schema = properties.get(name, name in required or schema.get("additionalProperties", True))
        if field_schema is False:
            raise build_unknown_name_error("parameter", name, properties, path_prefix=path_prefix)
        field_schema = {} if field_schema is True else field_schema
        # Models send null for a parameter that they mean to omit.
        if value is not None or any(_is_accepted(option, None) for option in _flatten_alternatives(field_schema)):
            result[name] = _convert_value(field_schema, value, path_prefix + format_identifier(name))
    reject_missing_arguments([path_prefix + format_identifier(name) for name in required if name not in result])
    return result


def _generate_candidates(value: object, is_string_only: bool) -> Iterator[object]:
    """Yield the values that `value` may represent, the most literal first."""
    if isinstance(value, CommandLineText):
        yield from [] if is_string_only else _parse_json(value)
        value = str(value)
    yield list(value) if isinstance(value, tuple) else value
    if isinstance(value, str):
        yield from _parse_json(value)
        yield value.strip().lower()  # For an enum.
        for scalar_type in (int, float, bool):  # "+5", ".5", "True", "yes"
            with suppress(ValueError):
                yield TypeAdapter(scalar_type).validate_python(value)
    elif isinstance(value, bool | int | float):
        if isinstance(value, float) and value.is_integer():
            yield int(value)
        elif value in (0, 1) and not isinstance(value, bool):
            yield bool(value)
        yield json.dumps(value)


def _parse_json(text: str) -> list[object]:
    """Return the value of `text` as a list of one, or an empty list if `text` is not JSON."""

    def reject_constant(name: str) -> None:
        raise ValueError(name)  # NaN and Infinity are not JSON.

    try:
        return [json.loads(text, parse_constant=reject_constant)]
    except (ValueError, RecursionError):
        return []


def _flatten_alternatives(schema: Schema) -> list[Schema]:
    if "anyOf" not in schema:
        return [schema]
    shared = {name: value for name, value in schema.items() if name != "anyOf"}
    return [flat for option in schema["anyOf"] for flat in _flatten_alternatives(merge_schemas(shared, option))]


def _is_accepted(schema: Schema, value: object) -> bool:
    """Check the type and the enum of `value`, but not its children."""
    allowed_names, name = get_type_names(schema), JSON_TYPE_NAMES.get(type(value))
    if allowed_names and name not in allowed_names and not (name == "integer" and "number" in allowed_names):
        return False
    # In Python, True == 1.
    return any(
        value == option and isinstance(value, bool) == isinstance(option, bool)
        for option in schema.get("enum", [value])
    )


def _format_expected_values(schema: Schema) -> str:
    descriptions: list[str] = []
    for alternative in _flatten_alternatives(schema):
        values = [json.dumps(value, ensure_ascii=False) for value in alternative.get("enum", ())]
        descriptions += values or get_type_names(alternative)
    return " or ".join(descriptions) or "a JSON value"
