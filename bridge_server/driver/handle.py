"""The interface of the driver for the other packages, and for features. It is not part of the public API."""

from collections import deque
from collections.abc import Callable, Hashable, Mapping, Sequence, Set

from ..backends.base import Backend
from ..backends.notifications import NotificationDispatcher
from ..discovery.models import DiscoveredApp
from ..errors import BadRequest, Refused
from ..formatting.outline import OutlineFormatter
from ..formatting.refusal import format_ignored_names
from ..formatting.summary import ActionSummary
from ..protocol.elements import Element
from ..protocol.locator import find_descendants
from ..protocol.methods.base import Method, P, R
from ..protocol.methods.queries import FindElementResult, ScreenSnapshot
from ..protocol.refusals import Refusal
from ..protocol.selector import Selector
from .engine.app_engine import AppEngine
from .engine.name_check import check_names
from .engine.selector_parser import find_element
from .host_redactor import HostRedactor
from .outcome import Outcome
from .params_builder import NO_SELECTOR, require_name
from .steps import Listener, StepDefinition


class AppHandle:
    """What a command, a step listener or a feature may use of one connected app. `App.handle` is one.

    Every `timeout` is in milliseconds. None stands for the app's default, and 0 for a single attempt.
    """

    def __init__(self, engine: AppEngine) -> None:
        self._engine = engine
        self._connection = engine.connection
        self.formatter: OutlineFormatter = engine.formatter
        self.redactor: HostRedactor = engine.connection.redactor
        #: Lines for the next reply. Whoever reports them removes them.
        self.notices: deque[str] = engine.connection.notices
        #: Typed subscriptions. They persist across reconnects.
        self.notifications: NotificationDispatcher = engine.connection.notifications
        #: The `instance_id` of each app process whose crash was raised as `AppCrashed`.
        self.crashed_instance_ids: Set[str | None] = engine.connection.crashed_instance_ids

    @property
    def discovered_app(self) -> DiscoveredApp:
        return self._connection.discovered_app

    @property
    def backend(self) -> Backend:
        """The current connection. If it is closed, the next request opens another."""
        return self._connection.backend

    @property
    def latest_screen(self) -> ScreenSnapshot | None:
        """The last snapshot that was read."""
        return self._engine.screen_reader.latest_screen

    @property
    def last_field(self) -> Element | None:
        """The field that the last action targeted. It replaces the focus in an app that does not report that."""
        return self._connection.secure_input.last_field

    def add_step_listener(self, listener: Listener) -> None:
        """Await `listener` after every step, before the step returns to its caller."""
        self._engine.step_runner.listeners.append(listener)

    async def run_step(
        self, definition: StepDefinition, owner: object, args: Sequence[object], kwargs: Mapping[str, object]
    ) -> object:
        """Call a step's method on `owner`, and report it to the listeners. The step decorators call this."""
        return await self._engine.step_runner.run_step(definition, owner, args, kwargs)

    async def wait_for_cancelled_steps(self) -> None:
        """Wait until every cancelled step has been reported to the listeners."""
        await self._engine.step_runner.wait_for_cancelled_steps()

    def publish_recent_screens(self) -> None:
        """Exempt what was on screen so far from the secrets that are registered next."""
        self._connection.secure_input.publish_recent_screens()

    def inherit_state(self, previous: "AppHandle") -> None:
        """Take over the secrets, the stale refs and the settings of the connection that this one replaces."""
        self._connection.inherit_state(previous._connection)

    async def send_query(self, method: Method[P, R], params: P, *, timeout: float | None = None) -> R:
        """Call a method that changes nothing, retrying while the UI thread is blocked. Raise `Refused` on a refusal."""
        return await self._connection.send_query(method, params, self._engine.create_deadline(timeout))

    async def apply_setting(
        self, method: Method[P, R], params: P, *, key: Hashable = None, timeout: float | None = None
    ) -> R:
        """Send a `MethodKind.SETTING` under the action lock, and again after every reconnect or restart.

        It replaces the stored setting that has the same method and `key`. A refusal is raised as `Refused`.
        """
        return await self._engine.executor.call_under_lock(method, params, timeout, setting_key=key)

    async def send_action(self, method: Method[P, R], params: P, *, timeout: float | None = None) -> R:
        """Deliver an action at most once, under the action lock, without reading the screen. It can raise `Refused`."""
        return await self._engine.executor.call_under_lock(method, params, timeout)

    async def run_screen_action(
        self, method: Method[P, R], params: P, summarize: Callable[[R], ActionSummary], *, timeout: float | None = None
    ) -> Outcome:
        """Like `send_action`, but also wait for the screen to settle, and report the diff and the app's new errors."""
        return await self._engine.executor.send_action(method, params, NO_SELECTOR, timeout, summarize)

    async def read_screen(self, *, timeout: float | None = None) -> ScreenSnapshot:
        return await self._engine.screen_reader.read_screen(self._engine.create_deadline(timeout))

    async def read_outline(
        self, within: Selector | None = None, offset: int = 0, *, timeout: float | None = None
    ) -> tuple[ScreenSnapshot, str]:
        """Return the screen, or the subtree of `within`, and its outline from element `offset` on."""
        if offset < 0:
            raise BadRequest(f"offset must be 0 or more, got {offset}")
        if within is None:
            screen = await self.read_screen(timeout=timeout)
            return screen, self._engine.reporter.report_outline(screen, offset)
        root = await self._engine.finder.wait_for_element(within, self._engine.create_deadline(timeout))
        screen = await self.read_screen(timeout=timeout)
        subtree = screen.model_copy(update={"elements": (root, *find_descendants(screen.elements, [root]))})
        return subtree, self.formatter.format_outline(subtree, subtree.elements, offset)

    async def find_element(self, selector: Selector) -> FindElementResult:
        """Look up `selector` once. A miss is returned as the result's `error`."""
        return await find_element(self._connection, require_name(selector), self._engine.create_deadline(0))

    async def build_refusal_error(self, refusal: Refusal, selector: Selector) -> Refused:
        """Return the error for the `refusal` of a request for `selector`. It describes the current screen."""
        return await self._engine.finder.build_refusal_error(refusal, selector)

    async def describe_ignored_names(self, selector: Selector) -> list[str]:
        """Return a line for each name in `selector` that the selected element does not have."""
        name_check = await check_names(self._connection, selector, self._engine.create_deadline())
        return format_ignored_names(name_check.ignored_names, self.formatter)
