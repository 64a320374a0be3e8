"""App tests run where no lock file or trace can be written."""

import tempfile

import pytest

from bridge_server import NoApp
from bridge_server.pytest_plugin.leases import acquire_lease

SUITE = """
    async def test_passes(app):
        await app.locator("Remember me").tap()

    async def test_fails(app):
        assert await app.route() == "home"
"""


@pytest.fixture
def unwritable_directory(tmp_path):
    """A path below a regular file. Unlike a permission, it also stops root."""
    (tmp_path / "file").touch()
    return str(tmp_path / "file/directory")


async def test_app_tests_run_with_unwritable_home_and_trace_directories(project, mock, unwritable_directory):
    project.write_files(SUITE)

    run = await project.run_pytest(
        *("--bridge-app", mock.url, "--bridge-trace-dir", unwritable_directory),
        HOME=unwritable_directory,
        XDG_CACHE_HOME=unwritable_directory,
        TMPDIR=str(project.root),
    )

    run.assert_ends_with("1 failed, 1 passed")
    assert f"No trace was written to {unwritable_directory}" in run.output
    assert "without a lease" not in run.output


async def test_app_tests_run_when_no_file_can_grow(project, mock):
    project.write_files(SUITE)
    project.write_files("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))", "conftest.py")

    run = await project.run_pytest(
        "--bridge-app", mock.url, "--capture=sys", "-p", "no:cacheprovider", PYTHONDONTWRITEBYTECODE="1"
    )

    run.assert_ends_with("1 failed, 1 passed")
    assert "mobile-bridge trace " not in run.output


async def test_without_lock_files_only_worker_that_would_share_app_fails(mock, unwritable_directory, monkeypatch):
    monkeypatch.setenv("HOME", unwritable_directory)
    monkeypatch.setenv("XDG_CACHE_HOME", unwritable_directory)
    monkeypatch.setattr(tempfile, "tempdir", unwritable_directory)

    assert (await acquire_lease([mock.url], 0)).app_query == mock.url
    with pytest.raises(NoApp) as error:
        await acquire_lease([mock.url], 1)
    assert "-n 1" in error.value.hint
