"""With several apps running, the host never guesses, and never moves from one to another."""

import asyncio
import random
from collections import Counter
from contextlib import AsyncExitStack

import pytest

from bridge_server import NoApp, Session, connect
from bridge_server.discovery.finder import discover_apps, list_running_apps
from tests.support.servers import (
    create_mock_app,
    never_respond,
    reserve_port,
    respond_with,
    restrict_discovery_to_ports,
    run_server,
    stop_mock,
)

INVALID_RESPONSES = [
    b"\x00\xff" * 99,
    b"HTTP/1.1 200 OK\r\n\r\n<html>",
    b"HTTP/1.1 200 OK\r\n\r\n[]",
    b"HTTP/1.1 500 No\r\n\r\n",
]


@pytest.fixture
async def start():
    async with AsyncExitStack() as stack:
        yield stack.enter_async_context


@pytest.fixture
def ports(monkeypatch):
    """Four ports, which are all that discovery probes."""
    reserved = [reserve_port() for _ in range(4)]
    restrict_discovery_to_ports(monkeypatch, *(numbers := [sock.getsockname()[1] for sock in reserved]))
    yield numbers
    for sock in reserved:
        sock.close()


async def test_eleven_apps_are_listed_beside_unresponsive_and_invalid_ports(start, monkeypatch):
    apps = [await start(create_mock_app(f"App{index}")) for index in range(11)]
    others = [
        (await start(run_server(handler)))[1] for handler in (never_respond, *map(respond_with, INVALID_RESPONSES))
    ]
    restrict_discovery_to_ports(monkeypatch, *others, *(app.port for app in apps))

    result = await discover_apps(None)

    assert {app.address for app in result.apps} == {app.url for app in apps}
    assert Counter("not a bridge" in problem.text for problem in result.problems) == {True: 4, False: 1}


async def test_ambiguous_or_unknown_app_query_taps_nothing(start, ports):
    shop, bank = [
        await start(create_mock_app(name, port=port)) for name, port in zip(["Shop", "Bank"], ports, strict=False)
    ]

    for name in (None, shop.bridge.health.platform):
        async with Session(name) as session:
            with pytest.raises(NoApp, match="several_apps: 2 apps") as refusal:
                await session.run("tap", {"target": "Remember me"})
        assert shop.url in refusal.value.message
        assert bank.url in refusal.value.message
    with pytest.raises(NoApp, match='no running app is called "Sho"'):
        async with connect("Sho"):
            pass
    assert not shop.app.events
    assert not bank.app.events


async def test_app_is_selected_by_name_id_or_device(start, ports):
    await start(create_mock_app("Shop", port=ports[0], device="iPad"))
    bank = await start(create_mock_app("Bank", port=ports[1], device="Zoë’s iPhone", device_id="AB-12"))

    for name in ("Bank", " bank ", "com.example.bank", "zoe\u0308's  iphone", "ab-12"):
        assert [app.address for app in await list_running_apps(name)] == [bank.url]


async def test_each_app_keeps_its_own_refs_logs_and_tools(start, ports):
    shop, bank = [
        await start(create_mock_app(name, port=port)) for name, port in zip(["Shop", "Bank"], ports, strict=False)
    ]
    bank.app.register_tool("pay", "", lambda: None)

    async with Session() as session:
        listed = (await session.run("list_apps", {})).text.splitlines()
        await session.run("connect", {"app": "Shop"})
        await session.run("open_link", {"url": "reference://controls"})
        await session.run("tap", {"target": "log_button"})
        ref = (await session.run("find_element", {"target": "Increment"})).data.ref
        assert "app_pay" not in [tool["name"] for tool in await session.definitions()]

        await session.run("connect", {"app": "Bank"})
        assert "app_pay" in [tool["name"] for tool in await session.definitions()]
        assert (await session.run("get_logs", {})).data == []

        await session.run("connect", {"app": "Shop"})
        assert "Count: 1" in (await session.run("tap", {"target": ref})).text
        assert (await session.run("get_logs", {})).data
    assert f'"Shop" com.example.shop {shop.bridge.health.platform} {shop.url}' in listed


async def test_restart_on_another_port_is_followed(start, ports):
    first = await start(create_mock_app("Shop", port=ports[0]))
    async with connect() as app:
        await stop_mock(first)
        bank, second = (
            await start(create_mock_app("Bank", port=ports[0])),
            await start(create_mock_app("Shop", port=ports[1])),
        )

        await app.locator("Remember me").tap()

    assert (len(bank.app.events), len(second.app.events)) == (0, 1)


async def test_other_simulator_on_the_same_port_receives_no_tap(start, ports):
    first = await start(create_mock_app("Shop", port=ports[0], device="iPhone 16", device_id="A"))
    async with connect(first.url) as app:
        await stop_mock(first)
        second = await start(create_mock_app("Shop", port=ports[0], device="iPhone 16", device_id="B"))

        with pytest.raises(NoApp, match="no longer running"):
            await app.locator("Remember me").tap()
    assert not second.app.events


async def test_concurrent_instance_is_not_mistaken_for_a_restart(start, ports):
    first = await start(create_mock_app("Shop", port=ports[0]))
    async with connect() as app:
        duplicate = await start(create_mock_app("Shop", port=ports[1]))
        first.drop_connections()
        await app.route()
        await stop_mock(first)

        with pytest.raises(NoApp, match="no longer running"):
            await app.route()
        again = await start(create_mock_app("Shop", port=ports[2]))
        await app.locator("Remember me").tap()

    assert (len(duplicate.app.events), len(again.app.events)) == (0, 1)


async def test_thousand_taps_arrive_at_the_right_apps_while_others_restart_and_swap_ports(start, ports):
    generator = random.Random(1)
    running, launches, accepted = {}, [], Counter()

    async def launch_instance(name, port):
        running[name] = await start(create_mock_app(name, port=port))
        launches.append(running[name])

    async def swap_ports(one, other):
        await asyncio.gather(stop_mock(running[one]), stop_mock(running[other]))
        here, there = running[one].port, running[other].port
        await asyncio.gather(launch_instance(one, there), launch_instance(other, here))

    for name, port in zip("ABCD", ports, strict=True):
        await launch_instance(name, port)
    apps = {name: await start(connect(name)) for name in running}

    async def send_taps(name):
        for _ in range(20):
            await apps[name].locator(key="remember_switch").tap()
            accepted[name] += 1

    for _ in range(25):
        names = generator.sample(list(apps), 4)
        await asyncio.gather(send_taps(names[0]), send_taps(names[1]), swap_ports(*names[2:]))

    received = Counter()
    for instance in launches:
        received[instance.bridge.health.app_name] += len(instance.app.events)
    assert accepted.total() == 1000
    assert received == accepted
