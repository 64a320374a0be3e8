"""A notice about the app is appended to the next reply, unless that reply is source code."""

import ast

from bridge_server.mock import MockServer
from tests.support.servers import stop_mock


async def test_restart_notice_is_deferred_past_export_test(session, mock):
    await session.run("tap", {"target": "Remember me"})
    await stop_mock(mock)
    async with MockServer(port=mock.port):
        await (await session.app()).inspect()  # Reconnects outside a command, so the notice stays queued.

        source = (await session.run("export_test", {})).text
        next_reply = await session.run("get_text", {"key": "status_text"})

    assert "remember_switch" in ast.unparse(ast.parse(source))
    [notice] = next_reply.alerts
    assert next_reply.text.endswith(notice)
