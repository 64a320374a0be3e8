"""A hint names Python calls for a Python user, and tools for an agent."""

import pytest

from bridge_server import BridgeError, expect
from bridge_server.formatting.call_names import PYTHON_CALL_NAMES, TOOL_CALL_NAMES


@pytest.mark.parametrize(
    ("call_name", "call_python", "tool", "arguments"),
    [
        (
            "wait_until_hidden",
            lambda app: expect(app.locator("Clipped")).to_be_gone(timeout=0),
            "wait_for_element",
            {"target": "Clipped", "state": "gone", "timeout": 0},
        ),
        ("scroll_until", lambda app: app.locator("Nothing").tap(timeout=0), "tap", {"target": "Nothing", "timeout": 0}),
        ("enter_text", lambda app: app.locator("Notes").set_value("a"), "set_value", {"target": "Notes", "value": "a"}),
        ("go_back", lambda app: app.press_key("back"), "press_key", {"key": "back"}),
    ],
)
async def test_hint_names_the_calls_of_its_user(controls, session, call_name, call_python, tool, arguments):
    with pytest.raises(BridgeError) as python_failure:
        await call_python(controls)
    with pytest.raises(BridgeError) as tool_failure:
        await session.run(tool, arguments)

    python_name, tool_name = getattr(PYTHON_CALL_NAMES, call_name), getattr(TOOL_CALL_NAMES, call_name)
    assert python_name in python_failure.value.hint
    assert tool_name in tool_failure.value.hint
    assert python_name not in str(tool_failure.value)
