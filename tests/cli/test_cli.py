"""The command line, as a subprocess."""

import json
import signal
import socket
import subprocess
import sys
from subprocess import PIPE

import pytest
from PIL import Image

from bridge_server import __version__
from tests.support.reference_apps import MOBILE_BRIDGE, launch_reference_app, start_reference_process


def run_cli(*arguments, **options):
    result = subprocess.run([*MOBILE_BRIDGE, *arguments], capture_output=True, text=True, check=False, **options)
    assert "Traceback" not in result.stderr
    return result


@pytest.fixture(scope="module")
def url():
    with launch_reference_app("mock") as url:
        yield url


@pytest.fixture
def reset_mock_app(url, monkeypatch):
    monkeypatch.setenv("MOBILE_BRIDGE_APP", url)
    assert run_cli("app_reset").returncode == 0


@pytest.mark.usefixtures("reset_mock_app")
def test_sign_in_succeeds_across_separate_commands():
    run_cli("enter_text", "Email", "user@example.com")
    run_cli("enter-text", "--key", "password_field", "correct horse")
    run_cli("tap", "Log In")

    result = run_cli("wait_for_element", "welcome_text", "--equals", "Welcome, user@example.com")

    assert (result.returncode, result.stdout[:9]) == (0, "visible: ")


@pytest.mark.usefixtures("reset_mock_app")
def test_app_option_before_open_link_is_not_taken_as_its_url(url):
    assert run_cli("--app", url, "open_link", "reference://controls").returncode == 0
    assert json.loads(run_cli("--json", "inspect").stdout)["result"]["route"] == "controls"


@pytest.mark.usefixtures("reset_mock_app")
def test_text_that_stdout_cannot_encode_is_escaped(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    result = run_cli("enter_text", "Email", "日本語", encoding="cp1252")
    assert result.returncode == 0
    assert r"\u65e5\u672c\u8a9e" in result.stdout


@pytest.mark.usefixtures("reset_mock_app")
def test_ref_stays_valid_for_later_command():
    switch = next(
        element
        for element in json.loads(run_cli("--json", "inspect").stdout)["result"]["elements"]
        if element["role"] == "switch"
    )

    assert "#remember_switch on" in run_cli("tap", switch["ref"]).stdout


@pytest.mark.usefixtures("reset_mock_app")
@pytest.mark.parametrize(
    ("arguments", "exit_code", "expected_output"),
    [
        (["tap", "Log In", "--timeout", "0"], 1, "disabled: "),
        (["tap", "Log", "In"], 2, "in quotes"),
        (["tap", "Email", "--count", "two"], 2, "bad_request: count"),
        (["connect"], 2, "--app"),
        (["tpa"], 2, "Did you mean tap?"),
        (["enter_text", "Password"], 2, "--text"),
        (["enter_text", "Email", "caf\udce9"], 2, "Unicode"),
        (["rpc", "tap_at", '{"x": NaN}'], 2, "NaN"),
        (["rpc", "tap", "[" * 70 + "]" * 70], 1, "bridge_error: "),
        (["rpc", "tap", "{"], 2, "bad_request: params"),
        (["rpc", "fly"], 1, "unsupported: "),
        (["app_seed_items", "5"], 2, "--NAME VALUE"),
        (["screenshot", "-o", "/no/such/directory/a.png"], 2, "bad_request: cannot write /no/such/directory/a.png"),
        (["inspect", "--app", "ftp://x"], 2, "ftp://x"),
    ],
)
def test_failure_has_exit_code_and_names_its_cause(arguments, exit_code, expected_output):
    result = run_cli(*arguments)

    assert result.returncode == exit_code
    assert expected_output in result.stderr


@pytest.mark.usefixtures("reset_mock_app")
def test_secret_option_redacts_text_typed_into_a_plain_field():
    result = run_cli("--json", "enter_text", "Email", "4111 1111", "--secret")
    assert json.loads(result.stdout)["result"]["element"]["filled"]
    assert "4111" not in result.stdout


def test_password_that_starts_with_dash_is_not_echoed():
    result = run_cli("enter_text", "Password", "--hunter2")

    assert result.returncode == 2
    assert " -- " in result.stderr
    assert "hunter2" not in result.stderr


@pytest.mark.usefixtures("reset_mock_app")
def test_scroll_accepts_direction_as_positional_argument():
    run_cli("open_link", "reference://controls")

    assert "#carousel_a right" in run_cli("scroll", "carousel_a").stdout
    assert "#carousel_a left" in run_cli("scroll", "carousel_a", "left").stdout
    assert "#controls_scroll down" in run_cli("scroll", "Down").stdout


@pytest.mark.skipif(sys.platform != "linux", reason="Requires /dev/full.")
@pytest.mark.usefixtures("reset_mock_app")
def test_full_disk_is_reported_in_one_line():
    result = subprocess.run(
        ["sh", "-c", '"$@" inspect >/dev/full', "sh", *MOBILE_BRIDGE], capture_output=True, text=True
    )

    assert result.returncode == 1
    assert result.stderr.startswith("cannot write the output: No space left")
    assert result.stderr.count("\n") == 1


def test_serve_exits_with_0_when_client_closes_stdout():
    with subprocess.Popen([*MOBILE_BRIDGE, "serve"], stdin=PIPE, stdout=PIPE, stderr=PIPE) as server:
        server.stdout.close()
        server.stdin.write(b'{"jsonrpc": "2.0", "id": 1, "method": "ping"}\n')
        server.stdin.flush()

        assert server.wait(60) == 0
        assert b"ExceptionGroup" not in server.stderr.read()


def test_serve_with_closed_stdin_suggests_http():
    result = subprocess.run(["sh", "-c", '"$@" serve <&-', "sh", *MOBILE_BRIDGE], capture_output=True, text=True)

    assert result.returncode == 2
    assert "--http" in result.stderr


def test_no_app_exits_with_3_and_prints_error_code_as_json():
    result = run_cli("tap", "x", "--json")

    assert result.returncode == 3
    assert json.loads(result.stdout)["error"]["code"] == "no_app"


def test_app_option_is_accepted_before_and_after_subcommand(url):
    port = url.rpartition(":")[2]

    assert url in run_cli("--app", port, "apps").stdout
    assert json.loads(run_cli("app_seed_items", "--count=3", "--app", port, "--json").stdout)["result"]["value"] == {
        "count": 3
    }


@pytest.mark.usefixtures("reset_mock_app")
@pytest.mark.parametrize(
    ("method", "params", "setup_commands"),
    [
        ("enter_text", '{"key":"email_field","text":"user@example.com"}', []),
        ("find_element", '{"text":"Log In"}', []),
        ("tap", '{"key":"login_button"}', [["enter_text", "Email", "a"], ["enter_text", "Password", "b"]]),
        ("scroll", '{"key":"main_list","direction":"down","distance":500}', [["open_link", "reference://home"]]),
    ],
)
def test_rpc_sends_a_raw_request(method, params, setup_commands):
    for arguments in setup_commands:
        run_cli(*arguments)

    result = json.loads(run_cli("rpc", method, params).stdout)

    assert result["success"]
    assert result["element"]["key"] == json.loads(params).get("key", "login_button")


@pytest.mark.usefixtures("reset_mock_app")
def test_screenshots_do_not_overwrite_each_other(tmp_path):
    names = {run_cli("screenshot", cwd=tmp_path).stdout.splitlines()[-1] for _ in range(2)}

    assert len(names) == 2
    with Image.open(tmp_path / names.pop()) as image:
        assert image.size == (390, 844)


@pytest.mark.usefixtures("reset_mock_app")
def test_screenshot_format_follows_file_extension(tmp_path):
    run_cli("screenshot", "-o", tmp_path / "a.JPG")

    with Image.open(tmp_path / "a.JPG") as image:
        assert image.format == "JPEG"


def test_error_names_port_that_is_in_use():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = str(listener.getsockname()[1])
        for result in (run_cli("mock", "--port", port), run_cli("serve", "--http", "--port", port)):
            assert result.returncode == 1
            assert port in result.stderr


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM])
def test_mock_exits_with_0_on_signal(signal_number):
    with start_reference_process("mock") as (process, _):
        process.send_signal(signal_number)
        assert process.wait(30) == 0


def test_version_and_completion_are_printed(monkeypatch):
    assert run_cli("--version").stdout == f"mobile-bridge {__version__}\n"
    monkeypatch.setenv("_MOBILE_BRIDGE_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", "mobile-bridge ent")
    monkeypatch.setenv("COMP_CWORD", "1")
    assert run_cli().stdout.split() == ["enter_text"]


def test_help_loads_no_heavy_library():
    result = subprocess.run(
        [sys.executable, "-X", "importtime", *MOBILE_BRIDGE[1:], "--help"], capture_output=True, text=True, check=True
    )

    assert not {"aiohttp", "pydantic", "mcp", "rich"} & {
        line.rpartition("|")[2].strip() for line in result.stderr.splitlines()
    }


@pytest.mark.usefixtures("reset_mock_app")
def test_action_imports_no_recording_or_server_module():
    command = [sys.executable, "-X", "importtime", *MOBILE_BRIDGE[1:], "tap", "Remember me"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr

    assert "bridge_server.driver" in imports
    assert not any(
        f"bridge_server.{package}" in imports for package in ("codegen", "tracing", "mcp", "mock", "conformance")
    )


@pytest.mark.parametrize(
    ("definition_format", "expected_field"),
    [("mcp", "inputSchema"), ("anthropic", "input_schema"), ("openai", "function")],
)
def test_tools_prints_definitions(url, definition_format, expected_field):
    definitions = json.loads(run_cli("tools", "--format", definition_format, "--app", url).stdout)

    assert all(expected_field in definition for definition in definitions)
    assert {"tap", "app_reset"} <= {definition.get("function", definition)["name"] for definition in definitions}
