"""The manual's commands run as they are typed, in a sandbox, so that discovery finds only the test's apps."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from bridge_server.cli import cli
from tests.docs.pages import PAGES, extract_code_blocks, extract_commands, get_page_name
from tests.support.reference_apps import BUILDS, LAUNCHERS, ROOT, build_reference_app
from tests.support.sandbox import Sandbox
from tests.support.servers import prepend_to_path, write_program

#: Commands that cannot run in the sandbox, and what covers them instead.
COVERED_ELSEWHERE = {
    r"make test|pip install": "CI itself",
    r"android_sdk/gradle-run (:bridge:)?publish": "below, outside the sandbox, as it needs a network",
    r"\./gradlew|java @app/|.*/path/to/app|.*:assembleDebug": "android_sdk/check, on a sample app",
    r"mobile-bridge launch_app": "tests/launchers",
    r"flutter run|mobile-bridge hot_reload|.*50001": "the tests with the marker dart",
    r"adb forward|.*check-on-device|.*--peer": "nowhere: it needs a device, or flutter-skill's server",
}
SHOP = """
import asyncio
from tests.support.servers import create_mock_app

async def main():
    async with create_mock_app("Shop", port=None) as shop:
        print(shop.url, flush=True)
        await shop.wait_closed()

asyncio.run(main())
"""
AGENT = """
import asyncio, os, sys
from mcp import Client, StdioServerParameters

async def main():
    async with Client(StdioServerParameters(command="sh", args=["-c", sys.argv[1]], env=dict(os.environ))) as client:
        assert not (await client.call_tool("tap", {"target": "Remember me"})).is_error

asyncio.run(main())
"""


def list_runnable_commands(page):
    return [line for line in extract_commands(page) if not re.match("|".join(COVERED_ELSEWHERE), line)]


@pytest.fixture
def sandbox(tmp_path, monkeypatch):
    (programs := tmp_path / "bin").mkdir()
    write_program(programs / "xdg-open", "true")
    prepend_to_path(monkeypatch, Path(sys.executable).parent)
    prepend_to_path(monkeypatch, programs)
    with Sandbox(tmp_path, PASSWORD="correct horse") as sandbox:
        yield sandbox


def get_build_name(page):
    return {"headless": "android"}.get(page.stem, page.stem if page.stem in LAUNCHERS else "mock")


@pytest.mark.parametrize(
    "page",
    [pytest.param(page, marks=BUILDS[get_build_name(page)].marks) for page in PAGES if list_runnable_commands(page)],
    ids=get_page_name,
)
def test_documented_commands_succeed(page, sandbox):
    """A platform's page runs against that platform's build of the reference app."""
    (sandbox.home / "test_example.py").write_text(extract_code_blocks(ROOT / "docs/pytest.md", "python")[0])
    app = get_build_name(page)
    build_reference_app(app)
    launcher = [sys.executable, "-c", SHOP] if page.stem == "pytest" else LAUNCHERS[app]
    sandbox.start(launcher, ROOT, "http://127.0.0.1:18118")

    for line in list_runnable_commands(page):
        if line.startswith("pytest -n"):
            sandbox.start(launcher, ROOT, "http://")  # One more copy of the app.
        if line.startswith("mobile-bridge inspector"):
            sandbox.start(["sh", "-c", line], sandbox.home, "http://127.0.0.1:")
            continue
        runner = [sys.executable, "-c", AGENT] if line.startswith("mobile-bridge serve") else ["sh", "-c"]
        done = sandbox.run([*runner, line], ROOT if line.startswith("make") else None)
        assert done.returncode == 0, f"{line}\n{done.stdout}{done.stderr}"


@pytest.mark.android
def test_publishing_fills_the_local_repository_on_android(tmp_path):
    build_reference_app("android")
    for line in sorted(
        {command for page in PAGES for command in extract_commands(page) if "publishToMavenLocal" in command}
    ):
        subprocess.run([*shlex.split(line), f"-Dmaven.repo.local={tmp_path}"], cwd=ROOT, check=True)

    [group, artifact, version] = re.search(r'debugImplementation\("(.*)"\)', PAGES[0].read_text())[1].split(":")
    assert (tmp_path / group / artifact / version / f"{artifact}-{version}.aar").exists()
    assert (tmp_path / group / "headless/mobilebridge.headless.gradle.plugin" / version).exists()


@pytest.mark.parametrize(
    "line",
    [
        command
        for page in PAGES
        for command in extract_commands(page)
        if command.startswith("mobile-bridge") and command not in list_runnable_commands(page)
    ],
)
def test_other_commands_use_existing_options(line):
    _, subcommand, *arguments = shlex.split(line, comments=True)
    command = typer.main.get_command(cli).get_command(None, subcommand)
    options = {option for parameter in command.params for option in parameter.opts}
    assert {argument for argument in arguments if argument.startswith("--")} <= options
