"""The server as a Python object, with its resources and prompts."""

from typing import Annotated

import pytest
from mcp import Client, MCPError
from pydantic import PydanticUserError

from bridge_server import App, create_server


async def test_custom_tool_is_listed_and_callable(mock):
    server = create_server(mock.url)

    @server.tool
    async def sign_in(app: App, email: Annotated[str, "Whose account"], remember: "bool" = False):
        """Sign in with the test password."""
        await app.locator("Remember me").set_value(remember)
        await app.locator("Email").enter_text(email)
        await app.locator("Password").enter_text("correct horse")
        return await app.locator("Log In").tap()

    async with Client(server) as client:
        [tool] = [tool for tool in (await client.list_tools()).tools if tool.name == "sign_in"]
        result = await client.call_tool("sign_in", {"email": "a@example.com"})

    assert tool.input_schema == {
        "type": "object",
        "properties": {"email": {"type": "string", "description": "Whose account"}, "remember": {"type": "boolean"}},
        "required": ["email"],
    }
    assert "Welcome, a@example.com" in result.content[0].text


async def test_custom_tool_with_unsupported_type_is_rejected_at_registration():
    server = create_server()

    async def use_second_app(app: App, second_app: App): ...

    with pytest.raises(PydanticUserError):
        server.tool(use_second_app)
    async with Client(server) as client:
        assert "use_second_app" not in [tool.name for tool in (await client.list_tools()).tools]


async def test_resources_return_query_replies(mock):
    mock.app.log_store.add_line("info", "Started")
    async with Client(create_server(mock.url)) as client:
        texts = {
            resource.name: (await client.read_resource(resource.uri)).contents[0].text
            for resource in (await client.list_resources()).resources
        }
        [template] = (await client.list_resource_templates()).resource_templates
        element = await client.read_resource(template.uri_template.format(target="Log%20In"))
        keys = await client.complete(
            {"type": "ref/resource", "uri": template.uri_template}, {"name": "target", "value": "em"}
        )
        for uri, expected_text in [("mobile-bridge://element/Nothing", "not_found"), ("file:///x", "file:///x")]:
            with pytest.raises(MCPError, match=expected_text):
                await client.read_resource(uri)

    assert mock.url in texts["apps"]
    assert texts["outline"].startswith("Reference · login")
    assert "[info] Started" in texts["logs"]
    assert "#login_button disabled" in element.contents[0].text
    assert keys.completion.values == ["email_field"]


async def test_prompts_end_with_their_argument():
    async with Client(create_server()) as client:
        prompts = (await client.list_prompts()).prompts
        for prompt in prompts:
            result = await client.get_prompt(prompt.name, {prompt.arguments[0].name: "the {cart}"})
            assert result.messages[0].content.text.endswith("the {cart}")
        with pytest.raises(MCPError, match="report"):
            await client.get_prompt("reproduce_bug")

    assert [prompt.name for prompt in prompts] == ["explore", "reproduce_bug", "write_test"]
