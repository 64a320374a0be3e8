"""Logs, errors and hot reload of a program without Flutter, on the real Dart VM."""

import asyncio
import re
from contextlib import suppress

import pytest

from bridge_server import connect
from bridge_server.commands import COMMANDS
from bridge_server.commands.context import CommandContext
from bridge_server.commands.session import Session
from bridge_server.errors import NoAnswer, NoApp
from tests.support.dart_sandbox import NO_AUTH_CODES, NO_DDS, edit_main_source
from tests.support.error_codes import raises_code

pytestmark = pytest.mark.dart

VM_OPTIONS = {"codes, DDS": [], "codes": [NO_DDS], "DDS": [NO_AUTH_CODES], "bare": [NO_AUTH_CODES, NO_DDS]}


@pytest.fixture(scope="module", params=VM_OPTIONS)
def program(shared_dart_sandbox, request):
    return shared_dart_sandbox.start_worker(f"{request.param_index}/worker", *VM_OPTIONS[request.param])


@pytest.fixture
async def worker(program, entered_dart_sandbox):
    async with connect(program.uri) as app:
        await app.clear_logs()
        yield app


async def run_command(app, command="none", **params):
    return await app.rpc("ext.worker.run", {"command": command, **params})


async def wait_for_logs(app, line_count):
    """Return the log once it has `line_count` lines. An event may arrive after the response to its call."""
    async with asyncio.timeout(30):
        while len(lines := await app.logs()) < line_count:
            await asyncio.sleep(0.02)
    return lines


async def test_log_messages_are_complete(worker):
    long_text = "é" * 5000
    await run_command(worker, "print", text="one\ntwo")
    await run_command(worker, "write_bytes", text="你好\n")
    await wait_for_logs(worker, 3)
    await run_command(worker, "log", text=long_text)
    await run_command(worker, "log", text="low", level=900)
    assert await wait_for_logs(worker, 5) == [
        *("[info] one", "[info] two", "[info] 你好"),
        *(f"[info] worker: {long_text}", "[warn] worker: low"),
    ]
    assert await worker.logs(limit=1) == ["[warn] worker: low"]
    assert await worker.errors() == []


async def test_untrusted_client_is_refused_if_vm_has_auth_code(program, entered_dart_sandbox):
    async with CommandContext(COMMANDS, program.uri, is_client_trusted=False) as context:
        try:
            await context.run_command("get_logs", {})
            error_code = None
        except NoApp as error:
            error_code = error.code
    assert error_code == ("token_required" if "=" in program.uri else None)


async def test_errors_have_stack_traces(worker):
    await run_command(worker, "write_stderr", text="Disk full")
    await wait_for_logs(worker, 1)
    await run_command(worker, "log_error", text="x" * 300)
    await wait_for_logs(worker, 2)
    errors = await worker.errors()
    assert [error.message for error in errors] == ["Disk full", f"Checkout failed: Bad state: {'x' * 300}"]
    assert all(error.stack.startswith("#0      main.") and len(error.stack) > 128 for error in errors)


async def test_hot_reload_changes_code_and_keeps_state(worker, program):
    call_count = (await run_command(worker))["callCount"]
    edit_main_source(program.directory, "=> 'hello';", "=> 'hello' +;")
    with raises_code("reload_failed") as raised:
        await worker.hot_reload()
    assert re.search(r"main\.dart:\d+:\d+: Error: Expected an identifier", raised.value.message)
    assert (await run_command(worker))["greeting"] == "hello"

    edit_main_source(program.directory, "'hello' +;", "'goodbye';")
    assert str(await worker.hot_reload()) == "reloaded"
    assert await run_command(worker) == {"greeting": "goodbye", "callCount": call_count + 2}


async def test_methods_that_need_flutter_are_unsupported(worker):
    [region] = (await worker.inspect()).elements
    assert region.opaque.toolkit == "Dart"
    assert region.opaque.remedy in await worker.outline()
    for method in (worker.locator("Save").tap, worker.locator("Save").count, worker.screenshot):
        with raises_code("unsupported") as raised:
            await method()
        assert "get_logs" in raised.value.hint
    with raises_code("unsupported") as raised:
        await worker.hot_reload(restart=True)
    assert "flutter run" in raised.value.hint


async def test_earlier_logs_are_replayed_in_order_without_auth_codes(entered_dart_sandbox, tmp_path, caplog):
    caplog.set_level("DEBUG")
    program = entered_dart_sandbox.start_worker("replayed", "--print-dtd")
    async with connect(program.uri) as app:
        await run_command(app, "log", text="first " * 50)
        await wait_for_logs(app, 5)
        await run_command(app, "print", text="second")
        await wait_for_logs(app, 6)
    async with Session(program.uri, trace=tmp_path / "trace") as session:
        command_names = ("list_apps", "connect", "hot_reload", "get_logs", "export_test")
        replies = {name: await session.run(name, {}) for name in command_names}
    logs = replies["get_logs"].text
    assert logs.splitlines()[-2:] == [f"[info] worker: {'first ' * 50}", "[info] second"]
    assert f"listening on {program.origin}/•••/" in logs
    all_output = f"{replies}{caplog.text}{(tmp_path / 'trace').read_text()}"
    assert program.auth_code not in all_output
    assert program.search_output(r"DTD.* ws://[^/]+/(\S+)") not in all_output


async def test_exception_that_pauses_isolate_is_logged_as_error(entered_dart_sandbox):
    program = entered_dart_sandbox.start_worker("pausing", "--pause-isolates-on-unhandled-exceptions")
    async with connect(program.uri) as app:
        await app.clear_logs()
        await run_command(app, "throw", text="boom")
        assert await wait_for_logs(app, 1) == ["[error] Bad state: boom"]
        with raises_code("paused") as raised:
            await app.hot_reload()
    assert "exception" in raised.value.message


async def test_program_that_waits_for_debugger_is_paused(entered_dart_sandbox):
    directory = entered_dart_sandbox.create_project("waiting", "worker.dart")
    program = entered_dart_sandbox.start_project(directory, "--pause-isolates-on-start", until="DevTools")
    async with connect(program.uri) as app:
        with raises_code("paused") as raised:
            await app.inspect()
    assert "before main" in raised.value.message


async def test_exited_program_raises_no_app(entered_dart_sandbox):
    async with connect(entered_dart_sandbox.start_worker("exiting", NO_DDS).uri) as app:
        with suppress(NoAnswer):
            await run_command(app, "throw", text="boom")
        with pytest.raises(NoApp):
            await wait_for_logs(app, 1000)
