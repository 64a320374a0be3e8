"""The state of one client of a frontend: its selected app, its recording, and the commands that it can run."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from ..driver.app import App, open_app
from ..environment import resolve_app_query
from ..errors import BadRequest, BridgeError, ExpectationFailed, NoApp, Refused
from ..formatting.call_names import TOOL_CALL_NAMES
from ..launchers.launcher import Launcher
from ..protocol.methods.tools import TOOLS_CHANGED
from .app_tools import build_app_commands, get_command_name
from .argument_errors import build_unknown_name_error
from .arguments import parse_arguments
from .command import APP_TOOL_PREFIX, Command
from .parameters import Unit
from .reply import CommandReply
from .scheduler import CommandScheduler
from .tool_arguments import parse_tool_arguments

if TYPE_CHECKING:
    from ..codegen.recorder import Recorder
    from ..tracing.tracer import Tracer

#: A `timeout` up to this value was probably meant in seconds.
_MAX_SUSPICIOUS_TIMEOUT_MS = 60

logger = logging.getLogger(__name__)


class CommandContext:
    """Runs commands, and is the first argument of their handlers. It connects when a command first needs an app.

    Args:
        commands: The commands by name, without the app's tools.
        app_query: Selects the app, as for `connect`.
        token: The app's token.
        is_one_shot: Whether it runs one command and ends. It then records nothing and rejects stateful commands.
        is_client_trusted: False for an unauthenticated remote client, which may not use an app that requires a token
            or an auth code.
        trace_path: The trace file. If it exists, a numbered name next to it is used.
    """

    def __init__(
        self,
        commands: Mapping[str, Command],
        app_query: str | None = None,
        token: str | None = None,
        *,
        is_one_shot: bool = False,
        is_client_trusted: bool = True,
        trace_path: Path | None = None,
    ) -> None:
        #: Called when the result of `list_commands` may have changed.
        self.on_commands_changed: Callable[[], None] = lambda: None
        self.launcher = Launcher()
        self.app_query = resolve_app_query(app_query)
        self._commands = commands
        self._token = token
        self._is_one_shot = is_one_shot
        self._is_client_trusted = is_client_trusted
        self._tracer = _create_tracer(trace_path) if trace_path else None
        self._app: App | None = None
        self._selection_lock = asyncio.Lock()
        self._scheduler = CommandScheduler()

    @cached_property
    def recorder(self) -> "Recorder":
        from ..codegen.recorder import Recorder  # Imported late, because the CLI records nothing.

        return Recorder()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        if self._app:
            await self._app.close()
        if not self._is_one_shot:  # An app that one CLI command launches must keep running for the next.
            await self.launcher.close()

    async def release_connection(self) -> None:
        """Close the connection to the app. The next command reopens it."""
        if self._app:
            await self._app.handle.backend.close()

    async def get_app(self) -> App:
        """Return the selected app, and connect first if there is none."""
        async with self._selection_lock:
            return self._app or await self._replace_app(None, None)

    async def select_app(self, app_query: str | None, token: str | None) -> App:
        """Replace the selected app. `app_query` and `token` default to the constructor's."""
        async with self._selection_lock:
            return await self._replace_app(app_query, token)

    async def list_commands(self) -> list[Command]:
        """Return the commands, followed by the app's tools if an app is reachable."""
        try:
            app_commands = await build_app_commands(await self.get_app())
        except BridgeError:
            app_commands = {}
        return list({**self._commands, **app_commands}.values())

    async def find_command(self, name: str) -> Command:
        """Return the command `name`, or raise `BadRequest`. An app's tool also matches `app_<registered name>`."""
        if name in self._commands or not name.startswith(APP_TOOL_PREFIX):
            return _require_command(name, self._commands)
        commands = await build_app_commands(await self.get_app())
        return commands.get(get_command_name(name.removeprefix(APP_TOOL_PREFIX))) or _require_command(name, commands)

    def validate_call(self, name: str, arguments: Mapping[str, object]) -> None:
        """Raise `BadRequest` for a call that is invalid in every state of the app."""
        if not name.startswith(APP_TOOL_PREFIX):
            parse_arguments(_require_command(name, self._commands).parameters, arguments)

    async def run_command(self, name: str, arguments: Mapping[str, object]) -> CommandReply:
        """Run a command in the order that `CommandScheduler` defines. `Session.run` documents the contract."""
        async with self._scheduler.schedule(is_read_only=name in self._commands and self._commands[name].is_read_only):
            return await self.run_scheduled_command(name, arguments)

    async def run_scheduled_command(self, name: str, arguments: Mapping[str, object]) -> CommandReply:
        """Like `run_command`, for a caller that already holds the scheduler's lock."""
        try:
            reply = self._redact_reply(await self._call_handler(await self.find_command(name), arguments))
        except BridgeError as error:
            if self._app:
                self._app.handle.redactor.redact_error(error)
            error.message = "\n".join([error.message, *self._drain_notices()])
            raise
        # A notice would make source code invalid, so it stays queued for the next reply.
        if reply.is_source_code or not (notices := self._drain_notices()):
            return reply
        notice_lines = "\n".join(notices).splitlines()
        return replace(reply, text="\n".join([reply.text, *notices]), alerts=[*reply.alerts, *notice_lines])

    async def wait_for_pending_steps(self) -> None:
        """Wait until every earlier wait has ended, and every cancelled step has been recorded."""
        await self._scheduler.wait_for_read_only_commands()
        if self._app:
            await self._app.handle.wait_for_cancelled_steps()

    async def _call_handler(self, command: Command, arguments: Mapping[str, object]) -> CommandReply:
        if command.is_stateful and self._is_one_shot:
            hint = "Over HTTP, add ?client=ANY_NAME to the URL."
            raise BadRequest(f"{command.name} requires a persistent session", hint=hint)
        schema = command.input_schema
        values = parse_tool_arguments(schema, arguments) if schema else parse_arguments(command.parameters, arguments)
        try:
            return await command.handler(self, **values)
        except (Refused, ExpectationFailed) as error:
            _add_timeout_unit_hint(error, command, values)
            raise

    async def _replace_app(self, app_query: str | None, token: str | None) -> App:
        app = await open_app(
            app_query or self.app_query,
            token=token or self._token,
            one_shot=self._is_one_shot,
            call_names=TOOL_CALL_NAMES,
        )
        handle = app.handle
        is_protected = handle.discovered_app.health.token_required or handle.backend.has_auth_code
        if is_protected and not self._is_client_trusted:
            await app.close()
            hint = "Restart the server with MOBILE_BRIDGE_HTTP_TOKEN set, and send that as a bearer token."
            raise NoApp("the app requires authentication, but this server has none", "token_required", hint=hint)
        previous_app, self._app = self._app, app
        handle.notifications.subscribe(TOOLS_CHANGED, lambda _: self.on_commands_changed())
        if not self._is_one_shot:
            self.recorder.listen_to(app.handle)
        if self._tracer:
            self._tracer.listen_to(app)
        if previous_app:
            handle.inherit_state(previous_app.handle)
            await previous_app.close()
        self.on_commands_changed()
        return app

    def _redact_reply(self, reply: CommandReply) -> CommandReply:
        """Every reply passes through here, so a handler must redact only the text that it truncates or escapes."""
        if not self._app or reply.is_redacted or not (redactor := self._app.handle.redactor).version:
            return reply
        alerts = [redactor.redact_output(alert) for alert in reply.alerts]
        text, data = redactor.redact_output(reply.text), redactor.redact_data(reply.data)
        return replace(reply, text=text, data=data, alerts=alerts)

    def _drain_notices(self) -> list[str]:
        """Remove the queued notices, and return them without duplicates."""
        if not self._app:
            return []
        queue = self._app.handle.notices
        notices = list(dict.fromkeys(queue))
        queue.clear()
        return notices


def _create_tracer(path: Path) -> "Tracer":
    from ..tracing.tracer import Tracer

    if (tracer := Tracer(path)).path.name != path.name:
        logger.warning("%s exists, so this trace is written to %s", path, tracer.path)
    return tracer


def _require_command(name: str, commands: Mapping[str, Command]) -> Command:
    if name not in commands:
        raise build_unknown_name_error("tool", name, commands)
    return commands[name]


def _add_timeout_unit_hint(error: BridgeError, command: Command, values: Mapping[str, Any]) -> None:
    has_timeout_ms = any(
        parameter.name == "timeout" and parameter.unit is Unit.MILLISECONDS for parameter in command.parameters
    )
    if has_timeout_ms and 0 < (timeout := values.get("timeout", 0)) <= _MAX_SUSPICIOUS_TIMEOUT_MS:
        unit_hint = f"timeout is in milliseconds: {timeout:g} s is {timeout * 1000:g}"
        error.hint = f"{error.hint}\n{unit_hint}" if error.hint else unit_hint
