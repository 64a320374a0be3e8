import pytest

from bridge_server.tracing import trace_file
from bridge_server.tracing.trace_page import write_trace_page

FAILING_SUITE = """
    import pytest
    from bridge_server import expect

    async def test_expectation(app):
        await app.locator("Email").enter_text("ada@example.com")
        await expect(app.locator("status_text")).to_have_text("Welcome", timeout=0)

    async def test_assert(app):
        assert await app.route() == "home"

    async def test_passes(app):
        await app.locator("Email").tap()
"""


def read_steps(path):
    with trace_file.read_trace(path) as (_, entries):
        return list(entries)


async def test_failure_report_has_expectation_screen_and_trace_but_no_library_frames(project, mock):
    project.write_files(FAILING_SUITE)
    run = await project.run_pytest("--bridge-app", mock.url, "--junit-xml=report.xml")
    run.assert_ends_with("2 failed, 1 passed")
    assert 'expected "status_text" to have the text "Welcome"' in run.output
    assert 'text "Enter your details" #status_text' in run.output.partition("actual: ")[2].splitlines()[0]
    for report in (run.output, (project.root / "report.xml").read_text()):
        assert 'field "Email" #email_field = "ada@example.com"' in report
        assert "bridge_server/" not in report
        assert "run_until_complete" not in report

    assert_trace, expectation_trace = project.traces
    assert f"mobile-bridge trace {expectation_trace}" in run.output
    steps = read_steps(expectation_trace)
    assert [(bool(step.error), bool(step.view.picture)) for step in steps] == [(False, False), (True, True)]
    [last] = read_steps(assert_trace)
    assert last.error.startswith("AssertionError: assert 'login' == 'home'")
    assert last.view.picture


async def test_trace_option_keeps_every_trace_or_none(project, mock):
    project.write_files(FAILING_SUITE)
    run = await project.run_pytest("--bridge-app", mock.url, "--bridge-trace=off")
    assert "- Screen -" in run.output
    assert not (project.root / "bridge-traces").exists()

    await project.run_pytest("--bridge-app", mock.url, "--bridge-trace=on", "--bridge-trace-dir=kept here")
    traces = list(project.root.glob("kept here/*.jsonl"))
    assert len(traces) == 3
    assert all(step.view.picture for trace in traces for step in read_steps(trace))


async def test_crash_during_action_fails_test_with_stack(project, mock):
    project.write_files("""
        async def test_crash(app):
            await app.open_link("reference://controls")
            await app.locator("Crash").tap()
    """)
    run = await project.run_pytest("--bridge-app", mock.url)
    run.assert_ends_with("1 failed")
    assert "Crashed on purpose" in run.output
    assert "Crashed on purpose" in read_steps(*project.traces)[-1].error


@pytest.mark.parametrize("arguments", [["--showlocals", "-rA"], ["--tb=native", "-n1", "--bridge-trace=on"]], ids=str)
async def test_password_is_redacted_in_output_trace_and_page(project, mock, arguments):
    project.write_files("""
        import logging

        async def test_leaks(app):
            password = "tr0ub4dor & 3"
            await app.locator("Email").enter_text(password)
            await app.locator("Password").enter_text(password)
            await app.locator("Log In").tap()
            print(password)
            logging.warning("with %r", password)
            assert await app.locator("Email").get_text() == "other"

        async def test_mistyped_locator(app):
            await app.locator("Pasword").enter_text("hunter2-hunter2")

        def test_with_no_app():
            print("tr0ub4dor & 3")
            assert False
    """)
    run = await project.run_pytest(
        "--bridge-app", mock.url, "--bridge-timeout=300", "--junit-xml=report.xml", *arguments
    )
    run.assert_ends_with("3 failed")
    pages = [write_trace_page(trace, trace.with_suffix(".html")) for trace in project.traces]
    assert len(pages) == 2
    for text in [run.output, *(path.read_text() for path in [project.root / "report.xml", *project.traces, *pages])]:
        assert "tr0ub4dor" not in text
        assert "hunter2" not in text
    assert 'enter_text("•••")' in run.output
    assert all(f"mobile-bridge trace {trace}" in run.output for trace in project.traces)


async def test_report_redacts_typed_keys_and_is_not_garbled_by_a_common_password(project, mock):
    project.write_files("""
        async def test_common_password(app):
            await app.locator(key="password_field").enter_text("password")
            assert "Wrong password" == "other"

        async def test_key_by_key(app):
            await app.locator("Password").tap()
            for key in "hunter" + str(2):
                await app.press_key(key)
            print("sent hunter" + str(2))
            assert False
    """)
    run = await project.run_pytest("--bridge-app", mock.url)
    run.assert_ends_with("2 failed")
    assert 'locator(key="password_field").enter_text("•••")' in run.output
    assert 'assert "Wrong password" == "other"' in run.output
    assert "#password_field" in run.output
    assert "sent •••" in run.output
    assert "hunter2" not in run.output
