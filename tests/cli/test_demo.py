"""`mobile-bridge demo` as a subprocess."""

import shutil
import subprocess
import sys

import pytest

from bridge_server import connect
from tests.support.reference_apps import MOBILE_BRIDGE, ROOT


async def test_demo_deletes_off_screen_row_on_each_reference_app(reference_url):
    result = subprocess.run(
        [*MOBILE_BRIDGE, "demo", "--app", reference_url], capture_output=True, text=True, check=False
    )

    assert result.returncode == 0, result.stdout + result.stderr
    assert "correct horse" not in result.stdout
    async with connect(reference_url) as app:
        events = (await app.call_tool("events")).value["events"]
    assert events[-2:] == [
        {"type": "tap", "target": "Delete", "value": "Item 120"},
        {"type": "tap", "target": "confirm_button"},
    ]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_demo_runs_when_installed_outside_the_checkout(source, tmp_path):
    def run_program(*command):
        return subprocess.run(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True, check=True).stdout

    run_program(sys.executable, "-m", "venv", "env")
    if source == "wheel":
        run_program("env/bin/pip", "wheel", "--no-deps", "--wheel-dir", ".", ROOT)
    run_program("env/bin/pip", "install", "--no-compile", next(tmp_path.glob("*.whl"), f"git+{ROOT.as_uri()}"))

    assert "Done: 11 calls" in run_program("env/bin/mobile-bridge", "demo")
    shutil.rmtree(tmp_path / "env")
