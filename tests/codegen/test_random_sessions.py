"""Exports of seeded random sessions replay with the same app events, and fail when a checked input has no effect.

`MOBILE_BRIDGE_EXPORT_SESSIONS` sets the number of sessions, and `MOBILE_BRIDGE_EXPORT_SEED` the seed of the first.
`MOBILE_BRIDGE_EXPORT_APPS` sets how many instances of the app share the sessions. Pass `-s` to see the progress.
"""

import asyncio
import itertools
import os
import random
from contextlib import AsyncExitStack, ExitStack

import pytest

from bridge_server import ExpectationFailed, Refused
from bridge_server.commands.session import Session
from bridge_server.mock import MockServer
from tests.support.random_session import PASSWORD, RandomSession, is_checkable_input
from tests.support.reference_apps import BUILDS, launch_reference_app
from tests.support.replay import drop_inputs, export_source, get_events, replay

IS_SOAK = bool(os.environ.get("MOBILE_BRIDGE_SOAK"))
#: A session spends about half of its time waiting for animations and idle frames, so concurrent apps fill that time.
CONCURRENT_APP_COUNT = 4
#: The default timeout once an input has been dropped, so that the expected failure comes soon.
FAILURE_TIMEOUT_MS = 100
SOAK_SESSION_COUNT = 500


@pytest.fixture(autouse=True)
def password_variable(monkeypatch):
    monkeypatch.setenv("PASSWORD", PASSWORD)


def get_seeds(short_count):
    default_count = SOAK_SESSION_COUNT if IS_SOAK else short_count
    first_seed = int(os.environ.get("MOBILE_BRIDGE_EXPORT_SEED", "0"))
    return range(first_seed, first_seed + int(os.environ.get("MOBILE_BRIDGE_EXPORT_SESSIONS", default_count)))


def get_app_count(short_count):
    return int(os.environ.get("MOBILE_BRIDGE_EXPORT_APPS", CONCURRENT_APP_COUNT if IS_SOAK else short_count))


async def check_session(url, seed):
    async with Session(url) as session:
        random_session = RandomSession(session, seed)
        await random_session.run()
        source, expected_events = await export_source(session), await get_events(await session.app())
    try:
        assert "WARNING" not in source
        assert PASSWORD not in source
        assert await replay(source, url) == expected_events

        dropped_index, indexes = random.Random(seed).choice(random_session.checked_input_indexes), itertools.count()

        def break_app(app):
            def is_dropped(method, _):
                if not is_checkable_input(method) or next(indexes) != dropped_index:
                    return False
                app._engine.default_timeout_ms = FAILURE_TIMEOUT_MS
                return True

            drop_inputs(app, is_dropped)

        with pytest.raises((ExpectationFailed, Refused)) as failure:
            await replay(source, url, prepare_app=break_app)
        assert next(indexes) == dropped_index + 1, "the failure is not at the check of the dropped input"
        assert failure.value.code in ("not_met", "input_dropped")
    except (Exception, pytest.fail.Exception) as error:
        error.add_note(source)
        raise


async def check_sessions(urls, seeds):
    """Share `seeds` among the apps at `urls`, which run concurrently, and report every seed that fails."""
    remaining_seeds, errors = iter(seeds), {}

    async def run_worker(url):
        for seed in remaining_seeds:
            try:
                await check_session(url, seed)
            except (Exception, pytest.fail.Exception) as error:
                errors[seed] = error
            print(f"seed {seed}:", repr(errors[seed]) if seed in errors else "passed", flush=True)

    await asyncio.gather(*map(run_worker, urls))
    if errors:
        reports = [
            "\n".join([f"seed {seed}: {error!r}", *getattr(error, "__notes__", [])]) for seed, error in errors.items()
        ]
        pytest.fail("\n\n".join([f"these seeds failed: {sorted(errors)}", *reports[:5]]), pytrace=False)


async def test_exports_replay_and_detect_dropped_input_on_mock():
    async with AsyncExitStack() as stack:
        app_count = get_app_count(short_count=CONCURRENT_APP_COUNT)
        mocks = [await stack.enter_async_context(MockServer(port=0)) for _ in range(app_count)]
        await check_sessions([mock.url for mock in mocks], get_seeds(short_count=20))


@pytest.mark.parametrize("build", [BUILDS[name] for name in ("android", "compose", "ios")])
async def test_exports_replay_and_detect_dropped_input_on_sdk(build):
    with ExitStack() as stack:
        # One process suffices for a short run, which is dominated by the start-up and the JIT warm-up of each JVM.
        urls = [stack.enter_context(launch_reference_app(build)) for _ in range(get_app_count(short_count=1))]
        await check_sessions(urls, get_seeds(short_count=3))
