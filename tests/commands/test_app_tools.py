"""App tools receive the JSON types that their schemas declare, under distinct names, through every interface."""

import asyncio
import json
import re

import pytest
from mcp import Client

from bridge_server import BadRequest, create_server
from bridge_server.mock import MockServer
from tests.support.reference_apps import MOBILE_BRIDGE

ADDRESS = {"type": "object", "properties": {"zip": {"type": "integer"}}, "required": ["zip"]}
SCHEMA = {
    "type": "object",
    "$defs": {"Address": ADDRESS},
    "properties": {
        "flag": {"anyOf": [{"type": "boolean"}, {"type": "null"}]},
        "count": {"type": ["null", "integer"]},
        "note": {"type": ["string", "null"]},
        "untyped": {},
        "tags": {"type": "array"},
        "level": {"enum": [1, 2, 3]},
        "size": {"enum": ["s", "l"]},
        "amount": {"type": "number"},
        "text": {"type": "string"},
        "address": {"$ref": "#/$defs/Address"},
        "args": {"type": "object"},
        "name": {"type": "string"},
    },
}
ARGUMENTS = {
    "flag": False,
    "count": 3,
    "note": None,
    "untyped": False,
    "tags": [1, "a", None],
    "level": 2,
    "amount": 9007199254740993,
    "text": "true",
    "address": {"zip": 12345},
    "args": {"nested": 1},
    "name": "--a=b",
}


def register_recording_tool(mock, name, schema):
    """Return a list that receives the arguments of each call as JSON, in which `false` and `0` differ."""
    calls = []
    mock.app.register_tool(name, "Records.", lambda **arguments: calls.append(encode_json(arguments)), schema)
    return calls


def encode_json(value):
    return json.dumps(value, sort_keys=True)


async def run_cli(*arguments):
    """Return the exit code and the output. It does not block, so a mock on this event loop can answer."""
    process = await asyncio.create_subprocess_exec(
        *MOBILE_BRIDGE, *arguments, stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.STDOUT
    )
    output, _ = await process.communicate()
    return process.returncode, output.decode()


@pytest.fixture
async def calls(mock):
    return register_recording_tool(mock, "record", SCHEMA)


async def test_mcp_call_keeps_json_types(mock, calls):
    async with Client(create_server(mock.url)) as client:
        await client.call_tool("app_record", ARGUMENTS)
    assert calls == [encode_json(ARGUMENTS)]


async def test_batch_keeps_json_types(session, calls):
    await session.run("batch", {"steps": json.dumps([{"tool": "app_record", "arguments": ARGUMENTS}])})
    assert calls == [encode_json(ARGUMENTS)]


async def test_cli_parses_arguments_as_declared_types(mock, calls):
    values = {name: value if isinstance(value, str) else json.dumps(value) for name, value in ARGUMENTS.items()}
    words = [word for name, value in values.items() for word in (f"--{name}", value)]
    await run_cli("--app", mock.url, "app_record", *words)
    await run_cli("--app", mock.url, "app_record", "--note", "123", '--untyped="5"', "--text", "-h")
    assert calls == [encode_json(ARGUMENTS), encode_json({"note": "123", "untyped": "5", "text": "-h"})]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"flag": "false", "count": "3", "level": "2"}, {"flag": False, "count": 3, "level": 2}),
        ({"count": 3.0, "text": 5, "size": " L"}, {"count": 3, "text": "5", "size": "l"}),
        ({"address": '{"zip": "1"}', "tags": "[1]"}, {"address": {"zip": 1}, "tags": [1]}),
        ({"untyped": "false", "note": "null"}, {"untyped": "false", "note": "null"}),
        ({"text": None, "untyped": None, "count": None}, {"untyped": None, "count": None}),
    ],
)
async def test_argument_is_converted_only_when_schema_refuses_its_type(session, calls, arguments, expected):
    await session.run("app_record", arguments)
    assert calls == [encode_json(expected)]


@pytest.mark.parametrize(
    ("arguments", "path"),
    [
        ({"count": True}, "count"),
        ({"count": 1.5}, "count"),
        ({"level": 4}, "level"),
        ({"flag": "hunter2"}, "flag"),
        ({"address": {"zip": "hunter2"}}, "address.zip"),
        ({"address": {}}, "address.zip"),
        ({"cuont": 1}, "cuont"),
    ],
)
async def test_invalid_argument_is_bad_request_that_names_its_path(session, calls, arguments, path):
    with pytest.raises(BadRequest, match=re.escape(path)) as error:
        await session.run("app_record", arguments)
    assert "hunter2" not in str(error.value)
    assert not calls


@pytest.mark.usefixtures("calls")
@pytest.mark.parametrize(
    ("form", "schema_key"), [("mcp", "inputSchema"), ("anthropic", "input_schema"), ("openai", "parameters")]
)
async def test_definition_shows_unions_enums_and_nested_schemas(session, form, schema_key):
    definitions = [definition.get("function", definition) for definition in await session.definitions(form)]
    [schema] = [definition[schema_key] for definition in definitions if definition["name"] == "app_record"]
    assert schema == {
        "type": "object",
        "properties": SCHEMA["properties"]
        | {
            "tags": {"type": "array", "items": {}},
            "level": {"type": "integer", "enum": [1, 2, 3]},
            "size": {"type": "string", "enum": ["s", "l"]},
            "address": ADDRESS,
        },
    }


async def test_malformed_and_recursive_schemas_accept_any_value(session, mock):
    properties = {"a": {"type": "text", "minimum": "1"}, "b": True, "c": {"$ref": "#/x"}, "d": {"$ref": "#/$defs/Node"}}
    node = {"properties": {"next": {"$ref": "#/$defs/Node"}}}
    register_recording_tool(mock, "odd", {"properties": properties, "oneOf": [], "$defs": {"Node": node}})

    [definition] = [definition for definition in await session.definitions() if definition["name"] == "app_odd"]

    assert definition["inputSchema"]["properties"] == {"a": {}, "b": {}, "c": {}, "d": {"properties": {"next": {}}}}


async def test_command_names_are_valid_short_distinct_and_stable(session, mock):
    existing_names = {definition["name"] for definition in await session.definitions()}
    tool_names = ["保存", "削除", "buy now", "buy_now", "x" * 70 + "a", "x" * 70 + "b"]
    calls = {name: register_recording_tool(mock, name, None) for name in tool_names}
    command_names = [tool["name"] for tool in await session.definitions() if tool["name"] not in existing_names]

    assert "app_buy_now" in command_names
    for tool_name, command_name in zip(tool_names, command_names, strict=True):
        assert re.fullmatch(r"[A-Za-z0-9_-]{1,59}", f"mobile-bridge{command_name}")
        await session.run(command_name, {})
        await session.run(f"app_{tool_name}", {})
        assert len(calls[tool_name]) == 2
        mock.app.remove_tool(tool_name)
        with pytest.raises(BadRequest):
            await session.run(command_name, {})


async def test_cli_passes_token_app_and_json_to_tool_that_declares_them(mock):
    schema = {"properties": {name: {"type": "string"} for name in ("token", "app", "json")}}
    calls = register_recording_tool(mock, "login_as", schema)

    await run_cli("--app", mock.url, "app_login_as", "--token", "abc", "--app", "shop", "--json", "text")
    exit_code, output = await run_cli("app_login_as", "--app", mock.url, "--json")

    assert calls == [encode_json({"token": "abc", "app": "shop", "json": "text"})]
    assert (exit_code, json.loads(output)["error"]["code"]) == (2, "bad_request")


async def test_cli_separates_app_token_from_tool_token(monkeypatch):
    async with MockServer(token="app-token") as mock:
        calls = register_recording_tool(mock, "login_as", {"properties": {"token": {"type": "string"}}})
        assert (await run_cli("app_reset", "--app", mock.url, "--token", "app-token"))[0] == 0
        await run_cli("--token", "app-token", "app_login_as", "--app", mock.url, "--token", "first")
        monkeypatch.setenv("MOBILE_BRIDGE_TOKEN", "app-token")
        await run_cli("app_login_as", "--app", mock.url, "--token", "second")
    assert calls == [encode_json({"token": "first"}), encode_json({"token": "second"})]
