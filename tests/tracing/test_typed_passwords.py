"""A password that is typed key by key is redacted after every key, because a trace can end at any step."""

import pytest

from bridge_server.tracing.trace_page import write_trace_page
from tests.support.traces import read_steps

PASSWORD = "Zq7-kxw9_Vjm4"


def read_text(path):
    """Return the text of the trace, without the screenshots, whose base64 encoding can contain any short string."""
    return "".join(step.model_dump_json(exclude={"view": {"picture"}}) for step in read_steps(path))


async def press_keys(session, keys):
    for key in keys:
        await session.run("press_key", {"key": key})


async def test_no_key_or_logged_prefix_is_in_trace_after_any_key(traced_session, path, mock):
    await traced_session.run("tap", {"target": "Password"})
    for length, key in enumerate(PASSWORD):
        if length:
            mock.app.log_store.add_line("info", f"typed: {PASSWORD[:length]}")
        await press_keys(traced_session, key)
        assert read_steps(path)[-1].call == 'app.press_key("•••")'
        assert f"typed: {PASSWORD[0]}" not in read_text(path)
    assert read_steps(path)[-1].logs == ("[info] typed: •••",)


@pytest.mark.parametrize("final_keys", [[], ["x", "backspace"], ["tab"]], ids=["last character", "correction", "tab"])
async def test_password_on_screen_is_redacted_in_every_step_when_trace_ends(traced_session, path, final_keys):
    await traced_session.run("enter_text", {"target": "Email", "text": f"before {PASSWORD} after"})
    await traced_session.run("tap", {"target": "Password"})
    await press_keys(traced_session, [*PASSWORD, *final_keys])

    steps = read_steps(path)
    assert steps[0].call == 'app.locator("Email").enter_text("before ••• after")'
    for step in steps:
        assert [element.value for element in step.view.elements if element.key == "email_field"] == ["before ••• after"]
        (line,) = [line for line in step.view.outline if "#email_field" in line]
        assert '"before ••• after"' in line
    page = write_trace_page(path, path.with_suffix(".html")).read_text()
    assert PASSWORD[-6:] not in page


async def test_prefix_is_redacted_in_earlier_steps_when_typing_is_interrupted(traced_session, path):
    await traced_session.run("enter_text", {"target": "Email", "text": PASSWORD})
    await traced_session.run("tap", {"target": "Password"})
    await press_keys(traced_session, PASSWORD[:8])
    assert PASSWORD[:8] not in read_text(path)


async def test_text_that_shares_only_a_prefix_is_restored(traced_session, path):
    text = f"{PASSWORD[:7]}other"
    await traced_session.run("enter_text", {"target": "Email", "text": text})
    await traced_session.run("tap", {"target": "Password"})
    await press_keys(traced_session, PASSWORD)
    for step in read_steps(path):
        assert [element.value for element in step.view.elements if element.key == "email_field"] == [text]
        assert any(text in line for line in step.view.outline)
