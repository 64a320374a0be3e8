"""The app's log and errors. The platform may add lines at any time, so lines are identified by their number."""

from bridge_server.protocol.methods.logs import CLEAR_LOGS, GET_ERRORS, GET_LOGS
from bridge_server.protocol.methods.queries import INSPECT

from ..assertions import assert_empty, assert_equal, assert_true
from ..blocked_ui import observe_blocked_ui
from ..check import Section
from ..protocol_context import ProtocolContext
from ..reference_context import ReferenceAppContext

LOGS = Section("methods.md#reading")

INFO_MESSAGE, ERROR_MESSAGE = "Hello from the reference app", "Something went wrong"


async def _log_two_lines(app: ReferenceAppContext) -> int:
    """Log an info line and an error, and return the number of the first new line."""
    since = (await app.expect_success(GET_LOGS)).next
    for key, text in (("log_button", INFO_MESSAGE), ("error_button", ERROR_MESSAGE)):
        await app.expect_tap(key)
        await app.wait_for_log_line(text, since)
    return since


@LOGS.add_protocol_check("logs.lines")
async def check_logs_lines(context: ProtocolContext) -> None:
    log_lines = (await context.expect_success(GET_LOGS)).logs
    assert_empty(
        [line for line in log_lines if not line.startswith(("[debug]", "[info]", "[warn]", "[error]"))],
        "line without a level",
    )


@LOGS.add_behavior_check("logs.lines", screen="controls")
async def check_logs_lines_behavior(app: ReferenceAppContext) -> None:
    log_lines = (await app.expect_success(GET_LOGS, since=await _log_two_lines(app))).logs
    levels = [line.partition("]")[0] + "]" for line in log_lines if INFO_MESSAGE in line or ERROR_MESSAGE in line]
    assert_equal(levels, ["[info]", "[error]"], "the levels of the two lines, oldest first,")
    assert_true(
        GET_LOGS.name not in (await observe_blocked_ui(app)).blocked_requests,
        "get_logs to work while the UI thread is blocked",
    )


@LOGS.add_behavior_check("logs.cursor", screen="controls")
async def check_logs_cursor(app: ReferenceAppContext) -> None:
    since = await _log_two_lines(app)
    new_result = await app.expect_success(GET_LOGS, since=since)
    assert_equal(len(new_result.logs), new_result.next - since, "the number of lines from `since` to `next`")
    later_lines = (await app.expect_success(GET_LOGS, since=since + 1)).logs
    assert_equal(later_lines[: len(new_result.logs) - 1], new_result.logs[1:], "the lines after the first")
    newest = await app.expect_success(GET_LOGS, since=since, limit=1)
    assert_equal(newest.logs, (await app.expect_success(GET_LOGS, since=newest.next - 1)).logs[:1], "the newest line")
    assert_empty((await app.expect_success(GET_LOGS, limit=0)).logs, "line for a limit of 0")
    assert_empty(
        (await app.expect_success(GET_LOGS, since=new_result.next + 10**6)).logs, "line for a `since` past `next`"
    )


@LOGS.add_behavior_check("logs.errors", screen="controls")
async def check_logs_errors(app: ReferenceAppContext) -> None:
    since = (await app.expect_success(GET_ERRORS)).next
    await app.expect_tap("log_button")
    await app.expect_tap("error_button")
    error_result = await app.wait_until(
        lambda: app.expect_success(GET_ERRORS, since=since),
        lambda result: any(ERROR_MESSAGE in error.message for error in result.errors),
        f"the error {ERROR_MESSAGE!r}",
    )
    assert_equal(len(error_result.errors), error_result.next - since, "the number of errors from `since` to `next`")
    assert_empty(
        [error.message for error in error_result.errors if INFO_MESSAGE in error.message], "info line among the errors"
    )
    assert_true(
        (await app.expect_success(INSPECT)).error_count >= error_result.next,
        "`error_count` to count every error since launch",
    )


@LOGS.add_behavior_check("logs.clear", screen="controls")
async def check_logs_clear(app: ReferenceAppContext) -> None:
    app.require_methods(CLEAR_LOGS, GET_ERRORS)
    await _log_two_lines(app)
    next_line, next_error = (await app.expect_success(GET_LOGS)).next, (await app.expect_success(GET_ERRORS)).next
    await app.expect_success(CLEAR_LOGS)
    logs, error_result = await app.expect_success(GET_LOGS), await app.expect_success(GET_ERRORS)
    assert_true(logs.next >= next_line and error_result.next >= next_error, "the numbering to continue")
    assert_true(len(logs.logs) <= logs.next - next_line, "no line from before clear_logs")
    assert_true(len(error_result.errors) <= error_result.next - next_error, "no error from before clear_logs")
    await app.expect_tap("log_button")
    await app.wait_for_log_line(INFO_MESSAGE, logs.next)
