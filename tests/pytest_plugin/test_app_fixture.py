"""The `app` fixture yields to any other fixture of that name, and resets no app for a test that did not request it."""

import pytest

OWN_FIXTURE = """
    import pytest

    class Proxy:
        def __call__(self): ...
        def __getattr__(self, name):
            raise RuntimeError("Working outside of request context.")

    proxy = Proxy()

    @pytest.fixture(name="app", scope="session")
    def create_app():
        return "the project's app"
"""
SUITE = """
    import pytest

    @pytest.fixture(scope="session")
    def client(app):
        return app

    def test_own_app(app, client):
        assert app == client == "the project's app"
"""


@pytest.mark.parametrize(
    ("files", "arguments", "variables"),
    [
        ({"conftest.py": OWN_FIXTURE}, [], {}),
        ({"conftest.py": "pytest_plugins = ['web']"}, [], {}),
        ({}, ["-p", "web"], {}),
        ({}, [], {"PYTEST_PLUGINS": "web"}),
        (
            {
                "web-1.dist-info/METADATA": "Name: web\nVersion: 1",
                "web-1.dist-info/entry_points.txt": "[pytest11]\nweb = web",
            },
            [],
            {},
        ),
    ],
    ids=["conftest", "pytest_plugins", "-p", "PYTEST_PLUGINS", "entry point"],
)
async def test_project_app_fixture_wins(project, mock, reset_calls, files, arguments, variables):
    for name, source in {"web.py": OWN_FIXTURE, "test_it.py": SUITE, **files}.items():
        project.write_files(source, name)

    run = await project.run_pytest(*arguments, MOBILE_BRIDGE_APP=mock.url, **variables)

    run.assert_ends_with("1 passed")
    assert not reset_calls


async def test_app_fixture_of_one_directory_does_not_hide_ours_in_another(project, mock):
    project.write_files(OWN_FIXTURE, "test_web/conftest.py")
    project.write_files(SUITE, "test_web/test_web.py")
    project.write_files("async def test_route(app): assert await app.route() == 'login'")
    (await project.run_pytest(MOBILE_BRIDGE_APP=mock.url)).assert_ends_with("2 passed")


async def test_synchronous_test_errors_before_any_reset(project, mock, reset_calls):
    project.write_files("""
        import pytest

        @pytest.fixture
        def client(app):
            return app.test_client()

        def test_direct(app): ...
        def test_indirect(client): ...
        def test_plain(bridge_app): ...
    """)

    run = await project.run_pytest("--tb=short", MOBILE_BRIDGE_APP=mock.url)

    run.assert_ends_with("3 errors")
    assert run.output.count("fixture 'app' not found") == 2
    assert "test_plain uses the app, so it has to be `async def`" in run.output
    assert not reset_calls
