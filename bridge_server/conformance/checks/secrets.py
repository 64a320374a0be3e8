"""Passwords. A bridge remembers each one until the app ends, so no two checks use the same."""

import json
from functools import partial

from bridge_server.protocol.limits import REDACTION_MARK
from bridge_server.protocol.methods.gestures import TAP
from bridge_server.protocol.methods.input import ENTER_TEXT, PRESS_KEY, SET_VALUE
from bridge_server.protocol.methods.logs import GET_ERRORS, GET_LOGS
from bridge_server.protocol.methods.queries import FIND_ELEMENT, GET_TEXT, INSPECT, INSPECT_INTERACTIVE
from bridge_server.protocol.methods.waits import WAIT_FOR_ELEMENT
from bridge_server.protocol.refusals import RefusalCode

from ..assertions import assert_empty, assert_equal, assert_true
from ..check import Section
from ..reference_context import EMAIL, WRONG_PASSWORD, ReferenceAppContext
from .logs import ERROR_MESSAGE, INFO_MESSAGE

SECRETS = Section("README.md#security")


async def _press_keys(app: ReferenceAppContext, *keys: str) -> None:
    for key in keys:
        await app.expect_success(PRESS_KEY, key=key)
    await app.call_method(PRESS_KEY, key="escape")
    await app.wait_for_idle()


async def _expect_redacted_sign_in(app: ReferenceAppContext) -> None:
    """Signs in with the password that the field contains, which the reference app logs."""
    since = (await app.expect_success(GET_LOGS)).next
    await app.fill_field("email_field", EMAIL)
    await app.expect_success(TAP, key="login_button")
    line = await app.wait_for_log_line("Sign-in attempt", since)
    assert_true(line.endswith(f"{EMAIL} / {REDACTION_MARK}"), f"the password to be replaced with {REDACTION_MARK}")


@SECRETS.add_behavior_check("secret.element", screen="login")
async def check_secret_element(app: ReferenceAppContext) -> None:
    field = {"key": "password_field"}
    responses = [await app.call_raw(ENTER_TEXT, **field, text=WRONG_PASSWORD)]
    await app.wait_for_element(**field, secure=True, filled=True)
    responses.append(await app.call_raw(INSPECT, off_screen=True, includePositions=True))
    for method in app.filter_supported(INSPECT_INTERACTIVE, FIND_ELEMENT, GET_TEXT, WAIT_FOR_ELEMENT, TAP):
        responses.append(await app.call_raw(method, **field))
    responses.append(await app.call_raw(FIND_ELEMENT, role="field"))
    if app.has_method(SET_VALUE):
        responses.append(await app.call_raw(SET_VALUE, **field, value=True))
    assert_empty(
        [response for response in responses if WRONG_PASSWORD in json.dumps(response)], "password in a response"
    )
    assert_equal((await app.find_element(**field)).value, None, "the value of a secure field")
    assert_equal(responses[0].get("value"), None, "the value that enter_text returns for a secure field")
    await app.expect_refusal(RefusalCode.NOT_FOUND, FIND_ELEMENT, target=WRONG_PASSWORD)


@SECRETS.add_behavior_check("secret.journal", screen="login")
async def check_secret_journal(app: ReferenceAppContext) -> None:
    password = "p4$$.w0rd(+é"
    await app.fill_field("password_field", password)
    await _expect_redacted_sign_in(app)
    entries = list((await app.expect_success(GET_LOGS)).logs)
    if app.has_method(GET_ERRORS):
        entries += [f"{error.message} {error.stack}" for error in (await app.expect_success(GET_ERRORS)).errors]
    assert_empty([entry for entry in entries if password in entry], "password in the logs or errors")


@SECRETS.add_behavior_check("secret.keys", screen="login")
async def check_secret_keys(app: ReferenceAppContext) -> None:
    app.require_methods(PRESS_KEY)
    await app.expect_success(TAP, key="password_field")
    await app.wait_for_element(key="password_field", focused=True)
    await _press_keys(app, *"k3ybyk3y")
    await _expect_redacted_sign_in(app)


@SECRETS.add_behavior_check("secret.edit", screen="login")
async def check_secret_edit(app: ReferenceAppContext) -> None:
    app.require_methods(PRESS_KEY)
    await app.expect_success(ENTER_TEXT, key="password_field", text="sh0rt3n3dx")
    await _press_keys(app, "backspace")
    await _expect_redacted_sign_in(app)


@SECRETS.add_behavior_check("secret.weak", screen="login")
async def check_secret_weak(app: ReferenceAppContext) -> None:
    for password in ("e", "wrong"):  # Both occur in ERROR_MESSAGE.
        await app.open_screen("login")
        await app.fill_field("password_field", password)
        since = (await app.expect_success(GET_LOGS)).next
        await app.open_screen("controls")
        for key in ("log_button", "error_button"):
            await app.expect_success(TAP, key=key)
        result = await app.wait_until(
            partial(app.expect_success, GET_LOGS, since=since),
            lambda result: any(ERROR_MESSAGE[:3] in line for line in result.logs),
            "the error's log line",
        )
        for message in (INFO_MESSAGE, ERROR_MESSAGE):
            assert_true(any(line.endswith(message) for line in result.logs), f"the log line {message!r} to be intact")
        await app.open_screen("login")
        await app.fill_field("password_field", password)
        await _expect_redacted_sign_in(app)


@SECRETS.add_behavior_check("secret.tool", screen="login")
async def check_secret_tool(app: ReferenceAppContext) -> None:
    await app.fill_field("password_field", "7351")
    assert_equal(await app.call_tool("seed_items", count=7351), {"count": REDACTION_MARK}, "a tool's result with a PIN")
