"""A missing `await` fails the test, and the report names its line."""

import textwrap

SUITE = textwrap.dedent("""\
    import warnings
    import pytest
    from bridge_server import expect

    async def check_screen(app):
        expect(app.locator("Nothing")).to_be_visible()  # to_be_visible

    async def sign_in(app):
        await app.locator("Log In").tap()

    @pytest.fixture
    async def in_setup(app):
        expect(app).to_have_route("home")  # to_have_route

    @pytest.fixture
    def returned(app):
        return app.open_link("reference://controls")  # open_link

    @pytest.fixture
    async def in_teardown(app):
        yield
        app.go_back()  # go_back

    async def test_body(app):
        app.locator("Remember me").tap()  # tap

    async def test_variable(app):
        check = expect(app.locator("Email")).to_be_gone()  # to_be_gone
        await app.route()

    async def test_truth_value(app):
        assert expect(app.locator("Email")).to_be_disabled()  # to_be_disabled

    async def test_inside_helper(app):
        await check_screen(app)

    async def test_helper_itself(app):
        sign_in(app)  # sign_in

    async def test_hidden_warnings(app, recwarn):
        warnings.simplefilter("ignore")
        app.press_key("tab")  # press_key

    async def test_failure_that_follows(app):
        app.locator("Email").enter_text("ada")  # enter_text
        assert await app.locator("Email").get_text() == "ada"

    async def test_setup(in_setup): ...
    async def test_returned(returned): ...
    async def test_teardown(in_teardown): ...
    async def test_next(app): ...
""")


async def test_missing_await_in_test_fixture_or_helper_fails_with_its_line(project, mock):
    project.write_files(SUITE)

    run = await project.run_pytest("--bridge-app", mock.url)

    run.assert_ends_with("9 failed, 2 passed, 1 error")
    assert "ERROR test_it.py::test_teardown" in run.output
    for line_number, line in enumerate(SUITE.splitlines(), 1):
        if function_name := line.partition("  # ")[2]:
            assert f"test_it.py:{line_number}: {function_name} never ran" in run.output


async def test_deferred_await_passes_and_other_warnings_are_kept(project, mock):
    project.write_files("""
        import asyncio, warnings

        async def test_deferred(app):
            call = app.route()
            assert await asyncio.gather(call, app.route()) == ["login", "login"]

        async def test_recwarn(app, recwarn):
            warnings.warn("recorded")
            assert len(recwarn) == 1

        async def test_warnings(app):
            warnings.warn("this is deprecated")
            asyncio.sleep(0)
    """)

    run = await project.run_pytest("--bridge-app", mock.url)

    run.assert_ends_with("3 passed, 2 warnings")
    assert "this is deprecated" in run.output
    assert "coroutine 'sleep' was never awaited" in run.output
