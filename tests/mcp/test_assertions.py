"""Assertions, secrets and export, as an agent uses them over stdio."""

import ast

from mcp import Client

from tests.support.mcp_stdio import build_server_parameters


async def test_assertions_report_their_result_and_are_exported(mock, monkeypatch):
    monkeypatch.setattr(mock.app.find_view("status_text"), "get_state", lambda: {"selected": True})
    async with Client(build_server_parameters("--app", mock.url)) as client:

        async def call_tool(name, **arguments):
            return (await client.call_tool(name, arguments)).content[0].text

        async def get_wait_result(**arguments):
            """Return the state that was reached, or the error code."""
            return (await call_tool("wait_for_element", timeout=0, **arguments)).partition(":")[0]

        typing_reply = await call_tool("enter_text", target="Email", text="4111 1111", secret=True)
        source_without_assertion = await call_tool("export_test")
        assert await get_wait_result(key="status_txt", state="gone") == "not_met"
        assert await get_wait_result(key="status_text", state="hidden") == "not_met"
        assert await get_wait_result(key="status_text", contains="Saved") == "not_met"
        assert await get_wait_result(key="email_field", state="selected") == "not_met"
        assert await get_wait_result(key="status_text", contains="your") == "visible"
        assert await get_wait_result(key="status_text", state="selected") == "selected"
        await call_tool("open_link", url="reference://controls")
        assert await get_wait_result(target="Clipped", state="hidden") == "hidden"
        source = await call_tool("export_test")

    assert "4111" not in typing_reply + source
    assert source_without_assertion.startswith("# WARNING")
    assert not source.startswith("# WARNING")
    code_without_comments = ast.unparse(ast.parse(source))
    assert all(f".{name}(" in code_without_comments for name in ("to_contain_text", "to_be_selected", "to_be_hidden"))
