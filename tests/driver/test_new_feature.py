"""A whole feature in one file: it is callable, exported and traced with no edit to the driver, recorder or tracer."""

import json
from typing import Annotated

from bridge_server import connect
from bridge_server.commands.builtin import export
from bridge_server.commands.command import collect_commands, command
from bridge_server.commands.context import CommandContext
from bridge_server.commands.reply import CommandReply
from bridge_server.driver.app import App
from bridge_server.driver.steps import action_step
from bridge_server.mock import MockServer
from bridge_server.mock.bridge.method_group import MethodGroup as MockMethodGroup
from bridge_server.protocol.elements import Model
from bridge_server.protocol.methods.base import Method, MethodGroup, MethodKind, NoParams, Notification, Result


# 1. The method group, as in `protocol/methods/`.
class BatteryParams(Model):
    level: int


class GetBatteryResult(Result):
    level: int = 0


GET_BATTERY = Method("get_battery", NoParams, GetBatteryResult, MethodKind.QUERY)
SET_BATTERY = Method("set_battery", BatteryParams, Result, MethodKind.SETTING)
BATTERY_CHANGED = Notification("battery_changed", BatteryParams)
GROUP = MethodGroup((GET_BATTERY, SET_BATTERY), (BATTERY_CHANGED,))


# 2. Its implementation in the mock, as in `mock/bridge/`.
class BatteryMethods(MockMethodGroup):
    level = 100

    def register_methods(self, registry):
        registry.add_method(GET_BATTERY, self.get_battery)
        registry.add_method(SET_BATTERY, self.set_battery)
        self.notify_battery_changed = registry.add_notification(BATTERY_CHANGED)

    async def get_battery(self, _):
        return GetBatteryResult(success=True, level=self.level)

    async def set_battery(self, params):
        self.level = params.level
        self.notify_battery_changed(params)
        return Result(success=True)


# 3. The Python API, as in `driver/features/`. The test registers it as `App.battery`.
class Battery:
    def __init__(self, app):
        self.handle = app.handle

    async def get_level(self):
        return (await self.handle.send_query(GET_BATTERY, NoParams())).level

    @action_step(owner="app.battery")
    async def set_level(self, level):
        await self.handle.apply_setting(SET_BATTERY, BatteryParams(level=level))


# 4. The command, as in `commands/builtin/`.
@command("set_battery")
async def set_battery(context, level: Annotated[int, "Percent"]):
    """Set the battery level."""
    await (await context.get_app()).battery.set_level(level)
    return CommandReply(f"battery at {level}%")


async def test_new_feature_is_callable_exported_and_traced(monkeypatch, tmp_path):
    monkeypatch.setattr(App, "battery", property(Battery), raising=False)
    commands, trace_path = collect_commands(export) | {"set_battery": set_battery}, tmp_path / "trace.jsonl"
    notifications = []

    async with (
        MockServer(extra_groups=[BatteryMethods]) as mock,
        CommandContext(commands, mock.url, trace_path=trace_path) as context,
    ):
        app = await context.get_app()
        assert {method.name for method in GROUP.methods} <= set(app.health.capabilities)
        app.handle.notifications.subscribe(BATTERY_CHANGED, notifications.append)

        assert (await context.run_command("set_battery", {"level": "15"})).text == "battery at 15%"

        assert await app.battery.get_level() == 15
        assert notifications == [BatteryParams(level=15)]
        source = (await context.run_command("export_test", {})).text

    _, entry = map(json.loads, trace_path.read_text().splitlines())
    assert (entry["kind"], entry["call"]) == ("action", "app.battery.set_level(15)")

    exec(source, namespace := {})
    async with MockServer(extra_groups=[BatteryMethods]) as mock, connect(mock.url) as app:
        await namespace["test_flow"](app)
        assert await app.battery.get_level() == 15
