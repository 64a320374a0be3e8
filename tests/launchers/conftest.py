import pytest

from tests.discovery.conftest import android, devices_only  # noqa: F401
from tests.support.servers import prepend_to_path, write_program


@pytest.fixture(autouse=True)
def programs(tmp_path, monkeypatch):
    """The first directory on the PATH. Its `xcrun` keeps the tests away from this machine's simulators."""
    (directory := tmp_path / "bin").mkdir()
    write_program(directory / "xcrun", """echo '{"devices": {}}'""")
    prepend_to_path(monkeypatch, directory)
    monkeypatch.setattr("bridge_server.launchers.child_process.user_log_path", lambda *_, **__: tmp_path)
    return directory
