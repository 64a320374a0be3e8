"""Each step of Dart discovery, in a sandbox where only that step can find the app."""

import json
import subprocess
import sys

import pytest
from aiohttp import web

from bridge_server.discovery.finder import list_running_apps
from bridge_server.errors import NoApp
from tests.support.dart_sandbox import NO_AUTH_CODES, NO_DDS
from tests.support.error_codes import raises_code
from tests.support.reference_apps import ROOT

pytestmark = pytest.mark.dart

REGISTER_VM_SERVICE_SCRIPT = """
import asyncio, sys
from bridge_server.transport.jsonrpc_client import RpcClient

async def main(daemon_uri, secret, vm_uri):
    rpc = await RpcClient.open(daemon_uri)
    await rpc.call("ConnectedApp.registerVmService", {"uri": vm_uri, "secret": secret}, 30)
    await rpc.close()
asyncio.run(main(*sys.argv[1:]))
"""


def list_addresses(sandbox, *arguments, **variables):
    """Return the address of each app that `mobile-bridge apps` finds, by app name."""
    result = sandbox.run_cli("apps", "--json", *arguments, **variables)
    assert result.returncode == 0, result.stdout + result.stderr
    return {app["app_name"]: app["address"] for app in json.loads(result.stdout)["result"]}


@pytest.fixture(scope="module")
def nested_programs(shared_dart_sandbox):
    """Two running programs. The project of the second is inside that of the first."""
    alpha = shared_dart_sandbox.start_worker("alpha", "--print-dtd")
    return alpha, shared_dart_sandbox.start_worker("alpha/example/beta")


def test_apps_and_auth_codes_are_found_in_process_arguments(shared_dart_sandbox, nested_programs):
    alpha, beta = nested_programs
    assert list_addresses(shared_dart_sandbox) == {"alpha": alpha.origin, "beta": beta.origin}
    result = shared_dart_sandbox.run_cli("get_logs")
    assert result.returncode == 3
    assert result.stderr.startswith("several_apps")
    assert alpha.auth_code not in result.stderr


def test_innermost_project_that_contains_current_directory_is_selected(shared_dart_sandbox, nested_programs):
    for program in nested_programs:
        output = shared_dart_sandbox.run_cli("get_logs", directory=program.directory / "lib").stdout
        assert f"listening on {program.origin}/" in output
        assert f"{program.origin}: its project contains the current directory" in output


def test_listed_address_connects_without_auth_code(shared_dart_sandbox, nested_programs):
    alpha, beta = nested_programs
    output = shared_dart_sandbox.run_cli("get_logs", "--app", beta.origin, directory=alpha.directory).stdout
    assert f"listening on {beta.origin}/" in output


async def test_every_uri_format_of_dart_tools_is_accepted(entered_dart_sandbox, nested_programs):
    alpha, _ = nested_programs
    for address in (
        alpha.uri,
        f" {alpha.uri.rstrip('/')}\n",
        alpha.uri.removeprefix("http://").replace("127.0.0.1", "localhost"),
        f"ws{alpha.uri.removeprefix('http')}ws",
        alpha.search_output(r"DevTools.* (http\S+)"),
        alpha.search_output(r"DTD.* (ws\S+)"),
    ):
        assert [app.health.app_name for app in await list_running_apps(address)] == ["alpha"], address


async def test_wrong_auth_code_raises_token_required_without_quoting_it(entered_dart_sandbox, nested_programs):
    with raises_code("token_required", NoApp) as raised:
        await list_running_apps(f"{nested_programs[0].origin}/AAAAAAAAAAA=/")
    assert "flutter run" in raised.value.hint
    assert "AAAA" not in str(raised.value)


async def test_redirect_to_another_host_is_not_followed(entered_dart_sandbox, aiohttp_raw_server):
    async def redirect_request(request):
        if request.path.endswith("/getVersion"):
            return web.json_response({"result": {"type": "Version"}})
        requested_hosts.append(request.host)
        # This is the same server, at an address that is not loopback.
        raise web.HTTPFound(f"http://0.0.0.0:{request.url.port}/CODE=/ws")

    requested_hosts = []
    server = await aiohttp_raw_server(redirect_request)
    with pytest.raises(NoApp):
        await list_running_apps(f"http://127.0.0.1:{server.port}/CODE=/")
    assert requested_hosts == [f"127.0.0.1:{server.port}"]


def test_discovery_stops_at_first_step_that_finds_an_app(dart_sandbox):
    sandbox = dart_sandbox
    assert list_addresses(sandbox) == {}

    protected = sandbox.start_worker("protected", NO_DDS, port=50003)
    result = sandbox.run_cli("get_logs")
    assert result.returncode == 3
    assert f"{protected.origin} requires its auth code" in result.stderr
    assert "flutter run" in result.stderr

    sandbox.start([sys.executable, "-um", "http.server", "--bind", "127.0.0.1", "45000"], sandbox.home, "Serving")
    high_port = sandbox.start_worker("high_port", NO_DDS, NO_AUTH_CODES, port=61234)
    assert list_addresses(sandbox) == {"high_port": high_port.origin}
    assert "GET" not in (sandbox.home / "1.log").read_text(), "the port of a process other than Dart was probed"

    daemon_program = sandbox.start([sandbox.dart_executable, "tooling-daemon", "--machine"], sandbox.home, "}}")
    daemon = json.loads(daemon_program.search_output(r"(\{.*\})"))["tooling_daemon_details"]
    assert sandbox.run_cli("get_logs", "--app", daemon["uri"]).stderr.startswith("no_app")
    script_arguments = [daemon["uri"], daemon["trusted_client_secret"], f"ws{protected.uri.removeprefix('http')}ws"]
    assert sandbox.run([sys.executable, "-c", REGISTER_VM_SERVICE_SCRIPT, *script_arguments]).returncode == 0
    assert list_addresses(sandbox) == list_addresses(sandbox, "--app", "50003") == {"protected": protected.origin}

    default_port = sandbox.start_worker("default_port", NO_DDS, NO_AUTH_CODES, port=50001)
    assert list_addresses(sandbox) == {"default_port": default_port.origin}

    with_dds = sandbox.start_worker("with_dds", NO_AUTH_CODES)
    assert list_addresses(sandbox) == {"with_dds": with_dds.origin}


def test_full_port_range_is_scanned_only_on_request(dart_sandbox):
    """The port's process is not named Dart, as when a port is forwarded to a device."""
    directory = dart_sandbox.create_project("forwarded", "worker.dart")
    vm = dart_sandbox.dart_executable.with_name("dartvm")
    vm_command = [vm, "--enable-vm-service=61234", NO_AUTH_CODES, NO_DDS, "lib/main.dart"]
    dart_sandbox.start(["bash", "-c", 'exec -a forwarder "$@"', "-", *vm_command], directory, "ready")
    assert list_addresses(dart_sandbox) == {}
    assert list_addresses(dart_sandbox, MOBILE_BRIDGE_DART_SCAN="all") == {"forwarded": "http://127.0.0.1:61234"}


def test_unresponsive_app_is_reported_as_suspended(dart_sandbox):
    program = dart_sandbox.start_worker("unresponsive")
    with program.suspended():
        for arguments, timeout_seconds in (([], 2), (["--app", program.uri], 5)):
            error_output = dart_sandbox.run_cli("get_logs", *arguments).stderr
            assert error_output.startswith("no_app")
            assert f"within {timeout_seconds} s" in error_output
            assert "suspended" in error_output


def test_start_up_imports_no_dart_module():
    script = (
        "import sys, bridge_server.cli, bridge_server.mcp.server;"
        "print([name for name in sys.modules if '.dart' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).strip() == "[]"


def test_discovery_without_dart_app_does_not_import_backend(dart_sandbox):
    script = (
        "import asyncio, sys; from bridge_server.discovery.finder import list_running_apps;"
        "asyncio.run(list_running_apps());"
        "print([name for name in sys.modules if 'backends.dart.' in name])"
    )
    assert dart_sandbox.run([sys.executable, "-c", script]).stdout.strip() == "['bridge_server.backends.dart.service']"
