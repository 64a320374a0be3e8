"""The bridge under test, and the state that a run keeps about it."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

REFERENCE_APP_ID = "mobilebridge.reference"


@dataclass
class Bridge:
    """The address of a bridge, the options of a run, and what the run has found out. Create one with `at`.

    Attributes:
        may_crash: Whether `notify.crash` may end the app.
        timeout_seconds: The timeout of one step of a check.
        health: The health response, once `fetch_health` has run.
        scenario_results: The results of the slow scenarios that several checks share.
    """

    host: str
    port: int
    token: str | None = None
    may_crash: bool = False
    timeout_seconds: float = 30
    health: dict[str, Any] = field(default_factory=dict)
    scenario_results: dict[object, Any] = field(default_factory=dict)
    timeout_counts: Counter[str] = field(default_factory=Counter)
    """The number of timeouts so far for each screen that did not open, and for `wait_for_idle`."""

    @classmethod
    def at(
        cls, address: str, token: str | None = None, *, may_crash: bool = False, timeout_seconds: float = 30
    ) -> "Bridge":
        """Create a `Bridge` without connecting to it.

        Args:
            address: A port, `HOST:PORT`, or an http or ws URL.
            token: The bridge's bearer token, if it requires one.
            may_crash: Whether `notify.crash` may end the app.
            timeout_seconds: The timeout of one step of a check.

        Returns:
            The bridge to pass to `run`.

        Raises:
            ValueError: `address` has another form, or `token` is not printable ASCII.
        """
        text = address.strip()
        if text.removeprefix(":").isdecimal():
            text = f"127.0.0.1:{text.removeprefix(':')}"
        address_error = ValueError(f"{address!r} is neither a port nor a URL such as http://127.0.0.1:18118")
        try:
            url = urlsplit(text if "://" in text else f"http://{text}")
            host, port = url.hostname, url.port
        except ValueError:
            raise address_error from None
        if url.scheme not in ("http", "ws") or not host or not port:
            raise address_error
        token = (token or "").strip() or None
        if token and not (token.isascii() and token.isprintable()):
            raise ValueError("token must be one line of printable ASCII")
        return cls(host, port, token, may_crash, timeout_seconds)

    @property
    def authority(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def url(self) -> str:
        return f"http://{self.authority}"

    @property
    def is_reference(self) -> bool:
        return self.health.get("app_id") == REFERENCE_APP_ID

    def has_capability(self, method: str) -> bool:
        capabilities = self.health.get("capabilities")
        return isinstance(capabilities, list) and method in capabilities
