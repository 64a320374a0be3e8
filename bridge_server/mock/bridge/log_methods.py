"""The methods that read the app's log and errors, and the `crash` notification. None needs the UI thread."""

from bridge_server.protocol.methods import logs
from bridge_server.protocol.methods.base import NoParams, Result
from bridge_server.protocol.methods.logs import GetErrorsResult, GetLogsResult, LogQueryParams

from .method_group import MethodGroup, MethodRegistry


class LogMethods(MethodGroup):
    def register_methods(self, registry: MethodRegistry) -> None:
        registry.add_method(logs.GET_LOGS, self._get_logs)
        registry.add_method(logs.GET_ERRORS, self._get_errors)
        registry.add_method(logs.CLEAR_LOGS, self._clear_logs)
        notify_crash = registry.add_notification(logs.CRASH)
        self.display.thread.crash_listeners.append(
            lambda error: notify_crash(self.context.log_store.record_crash(error))
        )

    async def _get_logs(self, params: LogQueryParams) -> GetLogsResult:
        self._update_redaction()
        lines = self.context.log_store.lines
        return GetLogsResult(success=True, logs=lines.read_entries(params), next=lines.next)

    async def _get_errors(self, params: LogQueryParams) -> GetErrorsResult:
        self._update_redaction()
        errors = self.context.log_store.errors
        return GetErrorsResult(success=True, errors=errors.read_entries(params), next=errors.next)

    def _update_redaction(self) -> None:
        self.context.log_store.track_secure_fields(self.display.screen.root)
        self.context.log_store.redact_stored_entries()

    async def _clear_logs(self, _: NoParams) -> Result:
        self.context.log_store.clear_entries()
        return Result(success=True)
