"""Normalizes the JSON Schema of a tool. One malformed schema makes some clients reject the whole tool list."""

from typing import Any

Schema = dict[str, Any]

#: The JSON type of each Python type that `json.loads` returns.
JSON_TYPE_NAMES: dict[type, str] = {
    type(None): "null",
    bool: "boolean",
    int: "integer",
    float: "number",
    str: "string",
    list: "array",
    dict: "object",
}
#: The keywords that are copied unchanged, with the types that their values may have.
_COPIED_KEYWORDS: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(("description", "title", "format", "pattern"), (str,)),
    **dict.fromkeys(("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"), (int, float)),
    **dict.fromkeys(("minLength", "maxLength", "minItems", "maxItems"), (int,)),
    "uniqueItems": (bool,),
    "examples": (list,),
    "default": tuple(JSON_TYPE_NAMES),
}
#: Limits on inlining, which can multiply a schema's size. A subschema past either accepts any value.
_MAX_DEPTH = 16
_MAX_REFERENCE_COUNT = 200


def normalize_schema(schema: Schema) -> Schema:
    """Return `schema` without references or invalid keywords. Nested schemas, unions and enums are kept."""
    return _SchemaNormalizer(schema).normalize_subschema(schema, 0, ("#",))


def normalize_input_schema(schema: Schema) -> Schema:
    """Like `normalize_schema`, but the result is a plain object schema, as a tool definition requires."""
    normalized = normalize_schema(schema)
    object_keywords: Schema = {
        name: normalized[name] for name in ("required", "additionalProperties") if name in normalized
    }
    return {"type": "object", "properties": normalized.get("properties", {}), **object_keywords}


class _SchemaNormalizer:
    def __init__(self, root: Schema) -> None:
        self._root = root
        self._reference_count = 0

    def normalize_subschema(self, schema: object, depth: int, open_references: tuple[str, ...]) -> Schema:
        """`open_references` are those being inlined. One that recurs is dropped, and so accepts any value."""
        if not isinstance(schema, dict) or depth > _MAX_DEPTH:
            return {}

        def normalize_child(child: object, *references: str) -> Schema:
            return self.normalize_subschema(child, depth + 1, (*open_references, *references))

        result: Schema = {}
        if isinstance(reference := schema.get("$ref"), str) and reference not in open_references:
            result = normalize_child(self._resolve_reference(reference), reference)
        for part in _get_list(schema, "allOf"):
            result = merge_schemas(result, normalize_child(part))

        own_keywords = _normalize_scalar_keywords(schema)
        if alternatives := _get_list(schema, "anyOf") or _get_list(schema, "oneOf"):
            own_keywords["anyOf"] = [normalize_child(alternative) for alternative in alternatives]
        if isinstance(properties := schema.get("properties"), dict):
            own_keywords["properties"] = {name: normalize_child(child) for name, child in properties.items()}
        if (additional := schema.get("additionalProperties")) is not None:
            own_keywords["additionalProperties"] = (
                additional if isinstance(additional, bool) else normalize_child(additional)
            )
        if schema.get("patternProperties"):
            own_keywords["additionalProperties"] = True
        if "items" in schema and "prefixItems" not in schema:
            own_keywords["items"] = normalize_child(schema["items"])
        result = merge_schemas(result, own_keywords)
        if "array" in get_type_names(result):
            result.setdefault("items", {})  # OpenAI's API rejects an array without `items`.
        return result

    def _resolve_reference(self, reference: str) -> object:
        """Follow a JSON Pointer within the tool's own schema. Return None for any other reference."""
        self._reference_count += 1
        if not reference.startswith("#/") or self._reference_count > _MAX_REFERENCE_COUNT:
            return None
        target: object = self._root
        for token in reference.split("/")[1:]:
            target = target.get(token.replace("~1", "/").replace("~0", "~")) if isinstance(target, dict) else None
        return target


def get_type_names(schema: Schema) -> list[str]:
    """Return the `type` keyword of a normalized schema as a list, which is empty if the keyword is absent."""
    names = schema.get("type", [])
    return [names] if isinstance(names, str) else list(names)


def _normalize_scalar_keywords(schema: Schema) -> Schema:
    """Return the keywords that contain no subschema. An enum without a type gets the types of its values."""
    result: Schema = {}
    values = [schema["const"]] if "const" in schema else _get_list(schema, "enum")
    declared_names = _get_list(schema, "type") or [schema.get("type")]
    type_names = [name for name in declared_names if name in JSON_TYPE_NAMES.values()]
    type_names = type_names or [JSON_TYPE_NAMES[type(value)] for value in values]
    if type_names and schema.get("nullable") is True:  # OpenAPI's form.
        type_names.append("null")
    if type_names := list(dict.fromkeys(type_names)):
        result["type"] = type_names[0] if len(type_names) == 1 else type_names
    if values:
        result["enum"] = values
    if required := [name for name in _get_list(schema, "required") if isinstance(name, str)]:
        result["required"] = required
    return result | {name: value for name, value in schema.items() if type(value) in _COPIED_KEYWORDS.get(name, ())}


def merge_schemas(base: Schema, override: Schema) -> Schema:
    """Combine two normalized schemas. `properties` and `required` are merged, and `override` wins elsewhere."""
    properties = base.get("properties", {}) | override.get("properties", {})
    required = list(dict.fromkeys([*base.get("required", ()), *override.get("required", ())]))
    return (
        base | override | {name: value for name, value in (("properties", properties), ("required", required)) if value}
    )


def _get_list(schema: Schema, keyword: str) -> list[Any]:
    return value if isinstance(value := schema.get(keyword), list) else []
