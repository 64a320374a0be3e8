"""Builds the JSON Schema of a command's parameters, and converts arguments to their declared Python types.

Conversion is lenient, because the CLI passes only strings, and models often send a wrong type or another tool's name
for a parameter. An app's tool declares JSON types instead of Python types, so `tool_arguments` converts its arguments.
"""

import json
import re
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import is_dataclass
from functools import cache
from typing import Any, Literal, get_args, get_origin, is_typeddict

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from ..errors import BadRequest, format_validation_error
from .argument_errors import build_unknown_name_error, reject_missing_arguments
from .parameters import Parameter, Unit
from .tool_schemas import Schema, normalize_schema

_ALIASES = {"testID": "key", "accessibilityLabel": "label", "id": "key", "ref": "target", "selector": "target"}
_REF_WITHOUT_PREFIX = re.compile(r"[a-z]{2}[0-9]+")
_DURATION = re.compile(r"\s*([0-9]+(?:\.[0-9]+)?)\s*(ms|s)\s*", re.IGNORECASE)
_MILLISECONDS_PER_UNIT = {"ms": 1, "s": 1000}
_LENIENT_CONFIG = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)


def build_input_schema(parameters: Sequence[Parameter]) -> Schema:
    """Return an object schema that every MCP client accepts: no references, and no union for an optional parameter."""
    properties = {
        parameter.name: deepcopy(_build_type_schema(parameter.type))
        | ({"description": parameter.description} if parameter.description else {})
        for parameter in parameters
    }
    required = [parameter.name for parameter in parameters if parameter.is_required]
    return {"type": "object", "properties": properties} | ({"required": required} if required else {})


def parse_arguments(parameters: Sequence[Parameter], arguments: Mapping[str, object]) -> dict[str, Any]:
    """Return `arguments` in the types that `parameters` declare.

    Null counts as absent. So does an empty string, unless the parameter's type accepts it.

    Raises:
        BadRequest: An argument is unknown, invalid, missing, or given twice with different values.
    """
    parameters_by_name = {parameter.name: parameter for parameter in parameters}
    values: dict[str, Any] = {}
    for name, value in arguments.items():
        if not (parameter := parameters_by_name.get(name) or parameters_by_name.get(_ALIASES.get(name, ""))):
            raise build_unknown_name_error("parameter", name, parameters_by_name)
        if value is None or (value == "" and (parameter.name in values or not _accepts_empty_string(parameter))):
            continue
        if name == "ref" and name not in parameters_by_name and _REF_WITHOUT_PREFIX.fullmatch(str(value)):
            value = f"@{value}"
        value = _convert_argument(parameter, value)
        if values.get(parameter.name, "") not in ("", value):
            raise BadRequest(f"{parameter.name} is given twice, under two names")
        values[parameter.name] = value
    reject_missing_arguments(
        [parameter.name for parameter in parameters if parameter.is_required and parameter.name not in values]
    )
    return values


def _accepts_empty_string(parameter: Parameter) -> bool:
    if get_origin(parameter.type) is Literal:
        return "" in get_args(parameter.type)
    return parameter.type not in (int, float, bool) and get_origin(parameter.type) not in (list, dict)


def _convert_argument(parameter: Parameter, value: object) -> object:
    adapter = _build_adapter(parameter.type)
    try:
        match value:
            case bool() if parameter.type is str:
                return json.dumps(value)
            case bool() if parameter.type in (int, float):  # pydantic would convert it to 0 or 1.
                expected_type = _build_type_schema(parameter.type)["type"]
                raise BadRequest(f"{parameter.name}: expected {expected_type}, got boolean")
            case str() if parameter.unit is Unit.MILLISECONDS and (duration := _DURATION.fullmatch(value)):
                return adapter.validate_python(float(duration[1]) * _MILLISECONDS_PER_UNIT[duration[2].casefold()])
            case str() if get_origin(parameter.type) in (list, dict):
                return adapter.validate_json(value)
            case str() if get_origin(parameter.type) is Literal and value not in get_args(parameter.type):
                return adapter.validate_python(value.strip().lower())
        return adapter.validate_python(value)
    except ValidationError as error:
        raise BadRequest(f"{parameter.name}: {format_validation_error(error)}") from None


@cache
def _build_type_schema(value_type: Any) -> Schema:
    # Cached per type, because about a hundred parameters share a handful of types.
    return normalize_schema(_build_adapter(value_type).json_schema())


@cache
def _build_adapter(value_type: Any) -> TypeAdapter[object]:
    # pydantic rejects a config for a type that can carry its own.
    is_model = isinstance(value_type, type) and issubclass(value_type, BaseModel)
    has_own_config = is_model or is_dataclass(value_type) or is_typeddict(value_type)
    return TypeAdapter(value_type, config=None if has_own_config else _LENIENT_CONFIG)
