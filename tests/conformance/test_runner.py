"""How a run handles bridges other than an intact reference app."""

import asyncio
from xml.etree import ElementTree

import pytest

from bridge_server.conformance import Bridge, Report, Status, run, select
from bridge_server.conformance.reference_context import MAX_TIMEOUT_COUNT
from bridge_server.mock import MockServer
from bridge_server.protocol.methods import METHODS
from tests.conformance.fault_injection import (
    fake_success,
    intercept_methods,
    override_health_fields,
    rewrite_responses,
    wrap_function,
)
from tests.conformance.transport_faults import use_timeout_message


async def run_checks(mock, *names, **options):
    async with mock:
        bridge = Bridge.at(mock.url, **options)
        return Report(bridge, [outcome async for outcome in run(bridge, select(names))])


def get_statuses(report):
    return {outcome.check.id: outcome.status for outcome in report.outcomes}


async def test_another_app_is_sent_no_action_and_its_behaviour_checks_are_skipped():
    mock, requested_methods = MockServer(port=0, app_id="com.example.shop"), set()

    def record_method(original, request, remaining_bytes):
        requested_methods.add(str(request.get("method")) if isinstance(request, dict) else "")
        return original(request, remaining_bytes)

    wrap_function("dispatcher.dispatch_request", record_method)(mock)
    report = await run_checks(mock, may_crash=True)

    assert "inspect" in requested_methods
    assert not requested_methods & {name for name, method in METHODS.items() if method.is_action}
    assert report.conforms
    for outcome in report.outcomes:
        is_run = outcome.check.level == "protocol" and outcome.check.id != "guard.token"
        assert outcome.status is (Status.PASSED if is_run else Status.SKIPPED)
        assert ("protocol part only" in outcome.detail) == bool(is_run and outcome.check.behaviour)


async def test_a_method_that_the_bridge_lacks_is_skipped():
    mock = MockServer(port=0)
    override_health_fields(capabilities=tuple(set(METHODS) - {"drag", "wait_for_idle"}))(mock)
    report = await run_checks(mock, "act.once", "drag.moves", "wait.spinner")

    assert list(get_statuses(report).values()) == [Status.PASSED, Status.SKIPPED, Status.SKIPPED]
    assert report.outcomes[-1].detail == "the bridge does not offer drag"


@pytest.mark.parametrize("failure_mode", ["hang", "exit"])
async def test_the_report_is_complete_when_the_bridge_stops_responding(failure_mode):
    mock = MockServer(port=0)

    async def never_respond(*_):
        if failure_mode == "exit":
            mock.close()
        await asyncio.Event().wait()

    intercept_methods("find_element", never_respond)(mock)
    report = await run_checks(mock, "ws.ping", "refusal.shape", "act.once", timeout_seconds=2)

    assert list(get_statuses(report).values()) == [Status.PASSED, Status.FAILED, Status.NOT_RUN]
    assert any("find_element" in line for line in report.outcomes[1].transcript)
    assert not report.conforms
    suite = ElementTree.fromstring(report.as_junit())[1]
    assert (suite.get("tests"), suite.get("failures"), suite.get("errors")) == ("2", "1", "1")


async def test_a_screen_that_never_opens_times_out_a_bounded_number_of_times():
    mock = MockServer(port=0)
    fake_success("open_link")(mock)
    report = await run_checks(mock, "locate", timeout_seconds=0.5)

    assert Status.PASSED not in get_statuses(report).values()
    assert (
        sum("the route controls" in outcome.detail for outcome in report.outcomes)
        <= MAX_TIMEOUT_COUNT
        < len(report.outcomes)
    )


async def test_a_bridge_that_is_never_idle_is_checked_by_comparing_snapshots():
    mock = MockServer(port=0)
    fake_success("wait_for_idle", idle=False)(mock)
    report = await run_checks(mock, "locate.order")

    assert get_statuses(report) == {"locate.order": Status.PASSED}
    assert report.bridge.timeout_counts["wait_for_idle"] == MAX_TIMEOUT_COUNT


async def test_a_failed_should_is_reported_and_still_conforms():
    mock = MockServer(port=0)
    rewrite_responses(use_timeout_message)(mock)
    report = await run_checks(mock, "rpc.wording")

    assert get_statuses(report) == {"rpc.wording": Status.FAILED}
    assert report.conforms
    assert "timed out" in ElementTree.fromstring(report.as_junit()).find(".//skipped").text


async def test_a_report_holds_neither_the_token_nor_a_control_character():
    mock = MockServer(port=0, token="s3cret-token")
    override_health_fields(device="s3cret-token \x9b2J \u202e")(mock)
    report = await run_checks(mock, "health.private", token="s3cret-token")

    [outcome] = report.outcomes
    assert outcome.status is Status.FAILED
    assert "s3cret-token" not in outcome.explanation
    assert all(line.isprintable() for line in outcome.transcript)


@pytest.mark.parametrize(
    "address", ["8123", " 8123 ", ":8123", "127.0.0.1:8123", "http://127.0.0.1:8123/", "WS://127.0.0.1:8123/ws"]
)
def test_each_address_form_is_parsed(address):
    assert Bridge.at(address).url == "http://127.0.0.1:8123"


@pytest.mark.parametrize(
    "address", ["", "0", "70000", "Reference", "https://127.0.0.1:8123", "http://[", "127.0.0.1:x"]
)
def test_an_invalid_address_raises(address):
    with pytest.raises(ValueError, match="neither a port nor a URL"):
        Bridge.at(address)
