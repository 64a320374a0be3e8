"""`set_value` on a control that does not take the value."""

from tests.support.error_codes import raises_code


async def test_reverted_switch_fails_and_its_input_is_exported(session, mock):
    switch, toggles = mock.app.find_view("remember_switch"), []

    def revert_switch():
        toggles.append(switch.checked)
        switch.checked = False

    switch.on_change = revert_switch

    with raises_code("input_dropped"):
        await session.run("set_value", {"target": "Remember me", "value": "true"})

    assert toggles == [True]
    assert '(key="remember_switch").set_value(' in (await session.run("export_test", {})).text
