"""Assembles the engine's components for one connected app."""

from ...formatting.call_names import CallNames
from ...formatting.outline import OutlineFormatter
from ...formatting.screen_reporter import ScreenReporter
from ..deadline import Deadline
from .action_executor import ActionExecutor
from .app_connection import AppConnection
from .element_finder import ElementFinder
from .screen_reader import ScreenReader
from .scroller import Scroller
from .step_runner import StepRunner


class AppEngine:
    """With `shows_refs` false, no text has refs."""

    def __init__(
        self, connection: AppConnection, default_timeout_ms: float, call_names: CallNames, *, shows_refs: bool
    ) -> None:
        self.connection = connection
        self.default_timeout_ms = default_timeout_ms
        self.formatter = OutlineFormatter(
            connection.redactor,
            get_app_name=lambda: connection.health.app_name,
            is_ref_usable=lambda ref: shows_refs and ref not in connection.stale_refs,
            call_names=call_names,
        )
        self.reporter = ScreenReporter(self.formatter)
        self.screen_reader = ScreenReader(connection, on_restart=self.reporter.clear_baseline)
        self.finder = ElementFinder(connection, self.screen_reader, self.formatter)
        self.scroller = Scroller(connection, self.screen_reader)
        self.executor = ActionExecutor(
            connection,
            self.screen_reader,
            self.finder,
            self.scroller,
            self.formatter,
            self.reporter,
            self.create_deadline,
        )
        self.step_runner = StepRunner(connection, self.screen_reader)

    def create_deadline(self, timeout_ms: float | None = None) -> Deadline:
        return Deadline(self.default_timeout_ms if timeout_ms is None else timeout_ms)
