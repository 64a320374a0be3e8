"""The protocol as an OpenRPC document: `python -m bridge_server.protocol.openrpc > protocol/openrpc.json`."""

import json
from collections.abc import Iterator
from typing import Any

from pydantic import AliasChoices
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema

from .elements import Model
from .limits import PROTOCOL_VERSION, SOCKET_PATH
from .methods import METHODS, NOTIFICATIONS
from .methods.base import Method
from .methods.handshake import Health
from .selector import Selector

Json = dict[str, Any]


class _UntitledSchemaGenerator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def build_document() -> Json:
    # Parameters are listed individually. Only Selector, which can be nested, needs to be a component.
    models: list[type[Model]] = [
        Health,
        Selector,
        *(notification.params for notification in NOTIFICATIONS.values()),
        *(method.result for method in METHODS.values()),
    ]
    schemas = _build_schemas(*dict.fromkeys(models))
    return {
        "openrpc": "1.3.2",
        "info": {
            "title": "Mobile Bridge",
            "version": PROTOCOL_VERSION,
            "description": "Generated from bridge_server/protocol. README.md and methods.md give the rules.",
            "license": {"name": "MIT"},
        },
        "servers": [{"name": "bridge", "url": f"ws://127.0.0.1:18118{SOCKET_PATH}"}],
        "methods": [_describe_method(method) for method in METHODS.values()],
        "x-health": _build_schema_ref(Health),
        "x-notifications": {
            name: _build_schema_ref(notification.params) for name, notification in NOTIFICATIONS.items()
        },
        "components": {"schemas": schemas},
    }


def render_document() -> str:
    return json.dumps(build_document(), indent=2, ensure_ascii=False)


def _describe_method(method: Method[Any, Any]) -> Json:
    return {
        "name": method.name,
        "paramStructure": "by-name",
        # OpenRPC requires the required parameters to come first.
        "params": sorted(_describe_params(method.params), key=lambda param: "required" not in param),
        "result": {"name": "result", "schema": _build_schema_ref(method.result)},
        "x-acts": method.is_action,
    }


def _describe_params(model: type[Model]) -> Iterator[Json]:
    properties = _build_schemas(model)[model.__name__]["properties"]
    for name, field in model.model_fields.items():
        yield {"name": name, "schema": properties[name]} | ({"required": True} if field.is_required() else {})
        if isinstance(field.validation_alias, AliasChoices):
            for alias in field.validation_alias.choices[1:]:
                yield {"name": alias, "summary": f"An alias of {name}.", "schema": properties[name]}


def _build_schemas(*models: type[Model]) -> dict[str, JsonSchemaValue]:
    _, schema = models_json_schema(
        [(model, "validation") for model in models],
        ref_template="#/components/schemas/{model}",
        schema_generator=_UntitledSchemaGenerator,
    )
    return dict(schema["$defs"])


def _build_schema_ref(model: type[Model]) -> Json:
    return {"$ref": f"#/components/schemas/{model.__name__}"}


if __name__ == "__main__":
    print(render_document())
