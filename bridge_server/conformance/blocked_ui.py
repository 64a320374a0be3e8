"""Observes a bridge during the 3 s for which `freeze_button` blocks the UI thread."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from bridge_server.protocol.methods.gestures import TAP
from bridge_server.protocol.methods.handshake import INITIALIZE
from bridge_server.protocol.methods.logs import GET_LOGS
from bridge_server.protocol.refusals import RefusalCode

from .assertions import CheckFailedError
from .protocol_context import POLL_INTERVAL_SECONDS
from .reference_context import Event, ReferenceAppContext
from .rpc_client import Json, get_refusal_code

# A request that needs the UI thread is delayed for almost all of the 3 s. Any other request is barely delayed.
BLOCKED_THRESHOLD_SECONDS = 2.5


@dataclass(frozen=True)
class BlockedUiResult:
    """`blocked_requests` names the requests that waited for the UI thread. `tap_responses` are for `twin_a`."""

    blocked_requests: set[str]
    tap_responses: list[Json]
    events: list[Event]
    transcript: list[str]


async def _block_ui_and_send_requests(app: ReferenceAppContext) -> BlockedUiResult:
    """Block the UI thread, and send requests on other connections until it is unblocked."""
    senders: dict[str, Callable[[], Awaitable[Json]]] = {"health": app.fetch_health}
    for method in app.filter_supported(INITIALIZE, GET_LOGS):
        senders[method.name] = partial((await app.open_client()).send_request, method.name)
    senders[TAP.name] = partial((await app.open_client()).send_request, TAP.name, key="twin_a")
    blocked_requests, tap_responses, transcript = set[str](), list[Json](), list[str]()

    async def send_repeatedly(name: str) -> None:
        while not freeze_tap.done():
            await asyncio.sleep(5 * POLL_INTERVAL_SECONDS)
            start_time = time.monotonic()
            response = await senders[name]()
            elapsed_seconds, code = time.monotonic() - start_time, get_refusal_code(response)
            if name == TAP.name:
                tap_responses.append(response)
            elif elapsed_seconds > BLOCKED_THRESHOLD_SECONDS or code == RefusalCode.BUSY:
                blocked_requests.add(name)
            if code or elapsed_seconds > BLOCKED_THRESHOLD_SECONDS:
                transcript.append(
                    f"← {name}, after {elapsed_seconds:.1f} s: {'busy' if code == RefusalCode.BUSY else 'responded'}"
                )

    try:
        async with asyncio.TaskGroup() as group:
            freeze_tap = group.create_task(app.expect_success(TAP, key="freeze_button"))
            for name in senders:
                group.create_task(send_repeatedly(name))
    except* CheckFailedError as failures:
        raise failures.exceptions[0] from None
    await app.wait_for_idle()
    return BlockedUiResult(
        blocked_requests,
        tap_responses,
        await app.read_new_events(),
        ["→ tap freeze_button, and then other requests", *transcript],
    )


async def observe_blocked_ui(app: ReferenceAppContext) -> BlockedUiResult:
    """Return the result of the scenario, which runs once per run, and use its summary as the transcript."""
    result = await app.run_once(_block_ui_and_send_requests)
    app.transcript[:] = result.transcript
    return result
