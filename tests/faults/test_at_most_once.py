"""With connections cut and the app frozen, killed and restarted, no action happens twice or is falsely reported."""

import asyncio
import random
import signal
from contextlib import ExitStack

import pytest
from yarl import URL

from bridge_server import BridgeError, NoAnswer, OutcomeUnknown, connect
from tests.support.proxy import FaultyProxy
from tests.support.reference_apps import start_reference_process

CELL_COUNT = 20
#: A tap's own timeout, the grace periods of its response and of the next read, and a margin for a slow machine.
TAP_TIMEOUT_SECONDS = 60


async def get_tapped_cells(app):
    return [event["target"] for event in (await app.call_tool("events")).value["events"]]


async def try_tap(app, key):
    """Tap, and return the minimum and maximum number of taps that the app can have received."""
    try:
        await asyncio.wait_for(app.locator(key).tap(), TAP_TIMEOUT_SECONDS)
    except OutcomeUnknown:
        return 0, 1
    except BridgeError:
        return 0, 0
    return 1, 1


async def test_no_tap_is_repeated_or_misreported_across_cuts_and_restarts(bridge, soak):
    generator = random.Random(11)
    launches, rounds = (5, 100) if soak else (2, 5)
    proxy, unknown_outcome_count = FaultyProxy(None), 0
    with ExitStack() as processes:
        process, url = processes.enter_context(start_reference_process(bridge))
        proxy.port = URL(url).port
        async with proxy.start_server() as through_proxy, connect(through_proxy) as app:
            for launch in range(launches):
                if launch:
                    process.kill()
                    assert await try_tap(app, "cell_1") != (1, 1)
                    process, url = processes.enter_context(start_reference_process(bridge))
                    proxy.port = URL(url).port
                async with connect(url) as direct_app:
                    for _ in range(rounds):
                        await direct_app.call_tool("reset")
                        await direct_app.open_link(f"reference://grid?n={CELL_COUNT}")
                        allowed = {}
                        for number in range(1, CELL_COUNT + 1):
                            # Half of the budgets end within the tap's own request or reply.
                            proxy.byte_budget = generator.randrange(generator.choice([700, 8000]))
                            allowed[f"cell_{number}"] = await try_tap(app, f"cell_{number}")
                        proxy.byte_budget = float("inf")

                        tapped = await get_tapped_cells(direct_app)
                        assert all(low <= tapped.count(key) <= high for key, (low, high) in allowed.items())
                        assert tapped, "no tap got through"
                        unknown_outcome_count += list(allowed.values()).count((0, 1))
    assert unknown_outcome_count, "no cut fell inside an action"


async def test_stopped_process_fails_the_call_and_receives_no_late_tap(bridge):
    with start_reference_process(bridge) as (process, url):
        async with connect(url) as app:
            await app.open_link("reference://grid?n=2")
            process.send_signal(signal.SIGSTOP)
            try:
                with pytest.raises(NoAnswer):
                    await asyncio.wait_for(app.locator("cell_1").tap(timeout=0), TAP_TIMEOUT_SECONDS)
            finally:
                process.send_signal(signal.SIGCONT)
            await app.locator("cell_2").tap()

            assert await get_tapped_cells(app) == ["cell_2"]
