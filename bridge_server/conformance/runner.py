"""Runs checks sequentially, and produces an outcome for each one whatever the bridge does."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass
from enum import StrEnum

from bridge_server.protocol.limits import REDACTION_MARK
from bridge_server.protocol.methods.queries import FIND_ELEMENT

from .assertions import CheckFailedError, CheckSkippedError, NoResponseError, sanitize_text
from .bridge import Bridge
from .check import Check
from .protocol_context import ABSENT_KEY, ProtocolContext
from .reference_context import ReferenceAppContext

MAX_TRANSCRIPT_LINE_COUNT = 8
CHECK_TIMEOUT_FACTOR = 10


class Status(StrEnum):
    """The result of one check."""

    PASSED = "passed"
    FAILED = "failed"
    SKIPPED = "skipped"
    NOT_RUN = "not run"


class NoBridgeError(Exception):
    """Nothing responds at the bridge's address."""


class TokenError(Exception):
    """The bridge requires a token, and the token is missing or wrong."""


@dataclass(frozen=True)
class Outcome:
    """The result of running one check.

    Attributes:
        detail: Why the check failed or was skipped, or a note on a check that passed.
        transcript: The last messages before a failure.
        seconds: The duration of the check.
        is_unresponsive: Whether the check failed because the bridge did not respond.
    """

    check: Check
    status: Status
    detail: str = ""
    transcript: tuple[str, ...] = ()
    seconds: float = 0
    is_unresponsive: bool = False

    @property
    def is_fatal(self) -> bool:
        return self.status is Status.NOT_RUN or (self.status is Status.FAILED and self.check.strength == "MUST")

    @property
    def explanation(self) -> str:
        return "\n".join([self.detail, *self.transcript])


async def fetch_health(bridge: Bridge) -> None:
    """Store the health response in `bridge.health`, which determines the checks that apply.

    A malformed response is not an error here, because the checks report it.

    Args:
        bridge: The bridge under test.

    Raises:
        NoBridgeError: Nothing responds at the address.
        TokenError: The token is missing or wrong.
    """
    try:
        with ProtocolContext(bridge, []) as context:
            bridge.health = await context.fetch_health()
            if bridge.health.get("token_required") and (await context.request_upgrade())[0].status == 401:
                raise TokenError("the bridge refused that token" if bridge.token else "the bridge requires a token")
    except NoResponseError as error:
        if not bridge.health:
            raise NoBridgeError(f"no bridge at {bridge.url}: {error}") from None
    except (CheckFailedError, ValueError):
        pass


async def run(bridge: Bridge, checks: Iterable[Check]) -> AsyncIterator[Outcome]:
    """Run `checks` in order. After the bridge has hung or crashed, the remaining checks are `NOT_RUN`.

    Args:
        bridge: The bridge under test, from `Bridge.at`.
        checks: The checks to run, from `select`.

    Yields:
        One outcome per check.

    Raises:
        NoBridgeError: Nothing responds at the address.
        TokenError: The token is missing or wrong.
    """
    await fetch_health(bridge)
    failed_rule = None
    for check in checks:
        if failed_rule:
            yield Outcome(check, Status.NOT_RUN, f"the bridge stopped responding at {failed_rule}")
            continue
        outcome = await run_check(bridge, check)
        yield outcome
        if outcome.is_unresponsive and not await _is_responsive(bridge):
            failed_rule = check.id


async def run_check(bridge: Bridge, check: Check) -> Outcome:
    """Run one check.

    Args:
        bridge: The bridge under test, after `fetch_health`.
        check: The check to run.

    Returns:
        The outcome, with the token redacted. A failure of the bridge is an outcome, never an exception.
    """
    start_time, transcript = time.monotonic(), list[str]()
    check_timeout_seconds = CHECK_TIMEOUT_FACTOR * bridge.timeout_seconds
    try:
        async with asyncio.timeout(check_timeout_seconds):
            note = await _run_parts(bridge, check, transcript)
        return Outcome(check, Status.PASSED, note, seconds=time.monotonic() - start_time)
    except CheckSkippedError as reason:
        return Outcome(check, Status.SKIPPED, str(reason), seconds=time.monotonic() - start_time)
    except CheckFailedError as error:
        failure = error
    except TimeoutError:
        failure = NoResponseError(f"the check to end within {check_timeout_seconds:g} s")
    except Exception as error:  # An unexpected response shape must not abort the remaining checks.
        failure = CheckFailedError("a response that the check can read", sanitize_text(repr(error)))
    detail, *lines = (
        line.replace(bridge.token or REDACTION_MARK, REDACTION_MARK)
        for line in [str(failure), *transcript[-MAX_TRANSCRIPT_LINE_COUNT:]]
    )
    return Outcome(
        check, Status.FAILED, detail, (*lines,), time.monotonic() - start_time, isinstance(failure, NoResponseError)
    )


async def _run_parts(bridge: Bridge, check: Check, transcript: list[str]) -> str:
    """Run both parts of `check`. Return a note if only the protocol part could run."""
    if check.protocol:
        with ProtocolContext(bridge, transcript) as context:
            await check.protocol(context)
    try:
        if check.behaviour and not bridge.is_reference:
            raise CheckSkippedError("this is not the reference app")
        if check.behaviour:
            with ReferenceAppContext(bridge, transcript) as app:
                await app.reset_and_open(check.screen)
                await check.behaviour(app)
    except CheckSkippedError as reason:
        if not check.protocol:
            raise
        return f"protocol part only: {reason}"
    return ""


async def _is_responsive(bridge: Bridge) -> bool:
    try:
        with ProtocolContext(bridge, []) as context:
            async with asyncio.timeout(bridge.timeout_seconds):
                await context.send_request(FIND_ELEMENT.name, key=ABSENT_KEY)
    except (CheckFailedError, TimeoutError, ValueError):
        return False
    return True
