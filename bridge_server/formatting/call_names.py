"""The calls that hints recommend: Python calls for a Python user, and tools for an agent or a command line."""

from dataclasses import dataclass


@dataclass(frozen=True)
class CallNames:
    """How a hint writes each call for one kind of user."""

    enter_text: str
    go_back: str
    press_escape: str
    read_outline: str
    scroll_until: str
    wait_until_hidden: str


PYTHON_CALL_NAMES = CallNames(
    enter_text="locator.enter_text(…)",
    go_back="app.go_back()",
    press_escape='app.press_key("escape")',
    read_outline="app.outline()",
    scroll_until="app.scroll(until=…)",
    wait_until_hidden="expect(locator).to_be_hidden()",
)
TOOL_CALL_NAMES = CallNames(
    enter_text="enter_text",
    go_back="go_back",
    press_escape="press_key with key=escape",
    read_outline="inspect",
    scroll_until="scroll with until",
    wait_until_hidden="wait_for_element with state=hidden",
)
