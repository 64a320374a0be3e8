"""The public API of a running app."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager

from ..environment import resolve_app_query, resolve_token
from ..formatting.call_names import PYTHON_CALL_NAMES, CallNames
from ..formatting.summary import summarize_go_back, summarize_open_link
from ..protocol.elements import Direction
from ..protocol.methods.base import NoParams
from ..protocol.methods.handshake import Health
from ..protocol.methods.logs import AppError
from ..protocol.methods.navigation import GET_NAVIGATION_STACK, GET_ROUTE, GO_BACK, OPEN_LINK, OpenLinkParams
from ..protocol.methods.queries import SCREENSHOT, ScreenshotParams, ScreenSnapshot
from ..protocol.methods.tools import Tool
from .actions import gestures
from .actions import input as input_actions
from .deadline import DEFAULT_TIMEOUT_MS, Deadline
from .engine.app_connection import AppConnection
from .engine.app_engine import AppEngine
from .features import app_tools, hot_reload, logs
from .handle import AppHandle
from .locator import Locator
from .outcome import Outcome
from .params_builder import NO_SELECTOR, build_params
from .screenshot import MAX_SIDE_PIXELS, Screenshot, fit_screenshot
from .steps import action_step


@asynccontextmanager
async def connect(
    app: str | int | None = None, *, token: str | None = None, timeout: float = DEFAULT_TIMEOUT_MS
) -> AsyncIterator["App"]:
    """Connect to a running app for the duration of an `async with` block.

    Args:
        app: A URL, port, name, app id or device. The default is `MOBILE_BRIDGE_APP`, or else the only running app.
        token: The app's token. The default is `MOBILE_BRIDGE_TOKEN`.
        timeout: The default time limit of actions and assertions, in milliseconds.

    Yields:
        The connected app.

    Raises:
        NoApp: No app or several apps match, or the token is missing or wrong.
        AppCrashed: On exit, for a crash that no call in the block has raised.
    """
    connected_app = await open_app(app, token=token, timeout=timeout)
    try:
        yield connected_app
        await connected_app._engine.connection.raise_pending_crash()
    finally:
        await connected_app.close()


async def open_app(
    app: str | int | None = None,
    *,
    token: str | None = None,
    timeout: float = DEFAULT_TIMEOUT_MS,
    one_shot: bool = False,
    call_names: CallNames = PYTHON_CALL_NAMES,
) -> "App":
    """Like `connect`, but the caller must `close` the app.

    With `one_shot`, refs that would end with the connection are not shown. Hints name calls by `call_names`.
    """
    connection = await AppConnection.open(resolve_app_query(app), resolve_token(token))
    shows_refs = connection.backend.has_persistent_refs or not one_shot
    return App(AppEngine(connection, timeout, call_names, shows_refs=shows_refs))


class App:
    """A running app, which `connect` returns. It reconnects after a lost connection or a restart.

    Every call that sends a request can raise `BadRequest` for an invalid argument, `Refused` if the app is `busy` or
    the method is `unsupported`, and the connection errors `NoApp`, `NoAnswer` and `AppCrashed`. An action that gets no
    response raises `OutcomeUnknown`. A `timeout` of None stands for the one that was passed to `connect`.
    """

    def __init__(self, engine: AppEngine) -> None:
        self._engine = engine
        self._root_locator = Locator(engine, NO_SELECTOR)
        #: The interface for the other packages of Mobile Bridge. It is not part of the public API.
        self.handle = AppHandle(engine)

    def __repr__(self) -> str:
        return f"<App {self.handle.discovered_app}>"

    @property
    def health(self) -> Health:
        """The app's name, id, platform and capabilities."""
        return self._engine.connection.health

    async def close(self) -> None:
        """Close the connection. The app keeps running, and later calls raise `NoApp`."""
        await self._engine.connection.close()
        await self.handle.wait_for_cancelled_steps()

    def locator(
        self,
        target: str | None = None,
        *,
        key: str | None = None,
        text: str | None = None,
        label: str | None = None,
        role: str | None = None,
        within: str | Locator | None = None,
        index: int | None = None,
    ) -> Locator:
        """Name an element. No request is sent.

        Args:
            target: A ref, a line of an outline, or a name that is tried as a key, then a text, then a label.
            key: The element's test id.
            text: Its visible text.
            label: Its accessibility label.
            role: Its role, such as `button`.
            within: A container, as a target or a locator.
            index: Which of several matches to select, from 0.

        Returns:
            A locator, which looks the element up at each use.

        Raises:
            BadRequest: `role` is unknown, or an argument has the wrong type.
        """
        return self._root_locator.locator(
            target, key=key, text=text, label=label, role=role, within=within, index=index
        )

    async def inspect(self) -> ScreenSnapshot:
        """Return the route, the size and the elements of the screen."""
        return await self.handle.read_screen()

    async def outline(self, *, within: str | Locator | None = None, offset: int = 0) -> str:
        """Format the screen as an agent reads it.

        Args:
            within: A container, as a target or a locator. Only its subtree is included.
            offset: The number of elements to skip, for the next page of a long outline.

        Returns:
            A header, and one line for each element.

        Raises:
            Refused: No single element matches `within`.
        """
        root = self.locator(within) if isinstance(within, str) and within else within
        _, outline = await self.handle.read_outline(root.selector if isinstance(root, Locator) else None, offset)
        return outline

    async def route(self) -> str | None:
        """Return the name of the current screen, or None if the app reports none."""
        return (await self.handle.send_query(GET_ROUTE, NoParams())).route

    async def navigation_stack(self) -> Sequence[str]:
        """Return the routes from the root to the current one."""
        return (await self.handle.send_query(GET_NAVIGATION_STACK, NoParams())).stack

    async def screenshot(self, *, scale: float = 1) -> Screenshot:
        """Take a screenshot.

        Args:
            scale: Pixels per point, at most 4.

        Returns:
            The image, shrunk if necessary to 2,000 px a side and 1 MB of base64.

        Raises:
            BadReply: The app's response is not an image.
        """
        screen = await self.inspect()
        params = build_params(ScreenshotParams, scale=min(scale, MAX_SIDE_PIXELS / max(screen.width, screen.height, 1)))
        return fit_screenshot(await self.handle.send_query(SCREENSHOT, params), screen.width, params.scale)

    async def scroll(
        self,
        direction: Direction | None = None,
        *,
        distance: float | None = None,
        until: str | Locator | None = None,
        timeout: float | None = None,
    ) -> Outcome:
        """Scroll the main scroller. The arguments, the result and the errors are those of `Locator.scroll`."""
        return await self._root_locator.scroll(direction, distance=distance, until=until, timeout=timeout)

    async def swipe(
        self, direction: Direction = "up", *, distance: float | None = None, timeout: float | None = None
    ) -> Outcome:
        """Swipe from the screen's center. The arguments, the result and the errors are those of `Locator.swipe`."""
        return await self._root_locator.swipe(direction, distance=distance, timeout=timeout)

    @action_step(owner="app")
    async def tap_at(
        self, x: float, y: float, *, count: int = 1, hold: float | None = None, timeout: float | None = None
    ) -> Outcome:
        """Tap whatever is on top at a point.

        Args:
            x: Points from the left edge of the screen.
            y: Points from the top edge.
            count: 1, or 2 for a double tap.
            hold: The duration of a long press in milliseconds.
            timeout: The time limit in milliseconds.

        Returns:
            The action's effects.

        Raises:
            Refused: The point is `off_screen`, or the app is `inactive`.
        """
        return await gestures.tap_point(self._engine, x, y, count, hold, timeout)

    @action_step(owner="app", key_argument="key")
    async def press_key(self, key: str, *, timeout: float | None = None) -> Outcome:
        """Press one key.

        Args:
            key: One character, or a name such as `enter`, `tab`, `escape`, `backspace` or `down`.
            timeout: The time limit in milliseconds.

        Returns:
            The action's effects.

        Raises:
            Refused: `no_focus` if the key needs a focused field and there is none.
        """
        return await input_actions.press_key(self._engine, key, timeout)

    @action_step(owner="app")
    async def go_back(self, *, timeout: float | None = None) -> Outcome:
        """Close the top dialog or menu, or else leave the screen. It never leaves the app.

        Args:
            timeout: The time limit in milliseconds.

        Returns:
            The action's effects.

        Raises:
            Refused: The app is on its root screen.
        """
        return await self.handle.run_screen_action(GO_BACK, NoParams(), lambda _: summarize_go_back(), timeout=timeout)

    @action_step(owner="app", is_route_independent=True)
    async def open_link(self, url: str, *, timeout: float | None = None) -> Outcome:
        """Deliver a deep link to the app.

        Args:
            url: The link.
            timeout: The time limit in milliseconds.

        Returns:
            The action's effects.

        Raises:
            Refused: The app does not handle the link.
        """
        params = build_params(OpenLinkParams, url=url.strip())
        return await self.handle.run_screen_action(
            OPEN_LINK, params, lambda _: summarize_open_link(self.handle.formatter, params.url), timeout=timeout
        )

    async def logs(self, *, limit: int | None = None) -> list[str]:
        """Read the app's log.

        Args:
            limit: The maximum number of lines. The newest are kept.

        Returns:
            The lines, oldest first.
        """
        return await logs.read_logs(self.handle, limit)

    async def errors(self, *, limit: int | None = None) -> list[AppError]:
        """Read the errors that the app has logged.

        Args:
            limit: The maximum number of errors. The newest are kept.

        Returns:
            The errors with their stacks, oldest first.
        """
        return await logs.read_errors(self.handle, limit)

    async def clear_logs(self) -> None:
        """Delete the app's log lines and errors."""
        await logs.clear_logs(self.handle)

    async def tools(self) -> Sequence[Tool]:
        """Return the tools that the app has registered."""
        return await app_tools.list_tools(self.handle)

    @action_step(owner="app")
    async def call_tool(self, name: str, /, **arguments: object) -> Outcome:
        """Run one of the app's tools.

        Args:
            name: The tool's registered name.
            **arguments: Its arguments, as JSON values.

        Returns:
            The action's effects. `value` is the tool's result.

        Raises:
            Refused: The tool does not exist, or it failed.
        """
        return await app_tools.call_tool(self.handle, name, arguments)

    @action_step(owner="app")
    async def hot_reload(self, *, restart: bool = False) -> Outcome:
        """Apply source changes to a Flutter or Dart app.

        Args:
            restart: Whether to reset the app's state too.

        Returns:
            The action's effects.

        Raises:
            Refused: `reload_failed` if the source does not compile, or `unsupported` for another kind of app.
        """
        return await hot_reload.reload_app(self._engine, restart)

    async def rpc(self, method: str, arguments: Mapping[str, object], *, timeout: float = 30_000) -> object:
        """Send one raw request, once.

        Args:
            method: The method's name in the app's own protocol.
            arguments: The request's parameters.
            timeout: The time limit in milliseconds.

        Returns:
            The result, without validation or redaction.

        Raises:
            RpcError: The app responded with a JSON-RPC error.
        """
        return await self._engine.connection.send_raw_request(method, arguments, Deadline(timeout))
