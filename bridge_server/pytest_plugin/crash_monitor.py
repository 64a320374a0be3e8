"""Detects a crash, an exit or a restart of the app that none of a test's own calls has raised."""

import asyncio
from time import monotonic

from ..driver.app import App
from ..driver.steps import Step
from ..errors import AppCrashed, BridgeError, NoApp

#: How long the app is observed after a test's last step, if that step is an action and so nothing awaits its effects.
CRASH_GRACE_PERIOD_SECONDS = 0.25


class CrashMonitor:
    """Observes `app` from now on. With `allow_restart`, only a crash is an error."""

    def __init__(self, app: App, *, allow_restart: bool) -> None:
        self._app = app
        self._allow_restart = allow_restart
        self._initial_instance_id = app.health.instance_id
        self._grace_period_end = 0.0
        app.handle.add_step_listener(self._update_grace_period)

    async def find_error(self) -> str | None:
        """Return the message of the failure, or None if the same app process is still running."""
        handle = self._app.handle
        if self._app.health.instance_id in handle.crashed_instance_ids:
            return None  # The test has received this crash, for example in `pytest.raises`.
        await asyncio.sleep(self._grace_period_end - monotonic())
        try:
            await self._app.handle.read_screen(timeout=0)
        except AppCrashed as error:
            return str(error)
        except NoApp as error:
            return None if self._allow_restart else str(error)
        except BridgeError:
            pass  # An app that is busy or suspended is still running.
        is_expected = self._allow_restart or self._initial_instance_id in handle.crashed_instance_ids
        if self._app.health.instance_id == self._initial_instance_id or is_expected:
            return None
        return (
            "restarted: the app restarted during the test.\n"
            "If the test restarts it on purpose, add @pytest.mark.bridge_allow_restart."
        )

    async def _update_grace_period(self, step: Step) -> None:
        self._grace_period_end = 0 if step.is_assertion else monotonic() + CRASH_GRACE_PERIOD_SECONDS
