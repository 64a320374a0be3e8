"""Each broken mock fails the check of the rule that it violates, for the expected reason."""

import pytest

from bridge_server.conformance import CHECKS, Bridge, Status, run
from bridge_server.mock import MockServer
from bridge_server.protocol.limits import MAX_MESSAGE_BYTES
from tests.conformance.action_faults import ACTION_FAULTS
from tests.conformance.frame_faults import FRAME_FAULTS, start_relay
from tests.conformance.screen_faults import SCREEN_FAULTS
from tests.conformance.transport_faults import TRANSPORT_FAULTS

FAULTS = [*TRANSPORT_FAULTS, *SCREEN_FAULTS, *ACTION_FAULTS]
TOKEN = "a-token-for-this-test"


async def assert_check_fails(bridge, rule, expected_detail):
    [outcome] = [outcome async for outcome in run(bridge, [CHECKS[rule]])]
    assert outcome.status is Status.FAILED
    assert expected_detail in outcome.detail, outcome.explanation


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: f"{fault.rule}: {fault.name}")
async def test_a_broken_mock_fails_its_check(fault):
    mock = MockServer(port=0, token=TOKEN)
    fault.inject(mock)
    async with mock:
        bridge = Bridge.at(mock.url, TOKEN, may_crash=True, timeout_seconds=fault.timeout_seconds)
        await assert_check_fails(bridge, fault.rule, fault.expected_detail)


@pytest.mark.parametrize(
    ("rule", "expected_detail", "rewrite"), FRAME_FAULTS, ids=[frame_fault[0] for frame_fault in FRAME_FAULTS]
)
async def test_a_corrupted_frame_fails_its_check(mock, rule, expected_detail, rewrite):
    async with start_relay(mock.port, rewrite) as port:
        await assert_check_fails(Bridge.at(str(port)), rule, expected_detail)


async def test_a_message_limit_one_byte_too_high_fails_its_check(mock, monkeypatch):
    monkeypatch.setattr("bridge_server.mock.transport.connection.MAX_MESSAGE_BYTES", MAX_MESSAGE_BYTES + 1)
    await assert_check_fails(Bridge.at(mock.url), "limit.message", "a close frame")


def test_every_check_has_a_broken_mock():
    assert {fault.rule for fault in FAULTS} | {frame_fault[0] for frame_fault in FRAME_FAULTS} | {
        "limit.message"
    } == set(CHECKS)
