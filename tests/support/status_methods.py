"""A method group that is not part of the protocol, for the tests of extension points."""

from bridge_server.mock.bridge.method_group import MethodGroup
from bridge_server.protocol.elements import Model
from bridge_server.protocol.methods.base import Method, MethodKind, Notification, Result


class StatusParams(Model):
    text: str


SET_STATUS = Method("set_status", StatusParams, Result, MethodKind.SETTING)
STATUS_CHANGED = Notification("status_changed", StatusParams)


class StatusMethods(MethodGroup):
    def register_methods(self, registry):
        registry.add_method(SET_STATUS, self.set_status)
        self.notify_status_changed = registry.add_notification(STATUS_CHANGED)

    async def set_status(self, params):
        await self.screen_reader.wait_for_ui_thread()
        [view] = [view for view in self.screen_reader.read_tree().nodes if view.key == "status_text"]
        view.text = params.text
        self.display.thread.mark_changed()
        self.notify_status_changed(params)
        return Result(success=True)
