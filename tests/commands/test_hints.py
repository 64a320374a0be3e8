"""An error's hint reaches the user through every frontend."""

import json
import subprocess

import pytest
from mcp import Client

from bridge_server import BadRequest, Refused, create_server
from tests.support.reference_apps import MOBILE_BRIDGE

MISSPELLED_STEP = {"tool": "tap", "targt": "Log In"}
EXPECTED_HINT = "Did you mean target?"


@pytest.mark.parametrize(
    ("name", "arguments", "expected_hint"),
    [
        ("tapp", {}, "Did you mean tap?"),
        ("tap", {"targt": "Log In"}, EXPECTED_HINT),
        ("app_seed_items", {"cuont": 1}, "Did you mean count?"),
        ("batch", {"steps": [MISSPELLED_STEP]}, EXPECTED_HINT),
        ("batch", {"steps": [{"tool": "inspect"}, {"tool": "app_seed_items", "cuont": 1}]}, "Did you mean count?"),
    ],
    ids=["tool", "parameter", "app tool parameter", "batch validation", "batch execution"],
)
async def test_unknown_name_has_closest_match_in_hint(session, name, arguments, expected_hint):
    with pytest.raises(BadRequest) as caught:
        await session.run(name, arguments)

    assert caught.value.hint == expected_hint
    assert expected_hint not in caught.value.message


async def test_timeout_that_may_be_in_seconds_has_hint_with_milliseconds(session):
    with pytest.raises(Refused) as caught:
        await session.run("tap", {"target": "Log In", "timeout": 5})

    assert caught.value.code == "disabled"
    assert caught.value.hint.endswith("5 s is 5000")


async def test_mcp_error_ends_with_hint():
    async with Client(create_server()) as client:
        result = await client.call_tool("batch", {"steps": [MISSPELLED_STEP]})

    assert result.is_error
    assert result.content[0].text.splitlines()[-1] == EXPECTED_HINT


def test_cli_error_has_hint_in_text_and_in_json():
    command = [*MOBILE_BRIDGE, "batch", json.dumps([MISSPELLED_STEP])]

    text_result = subprocess.run(command, capture_output=True, text=True, check=False)
    json_result = subprocess.run([*command, "--json"], capture_output=True, text=True, check=False)

    assert text_result.stderr.splitlines()[-1] == EXPECTED_HINT
    assert json.loads(json_result.stdout)["error"]["hint"] == EXPECTED_HINT
