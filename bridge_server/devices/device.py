"""The operations that every kind of device offers."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from ..quoting import format_identifier


@dataclass
class Device(ABC):
    """A device or simulator on which apps run. Every method raises `OSError` if the device has disconnected."""

    #: An adb serial or a simulator's UDID.
    device_id: str
    #: The model, or the simulator's name.
    name: str | None

    def __str__(self) -> str:
        return " ".join(format_identifier(part) for part in (self.name, self.device_id) if part)

    @abstractmethod
    async def is_app_installed(self, app_id: str) -> bool: ...

    @abstractmethod
    async def stop_app(self, app_id: str) -> None:
        """Stop the app. Does nothing if it is not running."""

    @abstractmethod
    async def start_app(self, app_id: str, loopback_port: int | None) -> None:
        """Start the app.

        Args:
            app_id: The installed app's id.
            loopback_port: The port for its bridge, if the device shares this machine's network. None for the default.

        Raises:
            LaunchFailed: The system refused, with its reason.
        """

    @abstractmethod
    async def get_exit_reason(self, app_id: str) -> str | None:
        """Return why the app that `start_app` started has exited, or where to read that. None while it runs."""
