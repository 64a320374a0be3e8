"""An assertion checks every name, state and value that it is given, in an app that is active."""

import asyncio

import pytest

from bridge_server import BadRequest, ExpectationFailed, connect, expect
from bridge_server.mock import MockServer


@pytest.fixture
async def login(reference_url):
    """Each build of the reference app in turn, on its first screen."""
    async with connect(reference_url) as app:
        await app.call_tool("reset")
        yield app


async def test_every_name_of_an_assertion_must_hold(login):
    await expect(login.locator(key="status_text", text="enter your details")).to_be_visible()
    await expect(login.locator("Email", key="email_field", role="field")).to_be_visible()

    for names in (
        {"key": "status_text", "text": "Saved"},
        {"key": "error_banner", "text": "Log In"},
        {"target": "Log In", "label": "Email"},
    ):
        with pytest.raises(ExpectationFailed):
            await expect(login.locator(**names)).to_be_visible(timeout=0)
        await expect(login.locator(**names)).to_be_hidden(timeout=0)


async def record_method_names(app, call):
    backend, method_names = app.handle.backend, []
    send_request = backend.call

    async def record_request(method, *arguments):
        method_names.append(method.name)
        return await send_request(method, *arguments)

    backend.call = record_request
    await call
    return method_names


async def test_passing_assertion_on_a_known_element_sends_one_request(login):
    await login.inspect()
    assertion = expect(login.locator("status_text")).to_have_text("Enter your details")

    assert await record_method_names(login, assertion) == ["find_element"]


async def test_pasted_state_and_value_are_checked(login):
    switch, field = [await login.locator(key).find() for key in ("remember_switch", "email_field")]
    lines = [
        'switch "Remember me" #remember_switch on',
        f'{switch.ref} switch "Remember me" #remember_switch on',
        'field "Email" #email_field = "ada"',
        f'~ {field.ref} field "Email" #email_field = "ada"',
    ]
    for line in lines:
        with pytest.raises(ExpectationFailed):
            await expect(login.locator(line)).to_be_visible(timeout=0)

    await login.locator("remember_switch").set_value(True)
    await login.locator("email_field").enter_text("ada")

    for line in lines:
        await expect(login.locator(line)).to_be_visible(timeout=0)


async def test_text_selects_among_elements_that_share_a_key(controls, mock):
    mock.app.find_view("log_button").key = "counter_button"
    mock.app.display.thread.mark_changed()
    locator = controls.locator(key="counter_button", text="Log")

    assert (await expect(locator).to_be_enabled(timeout=0)).text == "Log"
    await expect(locator).to_have_count(1, timeout=0)


async def test_pasted_text_and_container_beside_a_ref_are_checked(controls):
    ref = (await controls.locator("counter_text").find()).ref
    await expect(controls.locator(ref, within="controls_scroll")).to_be_visible(timeout=0)

    for locator in (controls.locator(f'{ref} text "Count: 1" #counter_text'), controls.locator(ref, within="search")):
        with pytest.raises(ExpectationFailed):
            await expect(locator).to_be_visible(timeout=0)


async def test_truncated_text_of_a_pasted_line_matches_as_a_prefix(app, mock):
    mock.app.set_text("status_text", "word " * 100)
    line = next(line for line in (await app.outline()).splitlines() if "#status_text" in line)

    assert (await expect(app.locator(line.split(maxsplit=1)[1])).to_be_visible(timeout=0)).key == "status_text"


async def test_to_contain_text_checks_a_substring(controls):
    await expect(controls.locator("counter_text")).to_contain_text("nt: 0")

    for text in ("count", "Count.", "1"):
        with pytest.raises(ExpectationFailed):
            await expect(controls.locator("counter_text")).to_contain_text(text, timeout=0)
    with pytest.raises(BadRequest):
        await expect(controls.locator("counter_text")).to_contain_text("")


async def test_selected_state_is_checked(session, mock):
    arguments = {"target": "login_button", "state": "selected", "timeout": 0}
    with pytest.raises(ExpectationFailed):
        await session.run("wait_for_element", arguments)

    mock.app.find_view("login_button").get_state = lambda: {"selected": True}
    mock.app.display.thread.mark_changed()

    assert (await session.run("wait_for_element", arguments)).data.selected


@pytest.mark.parametrize(
    "arguments",
    [
        {"target": "Log In"},
        {"target": "status_text", "equals": "Enter your details"},
        {"target": "status_text", "contains": "details"},
        {"target": "Remember me", "state": "unchecked"},
        {"target": "Nothing", "state": "gone"},
        {"target": "Nothing", "state": "hidden"},
    ],
    ids=str,
)
async def test_wait_fails_as_inactive_in_the_background(session, mock, arguments):
    await session.run("wait_for_element", arguments)
    mock.app.active = False

    with pytest.raises(ExpectationFailed) as failure:
        await session.run("wait_for_element", arguments | {"timeout": 0})

    assert failure.value.code == "inactive"


async def test_route_assertion_waits_for_the_foreground(app, mock):
    mock.app.active = False
    with pytest.raises(ExpectationFailed) as failure:
        await expect(app).to_have_route("login", timeout=0)
    assert failure.value.code == "inactive"

    asyncio.get_running_loop().call_later(0.05, setattr, mock.app, "active", True)

    await expect(app).to_have_route("login")


@pytest.mark.parametrize(
    "start_assertion",
    [
        pytest.param(lambda app: expect(app.locator("spinner")).to_be_gone(), id="gone"),
        pytest.param(lambda app: expect(app.locator("spinner")).to_be_hidden(), id="hidden"),
        pytest.param(lambda app: expect(app.locator("Log In")).to_be_visible(), id="visible"),
        pytest.param(lambda app: expect(app).to_have_route("login"), id="route"),
    ],
)
async def test_assertion_fails_when_the_app_restarts_during_the_wait(controls, mock, start_assertion):
    assertion = asyncio.create_task(start_assertion(controls))
    await controls.locator("Increment").tap()  # The assertion has its first response by the end of this.
    mock.close()
    await mock.wait_closed()

    async with MockServer(port=mock.port):
        with pytest.raises(ExpectationFailed) as failure:
            await assertion
        await expect(controls.locator("Log In")).to_be_visible()

    assert failure.value.code == "restarted"


async def test_locator_has_no_truth_value(app):
    with pytest.raises(BadRequest):
        assert app.locator("Nope")


async def test_locator_is_accepted_as_an_argument(controls):
    await controls.scroll(until=controls.locator(key="clipped_button", text="Clipped"))

    assert "#clipped_button" in await controls.outline(within=controls.locator("controls_scroll"))


async def test_missing_text_that_parses_as_a_role_and_a_state_is_not_visible(app):
    await expect(app.locator(key='"remember_switch"')).to_be_visible(timeout=0)

    with pytest.raises(ExpectationFailed):
        await expect(app.locator("switch off")).to_be_visible(timeout=0)


async def test_spinner_is_gone_after_a_sign_in(login):
    await login.locator("Email").enter_text("ada@example.com")
    await login.locator("Password").enter_text("wrong guess")
    await login.locator("Log In").tap()

    await expect(login.locator("progress #login_progress busy")).to_be_gone()

    assert await login.locator("login_progress").count() == 0
