"""A section of checks can be added to the suite without editing it."""

import pytest

from bridge_server.conformance import Bridge, Report, Status, run
from bridge_server.conformance.assertions import assert_equal
from bridge_server.conformance.check import Section, collect_checks
from bridge_server.conformance.checks import SECTIONS
from bridge_server.mock import MockServer
from tests.conformance.fault_injection import fake_success
from tests.support.status_methods import SET_STATUS, StatusMethods

STATUS = Section("status.md#status")


@STATUS.add_behavior_check("status.set", screen="login")
async def check_status_set(app):
    listener = await app.open_client()
    await listener.exchange_message("ping")
    await app.expect_success(SET_STATUS, text="Offline")
    assert_equal((await app.find_element(key="status_text")).text, "Offline", "the status")
    assert_equal((await listener.receive_notification("status_changed"))["params"], {"text": "Offline"}, "`params`")


@pytest.mark.parametrize(
    ("groups", "inject_fault", "status"),
    [
        ([StatusMethods], None, Status.PASSED),
        ([StatusMethods], fake_success("set_status"), Status.FAILED),
        ([], None, Status.SKIPPED),
    ],
    ids=["implemented", "broken", "absent"],
)
async def test_an_extra_section_checks_an_extra_method_group(groups, inject_fault, status):
    mock = MockServer(extra_groups=groups)
    if inject_fault:
        inject_fault(mock)
    check = collect_checks([*SECTIONS, STATUS])["status.set"]

    async with mock:
        bridge = Bridge.at(mock.url)
        report = Report(bridge, [outcome async for outcome in run(bridge, [check])])

    [entry] = report.as_json()["checks"]
    assert (entry["id"], entry["section"], entry["status"]) == ("status.set", "protocol/status.md#status", status)


def test_two_sections_with_the_same_rule_raise():
    with pytest.raises(ValueError, match=r"status\.set"):
        collect_checks([STATUS, STATUS])
