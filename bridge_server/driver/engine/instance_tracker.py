"""Recognizes the connected app among the running apps, after a lost connection or a restart."""

from collections.abc import Sequence

from ...discovery.models import DiscoveredApp, deduplicate_apps, get_app_identity


class InstanceTracker:
    """Follows `app`, which is one of `running_apps`."""

    def __init__(self, app: DiscoveredApp, running_apps: Sequence[DiscoveredApp]) -> None:
        self.app = app
        #: The instances of the same app that ran alongside this one, and so are not this one restarted.
        self._duplicate_ids = self._index_instances(running_apps).keys() - {get_instance_id(app)}

    def find_app(self, running_apps: Sequence[DiscoveredApp]) -> DiscoveredApp | None:
        """Return the same instance at any address, or else the only new instance of the app on the same device."""
        instance_id = self.app.health.instance_id
        if instance_id and (
            same_instance := deduplicate_apps(app for app in running_apps if app.health.instance_id == instance_id)
        ):
            return same_instance[0]
        instances = self._index_instances(running_apps)
        new_instances = [app for instance_id, app in instances.items() if instance_id not in self._duplicate_ids]
        # If a duplicate has ended too, the new instance could be a restart of either.
        return new_instances[0] if len(new_instances) == 1 and self._duplicate_ids <= instances.keys() else None

    def _index_instances(self, running_apps: Sequence[DiscoveredApp]) -> dict[str, DiscoveredApp]:
        return {get_instance_id(app): app for app in running_apps if is_same_app(app, self.app)}


def get_instance_id(app: DiscoveredApp) -> str:
    """Return the id of the app's process. An app that reports none is identified by its address."""
    return app.health.instance_id or app.address


def is_same_app(first: DiscoveredApp, second: DiscoveredApp) -> bool:
    """Whether both are instances of one app on one device."""
    return get_app_identity(first.health) == get_app_identity(second.health)
