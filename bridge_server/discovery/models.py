"""What discovery returns: the running apps, and diagnostics about what was tried."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field

from ..backends.base import Backend
from ..devices.device import Device
from ..protocol.locator import normalize_text
from ..protocol.methods.handshake import Health
from ..quoting import format_identifier, quote_string


@dataclass(frozen=True)
class DiscoveredApp:
    """One route to a running instance of an app."""

    health: Health
    #: The value of `--app` that selects it.
    address: str
    #: Connects to it, with a token or None.
    open_backend: Callable[[str | None], Awaitable[Backend]] = field(repr=False, compare=False)
    #: The device that can stop and start it, if the host can control one.
    device: Device | None = None
    #: Why it is selected over other running apps: "its project contains the current directory".
    preference_reason: str | None = None
    #: Other identifiers of the same instance, such as a forwarded port. Used when it has no `instance_id`.
    aliases: frozenset[str] = frozenset()

    def __str__(self) -> str:
        health = self.health
        details = [format_identifier(detail) for detail in (health.app_id, health.platform, health.device) if detail]
        token_note = ["(needs a token)"] if health.token_required else []
        return " ".join([quote_string(health.app_name), *details, self.address, *token_note])

    def has_name(self, name: str) -> bool:
        """Return whether `name` is its app name, app id, platform, device name or device id."""
        health = self.health
        own_names = health.app_name, health.app_id, health.platform, health.device, health.device_id
        return normalize_text(name) in {normalize_text(own_name) for own_name in own_names if own_name}


@dataclass(frozen=True)
class Diagnostic:
    text: str
    #: Set only when `text` describes a problem.
    next_step: str | None = None

    def __str__(self) -> str:
        return f"{self.text}. {self.next_step}" if self.next_step else self.text


@dataclass
class DiscoveryResult:
    """A strategy adds to this as it runs, so whatever it found before its timeout is kept."""

    apps: list[DiscoveredApp] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)

    def add_note(self, text: str) -> None:
        """Record what was tried. Only `doctor` shows it."""
        self.diagnostics.append(Diagnostic(text))

    def add_problem(self, text: str, next_step: str) -> None:
        """Record what may prevent an app from being found. It is also part of the `no_app` error."""
        self.diagnostics.append(Diagnostic(text, next_step))

    @property
    def problems(self) -> list[Diagnostic]:
        return [diagnostic for diagnostic in self.diagnostics if diagnostic.next_step]


def get_app_identity(health: Health) -> tuple[str | None, ...]:
    """Return the fields that survive a restart and distinguish the app from a copy on another device."""
    return health.app_id or health.app_name, health.platform, health.device, health.device_id


def deduplicate_apps(apps: Iterable[DiscoveredApp]) -> list[DiscoveredApp]:
    """Return one route to each instance, preferring a route that knows the device."""
    known_identifiers: set[str] = set()
    unique_apps = []
    for app in sorted(apps, key=lambda app: (not app.health.device_id, app.address)):
        identifiers = {app.health.instance_id} if app.health.instance_id else {app.address, *app.aliases}
        if known_identifiers.isdisjoint(identifiers):
            unique_apps.append(app)
        known_identifiers |= identifiers
    return unique_apps
