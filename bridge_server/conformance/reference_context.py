"""What a behaviour check receives: the app of `protocol/reference-app.md`, observed through its events and screen."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple, Self, cast

from bridge_server.protocol.elements import Bounds, Element
from bridge_server.protocol.methods.gestures import TAP
from bridge_server.protocol.methods.input import ENTER_TEXT, PRESS_KEY
from bridge_server.protocol.methods.logs import GET_LOGS
from bridge_server.protocol.methods.navigation import OPEN_LINK
from bridge_server.protocol.methods.queries import FIND_ELEMENT, INSPECT
from bridge_server.protocol.methods.tools import CALL_TOOL
from bridge_server.protocol.methods.waits import WAIT_FOR_IDLE

from .assertions import CheckFailedError, NoResponseError, assert_equal, assert_not_none, assert_true
from .bridge import Bridge
from .protocol_context import POLL_INTERVAL_SECONDS, ProtocolContext, T

EMAIL = "ada@example.com"
WRONG_PASSWORD = "Zq7-hunter-x9K"

# A step that all checks share is abandoned after this many timeouts. Otherwise one fault would time out each check.
MAX_TIMEOUT_COUNT = 3


class Event(NamedTuple):
    """An input that the app's own handler received."""

    type: str
    target: str
    value: str | None = None

    def __repr__(self) -> str:
        return " ".join(filter(None, self))


def build_tap_events(*targets: str) -> list[Event]:
    return [Event("tap", target) for target in targets]


def filter_elements(elements: Sequence[Element], **fields: object) -> list[Element]:
    return [element for element in elements if all(getattr(element, name) == value for name, value in fields.items())]


def require_element(elements: Sequence[Element], **fields: object) -> Element:
    """Return the first element that has `fields`. This does not use the bridge's locator."""
    description = " and ".join(f"{name} {value!r}" for name, value in fields.items())
    return assert_not_none(
        next(iter(filter_elements(elements, **fields)), None), f"an element with {description} to be listed"
    )


def find_descendants(elements: Sequence[Element], container: Element) -> list[Element]:
    refs = {container.ref}
    for element in elements:
        if element.parent in refs:
            refs.add(element.ref)
    return [element for element in elements if element.parent in refs]


class ReferenceAppContext(ProtocolContext):
    """The steps that many checks share. Each step leaves the screen idle."""

    def __init__(self, bridge: Bridge, transcript: list[str]) -> None:
        super().__init__(bridge, transcript)
        self._read_event_count = 0

    async def reset_and_open(self, link: str) -> None:
        """Reset the app to its state at launch, and open `reference://{link}`."""
        self.require_methods(CALL_TOOL, OPEN_LINK)
        assert_true(
            self.bridge.timeout_counts[link] < MAX_TIMEOUT_COUNT,
            f"reference://{link} to open, which it did not for earlier checks",
        )
        try:
            await self.call_tool("reset")
            await (self.wait_for_route(link) if link == "login" else self.open_screen(link))
        except NoResponseError:
            self.bridge.timeout_counts[link] += 1
            raise
        self._read_event_count = 0
        await self.read_new_events()
        self.transcript.clear()

    async def open_screen(self, link: str) -> None:
        await self.expect_success(OPEN_LINK, url=f"reference://{link}")
        await self.wait_for_route(link.partition("?")[0])

    async def wait_for_route(self, route: str) -> None:
        await self.wait_for_idle()
        await self.wait_until(
            lambda: self.call_method(INSPECT),
            lambda screen: screen.route == route and screen.active,
            f"the route {route}",
        )

    async def wait_for_idle(self) -> None:
        """Wait until the screen is idle. The result of `wait_for_idle` is asserted only by its own checks."""
        transcript_length = len(self.transcript)
        if self.has_method(WAIT_FOR_IDLE) and self.bridge.timeout_counts[WAIT_FOR_IDLE.name] < MAX_TIMEOUT_COUNT:
            # Half of the step's timeout, so that the bridge responds before the step times out.
            result = await self.call_method(WAIT_FOR_IDLE, timeout=self.timeout_seconds * 1000 / 2)
            self.bridge.timeout_counts[WAIT_FOR_IDLE.name] += result.success and not result.idle
        else:
            await self.wait_until(
                self._read_two_snapshots, lambda snapshots: snapshots[0] == snapshots[1], "the screen to stop changing"
            )
        del self.transcript[transcript_length:]

    async def call_tool(self, name: str, **args: object) -> Any:
        return (await self.expect_success(CALL_TOOL, name=name, args=args)).result

    async def read_new_events(self) -> list[Event]:
        """Return the events that the app has received since the last call."""
        events = (await self.call_tool("events"))["events"]
        new_events, self._read_event_count = events[self._read_event_count :], len(events)
        return [Event(event["type"], event["target"], event.get("value")) for event in new_events]

    async def expect_events(self, *events: Event) -> None:
        await self.wait_for_idle()
        assert_equal(await self.read_new_events(), list(events), "the app's events")

    async def expect_tap(self, expected_target: str, /, **selector: object) -> None:
        """Tap `selector` (default: the key `expected_target`), and assert that the only event is a tap on that key."""
        await self.expect_success(TAP, **(selector or {"key": expected_target}))
        await self.expect_events(*build_tap_events(expected_target))

    async def find_element(self, **selector: object) -> Element:
        return assert_not_none(
            (await self.expect_success(FIND_ELEMENT, **selector)).element, "find_element to return an element"
        )

    async def get_bounds(self, **selector: object) -> Bounds:
        return (await self.find_element(**selector)).bounds

    async def wait_for_element(self, **fields: object) -> Element:
        """Wait until the tree has an element with `fields`, and return it."""
        tree = await self.wait_until(
            self.read_tree, lambda elements: filter_elements(elements, **fields), f"an element with {fields}"
        )
        return require_element(tree, **fields)

    async def wait_for_log_line(self, text: str, since: int) -> str:
        """Wait for a log line that contains `text`, and return it."""
        log_result = await self.wait_until(
            lambda: self.expect_success(GET_LOGS, since=since),
            lambda result: text in "".join(result.logs),
            f"the log line {text!r}",
        )
        return next(line for line in log_result.logs if text in line)

    async def fill_field(self, key: str, text: str) -> None:
        """Enter `text`, and dismiss the keyboard, which could cover the next target."""
        await self.expect_success(ENTER_TEXT, key=key, text=text)
        if self.has_method(PRESS_KEY):
            await self.call_method(PRESS_KEY, key="escape")
        await self.wait_for_idle()

    async def open_dialog(self, row: str = "Item 3") -> Element:
        """On `home`, open the dialog that confirms the deletion of `row`."""
        tree = await self.read_tree()
        row_content = find_descendants(tree, require_element(tree, role="item", text=row))
        await self.expect_success(TAP, ref=require_element(row_content, text="Delete").ref)
        await self.wait_for_idle()
        await self.read_new_events()
        return await self.wait_for_element(role="dialog")

    async def open_menu(self) -> None:
        await self.expect_tap("menu_button")
        await self.wait_for_element(text="Rename")

    async def start_slide(self) -> int:
        """On `controls`, start the animation of `moving_button`, and return its final x."""
        start_x = (await self.get_bounds(key="moving_button")).x
        await self.expect_success(TAP, key="slide_button")
        await self.wait_until(
            lambda: self.get_bounds(key="moving_button"), lambda bounds: bounds.x > start_x, "moving_button to slide"
        )
        return start_x + 100

    async def run_once(self, scenario: Callable[[Self], Awaitable[T]]) -> T:
        """Run a slow `scenario` once per run, and return the same result to every check that needs it."""
        if scenario not in self.bridge.scenario_results:
            self.bridge.scenario_results[scenario] = await scenario(self)
        return cast(T, self.bridge.scenario_results[scenario])

    async def retry_timing_check(self, attempt: Callable[[], Awaitable[None]]) -> None:
        """Run `attempt` up to three times, because one pause of a loaded machine can fail a timing assertion."""
        for _ in range(2):
            try:
                return await attempt()
            except CheckFailedError:
                await self.wait_for_idle()
                await self.read_new_events()
        return await attempt()

    async def _read_two_snapshots(self) -> tuple[object, object]:
        first = await self.call_raw(INSPECT)
        await asyncio.sleep(2 * POLL_INTERVAL_SECONDS)  # At least one frame.
        return first, await self.call_raw(INSPECT)
