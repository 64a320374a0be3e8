"""Every check, on every build of the reference app."""

import pytest

from bridge_server.conformance import CHECKS, Bridge, Status, fetch_health, run, run_check, select
from tests.support.reference_apps import BUILDS, launch_reference_app

RULES_WITH_OWN_PROCESS = ("guard.token", "notify.crash")


@pytest.fixture(scope="session")
def bridge(reference_url):
    """Shared by all tests, so that the UI thread is blocked only once for all the checks that need it."""
    return Bridge.at(reference_url)


def assert_both_parts_passed(outcome):
    if (outcome.status, outcome.detail) != (Status.PASSED, ""):
        pytest.fail(f"{outcome.check.id} {outcome.status}: {outcome.explanation}", pytrace=False)


@pytest.mark.parametrize("rule", [rule for rule in CHECKS if rule not in RULES_WITH_OWN_PROCESS])
async def test_the_reference_app_passes_the_check(bridge, rule):
    if not bridge.health:
        await fetch_health(bridge)
    assert_both_parts_passed(await run_check(bridge, CHECKS[rule]))


@pytest.mark.parametrize("name", BUILDS.values())
async def test_the_reference_app_passes_the_token_and_crash_checks(name):
    token = "a-token-for-this-test"
    with launch_reference_app(name, token) as url:
        checks = select(["health.private", *RULES_WITH_OWN_PROCESS])
        outcomes = [outcome async for outcome in run(Bridge.at(url, token, may_crash=True), checks)]
    for outcome in outcomes:
        assert_both_parts_passed(outcome)
