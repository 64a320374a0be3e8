"""`launch_app` by app id. adb and adbd are real. Android's `pm`, `am` and `cmd`, and `simctl`, are fakes."""

import asyncio
import json
import os
import subprocess

import pytest

from bridge_server import BadRequest, BridgeError, NoApp, Session, progress
from bridge_server.launchers import installed_app
from tests.support.android_device import SERIAL
from tests.support.servers import create_mock_app, reserve_port, restrict_discovery_to_ports, write_program

SHOP = "com.example.shop"
CRASH = f"FATAL EXCEPTION: main\nProcess: {SHOP}, PID: 7\njava.lang.IllegalStateException: no key"


async def launch_app(**arguments):
    async with Session() as session:
        return await session.run("launch_app", {"app": SHOP} | arguments)


async def start_launch(calls, **arguments):
    """Start a launch, and return its task once the system has been told to start the app."""
    waiting = asyncio.Event()
    progress.progress_listener.set(lambda message: message.startswith("Waiting") and waiting.set())
    task = asyncio.create_task(launch_app(**arguments))
    task.add_done_callback(lambda _: waiting.set())
    await waiting.wait()
    return task, calls.read_text().splitlines()


@pytest.fixture
def phone(android, tmp_path):
    """The device, with the app installed. Its value is the file that records each call of `am`."""
    calls = tmp_path / "calls"
    write_program(android.bin / "pm", f'[ "$*" = "path {SHOP}" ] && echo package:/data/app/base.apk')
    write_program(android.bin / "cmd", f"echo 'priority=0 isDefault=false'; echo '{SHOP}/.Main$Start'")
    write_program(android.bin / "am", f'echo "$*" >>{calls}; echo "Status: ok"')
    write_program(android.bin / "pidof", "echo 7")
    write_program(android.bin / "logcat", f"echo '{CRASH}'")
    return calls


@pytest.fixture
def simulators(programs, tmp_path):
    """Two booted simulators with one name and the app. Its value is the file that records each `simctl` call."""
    calls = tmp_path / "calls"
    states = {"A": "Booted", "B": "Booted", "C": "Shutdown"}
    listed = [
        {"udid": udid, "name": "iPhone 16", "state": state, "isAvailable": True} for udid, state in states.items()
    ]
    script = f"""
        echo "$* $SIMCTL_CHILD_MOBILE_BRIDGE_PORT" >>{calls}
        case $2 in
        list) echo '{json.dumps({"devices": {"com.apple.CoreSimulator.SimRuntime.iOS-18-0": listed}})}' ;;
        get_app_container) [ "$4" = {SHOP} ] ;;
        terminate) echo 'found nothing to terminate' >&2; exit 3 ;;
        launch) [ -z "$ERROR" ] && echo "$4: ${{APP_PID:-{os.getpid()}}}" || {{ echo "$ERROR" >&2; exit 1; }} ;;
        esac"""
    write_program(programs / "xcrun", script)
    return calls


async def test_android_app_is_restarted_and_outlined(android, phone):
    async with create_mock_app("Shop") as shop, create_mock_app("Bank") as bank, android.serve_app(bank, 5):
        launching, calls = await start_launch(phone)
        async with android.serve_app(shop):
            lines = (await launching).text.splitlines()

    assert calls[0] == f"force-stop {SHOP}"
    assert calls[1].endswith(f"-n {SHOP}/.Main$Start")
    assert lines[0].endswith(f"adb://{SERIAL}/{SHOP}")
    assert lines[1].startswith("Shop · login")


@pytest.mark.parametrize(
    ("program", "script", "reason"),
    [
        ("pm", "true", f"{SHOP} is not installed on:\n.*{SERIAL}"),
        ("cmd", "echo No activity found", "exactly one launcher activity"),
        ("am", "echo 'Error: Activity class does not exist.' >&2", r"did not start .*\n\| Error: Activity class"),
        ("pidof", "true", r"(?s)exited before its bridge responded.*\| java.lang.IllegalStateException: no key"),
        ("pidof", "echo 7", "(?s)is running, but no bridge responded .* embeds the SDK"),
    ],
)
async def test_failed_android_launch_reports_the_reason(android, phone, monkeypatch, program, script, reason):
    monkeypatch.setattr(installed_app, "BRIDGE_TIMEOUT_SECONDS", 0)
    write_program(android.bin / program, script)

    with pytest.raises(BridgeError, match=reason) as failure:
        await launch_app()
    assert failure.value.code == "launch_failed"


async def test_app_on_the_selected_simulator_is_connected(simulators, monkeypatch):
    with reserve_port() as first, reserve_port() as second:
        ports = [sock.getsockname()[1] for sock in (first, second)]
        restrict_discovery_to_ports(monkeypatch, *ports)
        launching, calls = await start_launch(simulators, device=" b ")
        async with (
            create_mock_app("Shop", port=ports[1], device_id="A"),
            create_mock_app("Shop", port=ports[0], device_id="B") as shop,
        ):
            reply = await launching

    assert calls[-2:] == [f"simctl terminate B {SHOP} ", f"simctl launch B {SHOP} {ports[0]}"]
    assert reply.data["address"] == shop.url


@pytest.mark.parametrize("device", [None, "iphone 16"])
async def test_several_simulators_raise_several_apps(simulators, device):
    with pytest.raises(NoApp, match=r'several devices.*\n"iPhone 16" A\n"iPhone 16" B\n'):
        await launch_app(device=device)
    assert "launch" not in simulators.read_text()


async def test_failed_simulator_launch_reports_the_reason(simulators, monkeypatch):
    with pytest.raises(BridgeError, match='no running device is called "C"'):
        await launch_app(device="C")
    with subprocess.Popen(["true"]) as ended:
        monkeypatch.setenv("APP_PID", str(ended.pid))
    with pytest.raises(BridgeError, match=r"exited before its bridge responded.*DiagnosticReports"):
        await launch_app(device="A")
    monkeypatch.setenv("ERROR", "The request was denied")
    with pytest.raises(BridgeError, match=r"simctl launch failed:\n\| The request was denied"):
        await launch_app(device="A")


async def test_launch_without_a_device_fails():
    with pytest.raises(BridgeError, match="no Android device or iOS simulator is running"):
        await launch_app()


@pytest.mark.parametrize(
    "app", ["", "Shop", "a.b; true", "-x.y", "app-debug.apk", "no/such/directory", "a\0.b", "x" * 5000]
)
async def test_invalid_app_argument_raises_bad_request(app):
    with pytest.raises(BadRequest, match="is neither"):
        await launch_app(app=app)
