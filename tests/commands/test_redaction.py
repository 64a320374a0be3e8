"""Passwords in replies, errors, logs, traces and exports, with a bridge that redacts nothing."""

import json

import pytest

from bridge_server import BridgeError, Refused, Session
from bridge_server.commands import COMMANDS
from bridge_server.commands.command import Command
from bridge_server.commands.context import CommandContext
from bridge_server.commands.reply import CommandReply
from bridge_server.driver.steps import action_step

STRONG_PASSWORD = "tr0ub4dor&3"


@pytest.fixture(autouse=True)
def _disable_bridge_redaction(mock, monkeypatch):
    """Otherwise the mock would hide the host's leaks."""
    monkeypatch.setattr(mock.app.log_store.redactor, "find_matches", lambda *_: [])


async def enter_password(session, password):
    await session.run("enter_text", {"target": "Password", "text": password})


async def press_keys(session, keys):
    for key in keys:
        await session.run("press_key", {"key": key})


async def sign_in(session, email="ada@example.com"):
    await session.run("enter_text", {"target": "Email", "text": email})
    await session.run("tap", {"target": "Log In"})
    await session.run("wait_for_element", {"key": "status_text", "equals": "Wrong password"})


async def get_last_log_line(session):
    return (await session.run("get_logs", {})).text.splitlines()[-1]


@pytest.mark.parametrize(
    "keys",
    [
        [*"hunter2"],
        [*"hunter2x", "backspace"],
        [*"huntr2", "left", "left", "e"],
        [*"xhunter", "home", "delete", "end", "2"],
        [*"hunter", "space", "2"],
    ],
    ids=["characters", "backspace", "caret", "delete", "space"],
)
async def test_password_typed_key_by_key_is_in_neither_logs_nor_trace(mock, tmp_path, keys):
    async with Session(mock.url, trace=tmp_path / "run.jsonl") as session:
        await session.run("tap", {"target": "Password"})
        await press_keys(session, keys)
        await sign_in(session)
        assert await get_last_log_line(session) == "[info] Sign-in attempt: ada@example.com / •••"
    assert "hunter" not in (tmp_path / "run.jsonl").read_text()


async def test_password_shortened_with_backspace_is_redacted(session):
    await enter_password(session, STRONG_PASSWORD)
    await press_keys(session, ["backspace"])
    await sign_in(session)
    assert await get_last_log_line(session) == "[info] Sign-in attempt: ada@example.com / •••"


async def test_reply_data_is_redacted_and_keeps_its_types(session, mock):
    await enter_password(session, STRONG_PASSWORD)
    mock.app.set_text("status_text", f"{STRONG_PASSWORD} is wrong")
    assert (await session.run("get_text", {"key": "status_text"})).data == "••• is wrong"
    assert (await session.run("find_element", {"key": "status_text"})).data.text == "••• is wrong"
    assert STRONG_PASSWORD not in repr((await session.run("inspect", {})).data)
    typed = await session.run("enter_text", {"target": "Email", "text": f"a{STRONG_PASSWORD}b"})
    assert typed.data["value"] == "a•••b"
    assert STRONG_PASSWORD not in repr(typed.data)


async def test_password_is_redacted_before_text_is_truncated(session, mock):
    await enter_password(session, STRONG_PASSWORD)
    mock.app.set_text("status_text", "x" * 195 + STRONG_PASSWORD)
    assert "tr0u" not in (await session.run("inspect", {})).text


@pytest.mark.parametrize("password", [STRONG_PASSWORD, "swordfish", "4821"])
async def test_command_that_does_not_redact_leaks_nothing(mock, password):
    async def return_password(_):
        return CommandReply(f"got {password}", {"found": [password]})

    async def raise_password(_):
        raise Refused(f"got {password}")

    commands = {"leak": Command("leak", "", [], return_password), "fail": Command("fail", "", [], raise_password)}
    async with CommandContext(COMMANDS | commands, mock.url) as context:
        await context.run_command("enter_text", {"target": "Password", "text": password})
        reply = await context.run_command("leak", {})
        with pytest.raises(BridgeError) as caught:
            await context.run_command("fail", {})
    assert (reply.text, reply.data) == ("got •••", {"found": ["•••"]})
    assert password not in f"{caught.value} {caught.value!r}"


async def test_pin_in_tool_result_is_redacted_as_number_and_as_key(session):
    await enter_password(session, "4821")
    reply = await session.run("app_seed_items", {"count": 4821})
    assert "4821" not in f"{reply.text} {json.dumps(reply.serialize_data()['value'])}"
    assert "•••" in reply.text


async def test_password_that_is_a_common_word_changes_no_text_key_or_source(session):
    await enter_password(session, "password")
    await sign_in(session)
    outline = await session.run("inspect", {})
    source = (await session.run("export_test", {})).text

    assert 'text "Wrong password" #status_text' in outline.text
    assert "•••" not in f"{outline.text} {outline.serialize_data()}"
    assert await get_last_log_line(session) == "[info] Sign-in attempt: ada@example.com / •••"
    assert 'locator(key="password_field").enter_text(os.environ["SECRET"])' in source
    assert source.count("os.environ") == 1
    assert '"Wrong password"' in source


@pytest.mark.parametrize("password", ["test", "e", "1"])
async def test_weak_password_is_exported_only_where_it_was_typed(session, password):
    await enter_password(session, password)
    await sign_in(session, f"{password}@example.com")
    await session.run("enter_text", {"target": "Email", "text": password})
    source = (await session.run("export_test", {})).text

    assert await get_last_log_line(session) == f"[info] Sign-in attempt: {password}@example.com / •••"
    assert f'enter_text("{password}@example.com")' in source
    assert 'locator(key="password_field").enter_text(os.environ["PASSWORD"])' in source
    assert source.count("os.environ") == 1


async def test_key_that_equals_the_password_is_preserved(mock, tmp_path):
    async with Session(mock.url, trace=tmp_path / "run.jsonl") as session:
        await enter_password(session, "counter_text")
        await session.run("open_link", {"url": "reference://controls"})
        reply = await session.run("wait_for_element", {"key": "counter_text"})
        source = (await session.run("export_test", {})).text
    assert "#counter_text" in reply.text
    assert reply.serialize_data()["key"] == "counter_text"
    assert 'locator(key="counter_text")' in source
    assert 'locator(key=\\"counter_text\\")' in (tmp_path / "run.jsonl").read_text()


@pytest.mark.parametrize(("text", "password"), [("Order 1000", "1000"), ("Continue", "Continue"), ("Try 2!", "Try 2!")])
async def test_text_on_screen_before_password_was_typed_is_preserved(mock, tmp_path, text, password):
    mock.app.set_text("status_text", text)
    async with Session(mock.url, trace=tmp_path / "run.jsonl") as session:
        await enter_password(session, password)
        reply = await session.run("wait_for_element", {"key": "status_text", "equals": text})
        source = (await session.run("export_test", {})).text
        await sign_in(session)
        assert await get_last_log_line(session) == "[info] Sign-in attempt: ada@example.com / •••"
    assert f'"{text}"' in reply.text
    assert reply.data.text == text
    assert f'"{text}"' in source
    assert f'"text":"{text}"' in (tmp_path / "run.jsonl").read_text()


async def test_secret_argument_makes_a_plain_field_secure(mock, tmp_path):
    async with Session(mock.url, trace=tmp_path / "run.jsonl") as session:
        replies = [await session.run("enter_text", {"target": "Email", "text": "q7z", "secret": True})]
        replies += [await session.run("press_key", {"key": "é"}), await session.run("inspect", {})]
        source = (await session.run("export_test", {})).text
    trace = [json.loads(line) for line in (tmp_path / "run.jsonl").read_text().splitlines()[1:]]

    assert mock.app.find_view("email_field").content == "q7zé"
    assert all("q7z" not in f"{reply.text} {reply.data}" for reply in replies)
    assert 'enter_text(os.environ["EMAIL"], secret=True)' in source
    assert trace[0]["call"].endswith('enter_text("•••", secret=True)')
    assert all("q7z" not in json.dumps(step["view"]["elements"]) for step in trace)


async def test_link_and_assertion_that_contain_the_password_read_the_environment(session, mock):
    await enter_password(session, STRONG_PASSWORD)
    mock.app.set_text("status_text", f"{STRONG_PASSWORD} is wrong")
    await session.run("wait_for_element", {"key": "status_text", "equals": f"{STRONG_PASSWORD} is wrong"})
    await session.run("open_link", {"url": "reference://login?p=tr0ub4dor%263"})
    source = (await session.run("export_test", {})).text

    assert 'os.environ["PASSWORD"] + " is wrong"' in source
    assert '"reference://login?p=" + urllib.parse.quote(os.environ["PASSWORD"], safe="")' in source
    assert "import urllib.parse" in source
    assert "tr0ub4dor" not in source


async def test_corrected_keystrokes_are_exported_as_one_secret(session):
    await session.run("tap", {"target": "Password"})
    await press_keys(session, [*"huntx", "backspace", *"er2"])
    source = (await session.run("export_test", {})).text
    assert source.count("os.environ") == 1
    assert "backspace" not in source


async def test_argument_that_a_step_declares_secret_is_redacted_in_logs(app, mock):
    class Vault:
        handle = app.handle

        @action_step(owner="app.vault", secret_arguments=("api_key",))
        async def unlock_vault(self, api_key):
            mock.app.log_store.add_line("info", f"unlocked with {api_key}")

    await Vault().unlock_vault(STRONG_PASSWORD)
    assert await app.logs() == ["[info] unlocked with •••"]


async def test_pin_passed_to_a_tool_as_a_number_is_exported_from_the_environment(session):
    await enter_password(session, "4821")
    await session.run("app_seed_items", {"count": 4821})
    source = (await session.run("export_test", {})).text
    assert 'call_tool("seed_items", count=int(os.environ["PASSWORD"]))' in source
    assert "4821" not in source
