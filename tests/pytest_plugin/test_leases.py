import asyncio
from contextlib import AsyncExitStack

import pytest

from bridge_server import NoApp
from bridge_server.mock import MockServer
from bridge_server.pytest_plugin.leases import acquire_lease, parse_app_queries

# If another worker reset the app or typed into it during a test, the app's events would differ.
SUITE = """
    import os, time
    import pytest
    from bridge_server import expect

    @pytest.mark.parametrize("number", range({count}))
    async def test_exclusive_use(app, number, worker_id):
        start_ns = time.monotonic_ns()
        await app.locator("Email").enter_text(f"test {{number}}")
        events = (await app.call_tool("events")).value["events"]
        assert [event["value"] for event in events if event["type"] == "text"] == [f"test {{number}}"]
        await expect(app).to_have_route("login")
        with open("uses.txt", "a") as uses:
            print(app.health.instance_id, start_ns, time.monotonic_ns(), worker_id, file=uses)
"""


@pytest.fixture
async def mocks(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / ".cache"))
    async with AsyncExitStack() as stack:
        yield [await stack.enter_async_context(MockServer()) for _ in range(4)]


def read_uses(project):
    return sorted(line.split() for line in (project.root / "uses.txt").read_text().splitlines())


async def test_four_workers_run_200_tests_each_on_an_app_of_its_own(project, mocks):
    project.write_files(SUITE.format(count=200))
    run = await project.run_pytest("-n4", MOBILE_BRIDGE_PORTS=",".join(str(mock.port) for mock in mocks))
    run.assert_ends_with("200 passed")
    pairs = {(app, worker) for app, _, _, worker in read_uses(project)}
    assert len(pairs) == len({app for app, _ in pairs}) == len({worker for _, worker in pairs}) == 4


async def test_workers_that_share_one_app_never_overlap(project, mock):
    project.write_files(SUITE.format(count=20))
    (await project.run_pytest("-n2", "--bridge-app", mock.url)).assert_ends_with("20 passed")
    uses = sorted((int(start_ns), int(end_ns)) for _, start_ns, end_ns, _ in read_uses(project))
    times = [time_ns for use in uses for time_ns in use]
    assert times == sorted(times)


async def test_equivalent_addresses_share_one_lease(mocks):
    lease = await acquire_lease([mocks[0].url], None)
    waiting = asyncio.create_task(acquire_lease([f"localhost:{mocks[0].port}"], None))
    assert not (await asyncio.wait([waiting], timeout=0.2))[0]
    lease.release()
    (await waiting).release()


async def test_stopped_app_is_skipped_with_warning(mocks):
    stopped, running, *_ = mocks
    stopped.close()
    await stopped.wait_closed()
    with pytest.warns(UserWarning, match=f"nothing is listening at {stopped.url}"):
        lease = await acquire_lease([stopped.url, running.url], 0)
    lease.release()
    assert lease.app_query == running.url


async def test_different_apps_are_refused_unless_one_is_named(mocks, monkeypatch):
    async with MockServer(app_name="Bank", app_id="example.bank") as bank:
        monkeypatch.setenv("MOBILE_BRIDGE_PORTS", f"{mocks[0].port},{bank.port}")
        with pytest.raises(NoApp) as error:
            await acquire_lease([], 0)
        assert error.value.code == "several_apps"
        lease = await acquire_lease(["bank"], 1)
    lease.release()
    assert lease.app_query == bank.url


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([""], []),
        (["18118, 18119,", "18118"], ["18118", "18119"]),
        (["http://127.0.0.1:1/ localhost:2"], ["http://127.0.0.1:1/", "localhost:2"]),
        ([" Pixel 9 ", "iPhone14,2"], ["Pixel 9", "iPhone14,2"]),
    ],
)
def test_address_lists_are_split_and_names_are_not(values, expected):
    assert parse_app_queries(values) == expected
