"""A command's declaration, never its function's name or its help text, defines how it is called."""

from enum import Enum
from typing import Annotated

import pytest
from pydantic import BaseModel

from bridge_server import BadRequest
from bridge_server.commands.arguments import build_input_schema, parse_arguments
from bridge_server.commands.command import command
from bridge_server.commands.parameters import Unit


class Size(Enum):
    SMALL = "s"
    LARGE = "l"


class Order(BaseModel):
    size: Size


@command("order")
async def place_order(
    context,
    order: Order | None = None,
    delay: Annotated[float, "Before the request", Unit.MILLISECONDS] = 0,
    length: Annotated[float, "ms"] = 0,
):
    """Place an order."""


def test_command_has_declared_name():
    assert (place_order.name, place_order.description) == ("order", "Place an order.")


def test_duration_suffix_depends_on_unit_and_not_on_description():
    assert parse_arguments(place_order.parameters, {"delay": "2s"}) == {"delay": 2000}
    with pytest.raises(BadRequest):
        parse_arguments(place_order.parameters, {"length": "2s"})


def test_model_parameter_has_inlined_schema_and_is_converted():
    schema = build_input_schema(place_order.parameters)

    assert schema["properties"]["order"]["properties"]["size"]["enum"] == ["s", "l"]
    assert "$ref" not in str(schema)
    assert parse_arguments(place_order.parameters, {"order": {"size": "l"}}) == {"order": Order(size=Size.LARGE)}
