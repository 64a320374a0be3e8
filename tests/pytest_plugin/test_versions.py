"""The plugin in real installs of other versions of pytest, pytest-asyncio and pytest-flask."""

import pytest

from tests.support.pytest_environments import prepare_environment
from tests.support.pytest_project import Project

UNRELATED_SUITE = """
    import pytest

    @pytest.fixture
    def app():
        return "the project's app"

    def test_sum():
        assert 1 + 1 == 2

    def test_own_app(app):
        assert app == "the project's app"
"""
UNRELATED_ASYNC_TEST = """
    @pytest.mark.asyncio
    async def test_async(app):
        assert app == "the project's app"
"""
APP_SUITE = """
    import pytest
    from bridge_server import expect

    @pytest.fixture
    async def controls(app):
        await app.open_link("reference://controls")
        return app

    async def test_counter(controls):
        await controls.locator("Increment").tap()
        await expect(controls.locator("counter_text")).to_have_text("Count: 1")

    def test_sum():
        assert 1 + 1 == 2
"""


@pytest.fixture
def project(environment_name, tmp_path, tmp_path_factory, monkeypatch):
    python, python_path = prepare_environment(environment_name, tmp_path_factory.mktemp("package"))
    monkeypatch.setenv("PYTHONPATH", python_path)
    return Project(tmp_path, python)


@pytest.mark.parametrize(
    "environment_name",
    ["pytest-7.0", "pytest-7.4-asyncio-0.21", "pytest-8.3-asyncio-0.23", "pytest-8.3-asyncio-0.25"],
)
async def test_unrelated_project_passes_without_warnings(project, environment_name):
    has_asyncio = "asyncio" in environment_name
    project.write_files(UNRELATED_SUITE + UNRELATED_ASYNC_TEST * has_asyncio)

    run = await project.run_pytest()

    run.assert_ends_with(f"{2 + has_asyncio} passed")
    assert "mobile-bridge-" in run.output  # The header lists the loaded plugins.


@pytest.mark.parametrize(
    ("environment_name", "requirement"),
    [
        ("pytest-7.0", "pytest>=8.1"),
        ("pytest-7.4-asyncio-0.21", "pytest-asyncio>=0.24"),
        ("pytest-8.3-asyncio-0.23", "pytest-asyncio>=0.24"),
    ],
)
async def test_old_version_fails_only_app_test_and_names_requirement(project, mock, reset_calls, requirement):
    project.write_files(APP_SUITE)

    run = await project.run_pytest("--bridge-app", mock.url)

    run.assert_ends_with("1 passed, 1 error")
    assert requirement in run.output
    assert not reset_calls


@pytest.mark.parametrize(
    ("environment_name", "arguments"),
    [("pytest-8.1", []), ("pytest-8.3-asyncio-0.25", []), ("pytest-8.3-asyncio-0.25", ["--asyncio-mode=auto"])],
    ids=str,
)
async def test_app_test_passes_on_supported_version(project, mock, arguments):
    project.write_files(APP_SUITE)
    (await project.run_pytest("--bridge-app", mock.url, *arguments)).assert_ends_with("2 passed")


@pytest.mark.parametrize("environment_name", ["pytest-flask"])
async def test_pytest_flask_keeps_app_fixture_and_error_names_bridge_app(project, mock, reset_calls):
    project.write_files("""
        import flask
        import pytest

        class TestWeb:
            @pytest.fixture
            def app(self):
                return flask.Flask(__name__)

            def test_client(self, client):
                assert client.get("/").status_code == 404

        async def test_app(app):
            assert await app.route() == "login"

        async def test_bridge_app(bridge_app):
            assert await bridge_app.route() == "login"
    """)

    run = await project.run_pytest("--bridge-app", mock.url)

    run.assert_ends_with("2 passed, 1 error")
    assert "use the fixture `bridge_app` instead of `app`, or run pytest with `-p no:flask`" in run.output
    assert len(reset_calls) == 1
    run = await project.run_pytest("--bridge-app", mock.url, "-p", "no:flask", "test_it.py::test_app")
    run.assert_ends_with("1 passed")
