import asyncio
import base64
import gc
import io
import json
import os
import shutil
import sys
import tracemalloc
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters
from PIL import Image

from bridge_server import BadRequest, Refused, Session
from bridge_server.tracing import trace_file
from bridge_server.tracing.trace_page import write_trace_page
from tests.support.reference_apps import MOBILE_BRIDGE
from tests.support.traces import read_steps

VERSION_1_TRACE = Path(__file__).with_name("version-1.jsonl")


def decode_screenshot(step):
    return Image.open(io.BytesIO(base64.b64decode(step.view.picture.partition(",")[2]))).convert("RGB")


async def test_step_has_outline_diff_screenshot_logs_and_timing(traced_session, path):
    await traced_session.run("open_link", {"url": "reference://controls"})
    await traced_session.run("tap", {"target": "Increment"})
    await traced_session.run("tap", {"target": "Log"})
    with pytest.raises(Refused):
        await traced_session.run("tap", {"target": "Disabled", "timeout": 50})
    _, increment_step, log_step, refused_step = read_steps(path)
    assert increment_step.call == 'app.locator("Increment").tap()'
    assert '"Count: 1"' in increment_step.reply
    assert any('text "Count: 1" #counter_text' in line for line in increment_step.view.outline)
    assert decode_screenshot(increment_step).size == (390, 844)
    assert (increment_step.logs, log_step.logs, refused_step.logs) == ((), ("[info] Hello from the reference app",), ())
    assert refused_step.error.startswith("disabled: ")
    assert refused_step.seconds >= 0.05
    assert increment_step.at < log_step.at < refused_step.at


async def test_no_screenshot_is_taken_without_a_trace(session, mock, monkeypatch):
    backend, method_names = (await session.app()).handle.backend, []
    call = backend.call
    monkeypatch.setattr(
        backend, "call", lambda method, *arguments: method_names.append(method.name) or call(method, *arguments)
    )
    await session.run("tap", {"target": "Remember me"})
    assert "tap" in method_names
    assert not {"screenshot", "get_logs"} & set(method_names)


async def test_password_is_redacted_in_earlier_steps_and_their_screenshots(traced_session, path):
    password = 'pa"ss wörd'
    await traced_session.run("open_link", {"url": "reference://login?p=pa%22ss%20w%C3%B6rd"})
    await traced_session.run("enter_text", {"target": "Email", "text": password})
    assert "rd" in read_steps(path)[1].call
    await traced_session.run("enter_text", {"target": "Password", "text": password, "submit": True})
    steps = read_steps(path)
    text = "".join(step.model_dump_json(exclude={"view": {"picture"}}) for step in steps)
    assert "ss w" not in text
    assert "ss%20w" not in text
    for step in steps[1:3]:
        box = next(element.bounds for element in step.view.elements if element.key == "email_field")
        assert decode_screenshot(step).crop((box.x, box.y, box.x + box.width, box.y + box.height)).getbbox() is None
    assert list(path.parent.iterdir()) == [path]


async def test_trace_does_not_overwrite_existing_file(mock, path):
    async with Session(mock.url, trace=path), Session(mock.url, trace=path):
        assert sorted(path.parent.iterdir()) == [path.with_name("run-2.jsonl"), path]


async def test_unwritable_trace_does_not_fail_step(mock, traced_session, path):
    path.unlink()
    path.mkdir()
    assert "The trace has stopped" in (await traced_session.run("tap", {"target": "Remember me"})).text
    assert len(mock.app.events) == 1


@pytest.mark.parametrize(
    "delete",
    [Path.unlink, lambda path: path.write_bytes(b""), lambda path: shutil.rmtree(path.parent)],
    ids=["file", "content", "directory"],
)
async def test_trace_deleted_during_run_is_recreated_with_header(traced_session, path, delete):
    await traced_session.run("tap", {"target": "Remember me"})
    delete(path)
    await traced_session.run("tap", {"target": "Email"})
    delete(path)
    await traced_session.run("enter_text", {"target": "Password", "text": "correct horse"})
    await traced_session.run("tap", {"target": "Remember me"})

    assert [step.call.split('"')[1] for step in read_steps(path)] == ["Password", "Remember me"]
    assert write_trace_page(path, path.with_suffix(".html")).exists()


@pytest.mark.parametrize("free_byte_count", [0, 1000], ids=["at the start", "during the run"])
async def test_server_on_full_disk_runs_every_call_and_reports_once(mock, path, free_byte_count):
    # RLIMIT_FSIZE makes writes to regular files fail as a full disk does, without the privileges of a mount.
    limit = f"resource.setrlimit(resource.RLIMIT_FSIZE, ({free_byte_count}, {free_byte_count}))"
    program = f"import resource, runpy; {limit}; runpy.run_module('bridge_server', run_name='__main__')"
    arguments = ["-B", "-c", program, "serve", "--app", mock.url, "--trace", str(path)]
    environment = {name: value for name, value in os.environ.items() if name.startswith("PYTHON")}
    async with Client(StdioServerParameters(command=sys.executable, args=arguments, env=environment)) as client:
        results = [await client.call_tool("tap", {"target": "Remember me"}) for _ in range(3)]

    assert [result.is_error for result in results] == [False] * 3
    assert ["The trace has stopped" in result.content[0].text for result in results] == [True, False, False]
    assert len(mock.app.events) == 3


async def test_trace_of_killed_server_converts_to_page(mock, path):
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    server = await asyncio.create_subprocess_exec(*MOBILE_BRIDGE, "serve", "--app", mock.url, "--trace", path, **pipes)
    initialize_params = {
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": "test", "version": "1"},
    }
    try:
        for method, params in (
            ("initialize", initialize_params),
            ("tools/call", {"name": "tap", "arguments": {"target": "Email"}}),
        ):
            server.stdin.write(
                json.dumps({"jsonrpc": "2.0", "id": method, "method": method, "params": params}).encode()
            )
            server.stdin.write(b"\n")
            while json.loads(await server.stdout.readline()).get("id") != method:
                pass
    finally:
        server.kill()
        await server.communicate()
    with path.open("ab") as file:
        file.write(b'{"call":"app.locator(\\"half')

    command = await asyncio.create_subprocess_exec(*MOBILE_BRIDGE, "trace", path, stdout=asyncio.subprocess.PIPE)
    page = Path((await command.communicate())[0].decode().strip())
    assert page == path.with_suffix(".html")
    assert page.read_text().count('data-kind="step"') == 1


async def test_thousand_steps_are_traced_and_converted_in_bounded_memory(traced_session, path, mock, monkeypatch):
    app = await traced_session.app()
    app._engine.step_runner.listeners.pop(0)  # The recorder, whose memory has a separate limit.
    screenshot = await app.screenshot()
    monkeypatch.setattr(app, "screenshot", lambda scale: asyncio.sleep(0, screenshot))  # Rendering is slow.

    async def run_steps(step_count):
        for _ in range(step_count):
            await traced_session.run("wait_for_element", {"target": "Email"})

    await run_steps(800)
    tracemalloc.start()
    try:
        await run_steps(200)
        gc.collect()
        retained_bytes = tracemalloc.get_traced_memory()[0]
        write_trace_page(path, path.with_suffix(".html"))
        peak_bytes = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert len(read_steps(path)) == 1000
    assert path.stat().st_size > 10_000_000
    assert retained_bytes < 200_000
    assert peak_bytes < 2_000_000


def test_version_1_trace_round_trips_without_loss():
    with trace_file.read_trace(VERSION_1_TRACE) as (header, entries):
        records = [json.loads(trace_file.encode_record(record)) for record in (header, *entries)]
    assert records == [json.loads(line) for line in VERSION_1_TRACE.read_bytes().splitlines()]
    assert {record["kind"] for record in records[1:]} == {"action", "assertion", "failure"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is not a trace"),
        (b"\x89PNG\r\n", "is not a trace"),
        (b'{"format": "mobile-bridge-trace", "version": 2}\n', "version 2. Upgrade"),
        (b"HEADER\nnonsense\n", "line 2 of .* is invalid"),
        (b'HEADER\n{"call": 1}\n', "line 2 of .* is invalid: call"),
    ],
)
def test_invalid_trace_raises_bad_request_and_leaves_no_page(path, content, message):
    path.write_bytes(content.replace(b"HEADER", VERSION_1_TRACE.read_bytes().splitlines()[0]))
    with pytest.raises(BadRequest, match=message):
        write_trace_page(path, path.with_suffix(".html"))
    assert list(path.parent.iterdir()) == [path]


def test_page_does_not_overwrite_its_trace(path):
    shutil.copy(VERSION_1_TRACE, path)
    with pytest.raises(BadRequest):
        write_trace_page(path, path)
    assert path.read_bytes() == VERSION_1_TRACE.read_bytes()
