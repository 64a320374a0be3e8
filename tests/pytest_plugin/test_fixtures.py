import pytest

from bridge_server.mock import MockServer

SUITE = """
    import pytest
    from bridge_server import expect

    {preamble}

    @{fixture}
    async def controls(app):
        await app.open_link("reference://controls")
        yield app
        await app.locator("Log").tap()

    async def test_first(controls):
        await controls.locator("Increment").tap()
        await expect(controls.locator("counter_text")).to_have_text("Count: 1")

    class TestInAClass:
        @{fixture}
        async def start(self, bridge_app):
            self.route = await bridge_app.route()

        async def test_second_starts_after_reset(self, start, controls):
            assert self.route == "login"
            await expect(controls.locator("counter_text")).to_have_text("Count: 0")
"""
ASYNCIO = "import pytest_asyncio; pytestmark = pytest.mark.asyncio"
ANYIO = "pytestmark = pytest.mark.anyio\n    @pytest.fixture\n    def anyio_backend(): return 'asyncio'"
STRICT_WARNINGS = ["-Werror", "-Wignore:The configuration option"]  # pytest-asyncio emits that one.
CONFIGURATIONS = {
    "no async plugin": ("", "pytest.fixture", ["-p", "no:asyncio", "-p", "no:aiohttp", "-p", "no:anyio"]),
    "no configuration": ("", "pytest.fixture", []),
    "asyncio, strict": (ASYNCIO, "pytest_asyncio.fixture", []),
    "asyncio, auto": ("", "pytest.fixture", ["--asyncio-mode=auto"]),
    "asyncio, one loop": (f"{ASYNCIO}(loop_scope='session')", "pytest_asyncio.fixture(loop_scope='session')", []),
    "anyio": (ANYIO, "pytest.fixture", []),
}


@pytest.mark.parametrize(("preamble", "fixture", "arguments"), CONFIGURATIONS.values(), ids=CONFIGURATIONS)
async def test_async_tests_and_fixtures_run_under_any_plugin_or_none(project, mock, preamble, fixture, arguments):
    project.write_files(SUITE.format(preamble=preamble, fixture=fixture))
    run = await project.run_pytest(*STRICT_WARNINGS, "--bridge-app", mock.url, *arguments)
    run.assert_ends_with("2 passed")
    assert [event["target"] for event in mock.app.events] == ["log_button"]
    assert not project.traces


async def test_project_app_fixture_and_pytest_aiohttp_work_with_bridge_app(project, mock):
    project.write_files("""
        import pytest
        from aiohttp import web

        @pytest.fixture
        def app():
            return web.Application()

        def test_own(app):
            assert isinstance(app, web.Application)

        async def test_both(app, aiohttp_client, bridge_app):
            assert (await (await aiohttp_client(app)).get("/")).status == 404
            assert await bridge_app.route() == "login"
    """)
    (await project.run_pytest(*STRICT_WARNINGS, MOBILE_BRIDGE_APP=str(mock.port))).assert_ends_with("2 passed")


async def test_run_without_app_tests_imports_no_driver_and_writes_no_file(project):
    project.write_files("""
        import sys

        def test_imports():
            modules = {name.removeprefix("bridge_server") for name in sys.modules if name.startswith("bridge_server")}
            plugin_modules = {f".pytest_plugin{suffix}" for suffix in ("", ".app_fixture", ".hooks", ".versions")}
            assert modules == {"", ".errors", *plugin_modules}
            assert not {"aiohttp", "pydantic", "filelock"} & set(sys.modules)

        async def test_async_without_app():
            pass
    """)
    run = await project.run_pytest("-p", "no:asyncio", "-p", "no:aiohttp", "-p", "no:cacheprovider")
    run.assert_ends_with("1 failed, 1 passed")
    assert "async def functions are not natively supported" in run.output
    assert {path.name for path in project.root.iterdir()} <= {"test_it.py", "__pycache__"}


async def test_app_without_reset_tool_keeps_its_state(project, mock):
    mock.app.remove_tool("reset")
    mock.app.open_link("reference://controls")
    project.write_files("async def test_example(app): assert await app.route() == 'controls'")
    (await project.run_pytest(MOBILE_BRIDGE_PORTS=str(mock.port))).assert_ends_with("1 passed")


async def test_missing_app_is_error_without_traceback(project):
    project.write_files("async def test_example(app): ...")
    run = await project.run_pytest()
    run.assert_ends_with("1 error")
    assert "no_app: no app is running" in run.output
    assert "bridge_server" not in run.output


async def test_synchronous_test_that_receives_app_through_fixture_fails(project, mock):
    project.write_files("""
        import pytest

        @pytest.fixture
        def phone(bridge_app):
            return bridge_app

        def test_plain(phone):
            phone.locator("Log In").tap()
    """)
    run = await project.run_pytest(MOBILE_BRIDGE_APP=mock.url)
    run.assert_ends_with("1 failed")
    assert "test_plain uses the app, so it has to be `async def`" in run.output


async def test_several_apps_are_error_that_names_the_option(project, mock):
    project.write_files("async def test_example(app): ...")
    async with MockServer() as other:
        run = await project.run_pytest(MOBILE_BRIDGE_PORTS=f"{mock.port},{other.port}")
    run.assert_ends_with("1 error")
    assert "several_apps: 2 apps are running" in run.output
    assert "--bridge-app" in run.output
