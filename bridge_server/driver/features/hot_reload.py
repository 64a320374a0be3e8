"""Hot reload and hot restart. Unlike an input, they need no readable screen, because they may be the fix for it."""

from ...errors import BadReply, NoAnswer, Refused
from ...formatting.outcome import format_idle_result, format_new_errors, format_read_failure
from ...formatting.refusal import build_plain_refusal_error
from ...protocol.methods.hot_reload import HOT_RELOAD, RELOAD_FAILED, HotReloadParams
from ...protocol.refusals import get_refusal_hint
from ...quoting import format_block
from ..deadline import Deadline
from ..engine.app_engine import AppEngine
from ..outcome import Outcome

_MAX_COMPILER_LINE_COUNT = 40
_RELOAD_TIMEOUT_MS = 120_000


async def reload_app(engine: AppEngine, restart: bool) -> Outcome:
    screen_reader, summary = engine.screen_reader, "restarted" if restart else "reloaded"
    async with engine.executor.action_lock:
        before, params = screen_reader.latest_screen, HotReloadParams(restart=restart)
        if refusal := (await engine.connection.call_method(HOT_RELOAD, params, Deadline(_RELOAD_TIMEOUT_MS))).error:
            if refusal.code == RELOAD_FAILED:
                raise build_reload_error(refusal.message, get_refusal_hint(refusal))
            raise build_plain_refusal_error(refusal)
        deadline = engine.create_deadline()
        try:
            idle_result = await screen_reader.wait_for_idle(deadline)
            after = await screen_reader.read_screen(deadline)
            new_errors = await screen_reader.read_new_errors(after, deadline)
        except (BadReply, NoAnswer, Refused) as error:
            return Outcome(format_read_failure(summary, error))
        lines = [summary, *format_idle_result(idle_result, engine.formatter)]
        if before and not restart:
            lines += engine.reporter.report_changes(before, after)
        elif after.width:
            lines.append(engine.reporter.report_outline(after))
        lines += (error_lines := format_new_errors(new_errors))
        return Outcome("\n".join(lines), route=after.route, errors=new_errors.errors, error_lines=error_lines)


def build_reload_error(compiler_output: str, hint: str | None = None) -> Refused:
    """Return the error for a reload that the compiler or the VM rejected."""
    message = f"the app runs its old code\n{format_block(compiler_output, _MAX_COMPILER_LINE_COUNT)}"
    return Refused(message, RELOAD_FAILED, hint=hint)
