"""Checks whether an endpoint is a bridge, and selects the backend for it."""

from functools import partial

from ..backends.base import Backend
from ..backends.native import NativeBackend
from ..devices.device import Device
from ..devices.ios_simulator import IosSimulator
from ..errors import NoApp, NotABridgeError, ProbeTimeoutError
from ..protocol.methods.handshake import Health
from ..transport.endpoint import Endpoint
from .models import DiscoveredApp, DiscoveryResult

PROBE_TIMEOUT_SECONDS = 1.0


async def probe_endpoint(
    endpoint: Endpoint, timeout_seconds: float, *, device: Device | None = None, device_id: str | None = None
) -> DiscoveredApp:
    """Return the app at `endpoint`.

    Args:
        endpoint: Where to request the health response.
        timeout_seconds: How long to wait for it.
        device: The device that `endpoint` leads to, if the host can control it.
        device_id: The id of that device, if the host cannot control it.

    Raises:
        NoApp: No bridge answers at `endpoint`.
    """
    health = await endpoint.fetch_health(timeout_seconds)
    if health.device_id and endpoint.is_local and not endpoint.open_socket:  # Only a simulator reports its id.
        device = IosSimulator(health.device_id, health.device)
    device_fields = {
        "device": health.device or (device and device.name),
        "device_id": device.device_id if device else device_id or health.device_id,
    }
    open_backend = partial(_open_backend, endpoint, health)
    return DiscoveredApp(health.model_copy(update=device_fields), endpoint.address, open_backend, device)


async def try_probe_endpoint(
    result: DiscoveryResult, endpoint: Endpoint, *, device: Device | None = None, device_id: str | None = None
) -> DiscoveredApp | None:
    """Call `probe_endpoint`. Instead of raising, return None and add any problem to `result`."""
    try:
        return await probe_endpoint(endpoint, PROBE_TIMEOUT_SECONDS, device=device, device_id=device_id)
    except ProbeTimeoutError:
        result.add_problem(
            f"{endpoint.address} accepted the connection and did not respond within {PROBE_TIMEOUT_SECONDS:g} s",
            "If that is your app, it is suspended or at a breakpoint: bring it to the foreground, or resume it.",
        )
    except NotABridgeError:
        result.add_problem(
            f"The program at {endpoint.address} is not a bridge",
            "Our SDKs use the next free port, but flutter-skill's do not: stop that program, or choose another port.",
        )
    except NoApp:
        pass
    return None


async def _open_backend(endpoint: Endpoint, health: Health, token: str | None) -> Backend:
    if health.protocol_version:
        return await NativeBackend.open(endpoint, token if health.token_required else None)
    from ..backends.flutter_skill.backend import open_flutter_skill_backend  # Rarely needed, so it is imported late.

    return await open_flutter_skill_backend(endpoint, health)
