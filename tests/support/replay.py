"""Runs the source of an exported test in process."""

import asyncio

from bridge_server import connect

BUSY_TIMEOUT_SECONDS = 30


async def export_source(session):
    return (await session.run("export_test", {})).text


async def get_events(app):
    """Read the events with a raw request, which is not recorded as a step. Retry it while the UI thread is busy."""
    async with asyncio.timeout(BUSY_TIMEOUT_SECONDS):
        while (response := await app.rpc("call_tool", {"name": "events"})).get("error", {}).get("code") == "busy":
            await asyncio.sleep(0.05)
    assert response["success"], response
    return response["result"]["events"]


async def replay(source, url, *, timeout=5000, prepare_app=None):
    """Reset the app at `url`, run the test in `source` on a new connection, and return the app's events."""
    namespace = {}
    exec(compile(source, "exported", "exec"), namespace)
    async with connect(url, timeout=timeout) as app:
        await app.call_tool("reset")
        if prepare_app:
            prepare_app(app)
        await namespace["test_flow"](app)
        return await get_events(app)


def drop_inputs(app, is_dropped):
    """Break the app: acknowledge, but do not deliver, each request for which `is_dropped(method, params)` is true."""
    backend = app.handle.backend
    call = backend.call

    async def call_unless_dropped(method, params, timeout):
        if is_dropped(method, params):
            return method.result(success=True)
        return await call(method, params, timeout)

    backend.call = call_unless_dropped


async def run_and_cancel(session, command, arguments, *, request_count):
    """Run a command, and cancel it while its request number `request_count` is in flight, unless it ends before."""
    backend = (await session.app()).handle.backend
    call, sent_count = backend.call, 0

    async def count_and_call(method, params, timeout):
        nonlocal sent_count
        if (sent_count := sent_count + 1) == request_count:
            asyncio.get_running_loop().call_soon(task.cancel)
        return await call(method, params, timeout)

    backend.call = count_and_call
    task = asyncio.create_task(session.run(command, arguments))
    await asyncio.wait([task])
    del backend.call
    if not task.cancelled():
        task.result()
    return task.cancelled()
