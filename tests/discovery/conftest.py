import pytest

from bridge_server.discovery import finder
from tests.support.android_device import start_android_device


@pytest.fixture
def devices_only(monkeypatch):
    """Discovery goes to the adb server and the usbmuxd that the test names, and to no port of this machine."""
    monkeypatch.delenv("MOBILE_BRIDGE_PORTS")
    monkeypatch.delenv("ANDROID_SERIAL", raising=False)
    monkeypatch.setattr(finder, "STRATEGIES", list(finder.DEVICE_STRATEGIES.values()))


@pytest.fixture
async def android(devices_only, monkeypatch):
    with start_android_device() as android:
        monkeypatch.setenv("ADB_SERVER_SOCKET", android.socket)
        await android.plug_in()
        yield android
