"""A step that is declared here is exported and traced from its metadata alone."""

import json
from dataclasses import dataclass

from bridge_server.commands.session import Session
from bridge_server.driver.steps import action_step, assertion_step
from tests.support.replay import export_source


@dataclass
class Vault:
    handle: object

    @action_step(owner="app.vault", secret_arguments=("pin",), element_arguments=("keypad",))
    async def unlock(self, pin, attempt_count=1, keypad=None):
        pass

    @assertion_step(owner="app.vault")
    async def has_balance(self, amount):
        pass


@dataclass
class Keyboard:
    handle: object

    @action_step(owner="app.keyboard", text_argument="content")
    async def paste(self, content):
        pass

    @action_step(owner="app.keyboard", key_argument="character")
    async def strike(self, character):
        pass


async def test_new_step_is_exported_and_traced(mock, tmp_path):
    async with Session(mock.url, trace=tmp_path / "trace.jsonl") as session:
        app = await session.app()
        ref = next(element.ref for element in (await app.inspect()).elements if element.key == "email_field")
        await Vault(app.handle).unlock("839201", keypad=app.locator(ref))
        await Vault(app.handle).has_balance(12)
        source = await export_source(session)
    assert [line.strip() for line in source.splitlines()[-2:]] == [
        'await bridge_app.vault.unlock(os.environ["PIN"], keypad=bridge_app.locator(key="email_field"))',
        "await expect(bridge_app.vault).has_balance(12)",
    ]
    entries = [json.loads(line) for line in (tmp_path / "trace.jsonl").read_text().splitlines()[1:]]
    assert [(entry["kind"], entry["call"]) for entry in entries] == [
        ("action", f'app.vault.unlock("•••", keypad="{ref}")'),
        ("assertion", "expect(app.vault).has_balance(12)"),
    ]


async def test_new_text_and_key_steps_are_secret_only_for_secure_field(mock, tmp_path):
    async with Session(mock.url, trace=tmp_path / "trace.jsonl") as session:
        app = await session.app()
        for key, text in (("email_field", "ada"), ("password_field", "Zq7-kxw9")):
            await app.locator(key=key).tap()
            await Keyboard(app.handle).paste(text)
            for character in text[-2:]:
                await Keyboard(app.handle).strike(character)
        source = await export_source(session)
    assert [line.strip() for line in source.splitlines() if "keyboard" in line or line.endswith("]:")] == [
        'await bridge_app.keyboard.paste("ada")',
        'await bridge_app.keyboard.strike("d")',
        'await bridge_app.keyboard.strike("a")',
        'await bridge_app.keyboard.paste(os.environ["PASSWORD"])',
        'for key in os.environ["PASSWORD_2"]:',
        "await bridge_app.keyboard.strike(key)",
    ]
    calls = [json.loads(line)["call"] for line in (tmp_path / "trace.jsonl").read_text().splitlines()[1:]]
    assert [call.split('"')[1] for call in calls if "keyboard" in call] == ["ada", "d", "a", "•••", "•••", "•••"]
