"""A crash or a restart fails the test during which it happened, and no other."""

import asyncio

import pytest

from bridge_server.mock import MockServer
from bridge_server.tracing import trace_file

PREAMBLE = """
    import asyncio, time
    import pytest
    from bridge_server import AppCrashed, NoApp, connect, expect

    @pytest.fixture(autouse=True)
    def wait_for_app():
        asyncio.run(wait_for_instance())

    async def wait_for_instance(excluded_id=None):
        while True:
            try:
                async with connect() as app:
                    if app.health.instance_id != excluded_id:
                        return
            except NoApp:
                await asyncio.sleep(0.02)
"""


def raise_delayed_error():
    raise RuntimeError("Delayed failure")


@pytest.fixture
async def restarting_url():
    """The address of a mock that is started again whenever it stops. Its tools stop it 150 ms after their call."""
    url = asyncio.get_running_loop().create_future()

    async def serve_instance(port):
        async with MockServer(port) as mock:
            post = mock.app.display.thread.post_task
            mock.app.register_tool("crash_soon", "Crashes.", lambda: bool(post(0.15, raise_delayed_error)))
            mock.app.register_tool("exit_soon", "Exits.", lambda: bool(post(0.15, mock.close)))
            if not url.done():
                url.set_result(mock.url)
            await mock.wait_closed()
        return mock.port

    async def serve_instances():
        port = 0
        while True:
            port = await serve_instance(port)

    task = asyncio.create_task(serve_instances())
    yield await url
    task.cancel()
    await asyncio.wait([task])


def read_last_errors(project):
    """Return the error of the last entry of each trace, by test name."""
    errors = {}
    for path in project.traces:
        with trace_file.read_trace(path) as (_, entries):
            errors[path.name.partition("-")[0]] = list(entries)[-1].error
    return errors


async def test_crash_after_last_action_fails_that_test_with_stack_and_trace(project, restarting_url):
    suite = """
    @pytest.fixture
    async def crashing_teardown(app):
        yield
        await app.call_tool("crash_soon")

    async def test_awaiting(app):
        await app.call_tool("crash_soon")
        await asyncio.sleep(0.5)

    async def test_blocking(app):
        await app.call_tool("crash_soon")
        time.sleep(0.5)

    async def test_returning(app):
        await app.call_tool("crash_soon")

    async def test_teardown(crashing_teardown): ...

    async def test_next(app):
        await expect(app).to_have_route("login")
    """
    project.write_files(PREAMBLE + suite)

    run = await project.run_pytest(MOBILE_BRIDGE_APP=restarting_url)

    run.assert_ends_with("3 failed, 2 passed, 1 error")
    assert run.output.count("raise_delayed_error") >= 4
    errors = read_last_errors(project)
    assert errors.keys() == {"test_awaiting", "test_blocking", "test_returning", "test_teardown"}
    assert all("crashed: " in error and "raise_delayed_error" in error for error in errors.values())


async def test_restart_fails_that_test_unless_it_is_expected(project, restarting_url):
    suite = """
    async def restart_app(app):
        instance_id = app.health.instance_id
        await app.call_tool("exit_soon")
        await wait_for_instance(excluded_id=instance_id)

    async def test_unnoticed(app):
        await restart_app(app)

    async def test_followed(app):
        await restart_app(app)
        await expect(app).to_have_route("login")

    @pytest.mark.bridge_allow_restart
    async def test_marked(app):
        await restart_app(app)
        await expect(app).to_have_route("login")

    async def test_expected_crash(app):
        await app.open_link("reference://controls")
        with pytest.raises(AppCrashed):
            await app.locator("Crash").tap()

    async def test_next(app): ...
    """
    project.write_files(PREAMBLE + suite)

    run = await project.run_pytest("--strict-markers", MOBILE_BRIDGE_APP=restarting_url)

    run.assert_ends_with("2 failed, 3 passed")
    errors = read_last_errors(project)
    assert errors.keys() == {"test_unnoticed", "test_followed"}
    assert all("restarted: " in error for error in errors.values())


async def test_exit_after_last_action_fails_that_test(project, mock):
    mock.app.register_tool("exit_soon", "Exits.", lambda: bool(mock.app.display.thread.post_task(0.15, mock.close)))
    project.write_files("async def test_exit(app): await app.call_tool('exit_soon')")

    run = await project.run_pytest(MOBILE_BRIDGE_APP=mock.url)

    run.assert_ends_with("1 failed")
    assert "no_app: " in read_last_errors(project)["test_exit"]
