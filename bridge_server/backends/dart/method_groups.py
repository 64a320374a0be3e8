"""The screenshot, navigation and log methods of a Dart app."""

from dataclasses import dataclass

from ...protocol.elements import Bounds
from ...protocol.methods import logs, navigation
from ...protocol.methods.base import NoParams, Result
from ...protocol.methods.logs import GetErrorsResult, GetLogsResult, LogQueryParams
from ...protocol.methods.navigation import GetNavigationStackResult, GetRouteResult
from ...protocol.methods.queries import SCREENSHOT, ScreenshotParams, ScreenshotResult
from ...protocol.refusals import RefusalCode
from ..host_side.errors import RefusalError
from ..host_side.method_group import MethodGroup, MethodRegistry
from .connection import DartConnection
from .input import DartInput
from .inspector_client import InspectorClient
from .source import NO_FRAME_MESSAGE, DartSource
from .vm_client import FLUTTER_SKILL_PREFIX, INSPECTOR_PREFIX


@dataclass
class ScreenshotMethods(MethodGroup):
    connection: DartConnection
    source: DartSource

    def register_methods(self, registry: MethodRegistry) -> None:
        registry.add_method(SCREENSHOT, self._handle_screenshot)

    async def _handle_screenshot(self, params: ScreenshotParams) -> ScreenshotResult:
        screen = (await self.source.read_tree()).screen_bounds
        if not (image := screen and await self._capture_image(screen, params.scale)):
            raise RefusalError(RefusalCode.BUSY, NO_FRAME_MESSAGE)
        return ScreenshotResult(success=True, image=image)

    async def _capture_image(self, screen: Bounds, scale: float) -> str | None:
        """Return a PNG in base64. flutter_skill limits the scale to 1, so a larger image comes from the inspector."""
        vm, isolate = self.connection.vm, await self.connection.require_ready_isolate()
        has_inspector = isolate.has_extensions(INSPECTOR_PREFIX)
        image: str | None = None
        if isolate.has_extensions(FLUTTER_SKILL_PREFIX) and (scale <= 1 or not has_inspector):
            image = (await vm.call_isolate(isolate, FLUTTER_SKILL_PREFIX + "screenshot", quality=scale)).get("image")
        if not image and has_inspector:
            inspector = InspectorClient(vm, isolate)
            async with inspector.open_object_group() as group_name:
                root = await inspector.call_extension("getRootWidget", objectGroup=group_name) or {}
                size = {"width": screen.width * scale, "height": screen.height * scale, "maxPixelRatio": scale}
                image = await inspector.call_extension("screenshot", id=root.get("valueId"), **size)
        return image


@dataclass
class NavigationMethods(MethodGroup):
    source: DartSource
    input: DartInput

    def register_methods(self, registry: MethodRegistry) -> None:
        registry.add_method(navigation.GET_ROUTE, self._handle_get_route)
        registry.add_method(navigation.GET_NAVIGATION_STACK, self._handle_get_navigation_stack)
        registry.add_method(navigation.GO_BACK, self._handle_go_back)

    async def _handle_get_route(self, _: NoParams) -> GetRouteResult:
        return GetRouteResult(success=True, route=(await self.source.read_tree()).current_route)

    async def _handle_get_navigation_stack(self, _: NoParams) -> GetNavigationStackResult:
        if not (routes := (await self.source.read_tree()).routes):
            hint = "The app must have a Navigator, and be connected to `flutter run` or `flutter attach`."
            raise RefusalError(RefusalCode.UNSUPPORTED, "the navigation stack cannot be read", hint=hint)
        return GetNavigationStackResult(success=True, stack=routes, length=len(routes))

    async def _handle_go_back(self, _: NoParams) -> Result:
        await self.input.go_back()
        return Result(success=True)


@dataclass
class LogMethods(MethodGroup):
    connection: DartConnection

    def register_methods(self, registry: MethodRegistry) -> None:
        registry.add_method(logs.GET_LOGS, self._handle_get_logs)
        registry.add_method(logs.GET_ERRORS, self._handle_get_errors)
        registry.add_method(logs.CLEAR_LOGS, self._handle_clear_logs)

    async def _handle_get_logs(self, params: LogQueryParams) -> GetLogsResult:
        await self.connection.refresh_logs()
        lines = self.connection.log_store.lines
        return GetLogsResult(success=True, logs=lines.read_entries(params), next=lines.next)

    async def _handle_get_errors(self, params: LogQueryParams) -> GetErrorsResult:
        await self.connection.refresh_logs()
        errors = self.connection.log_store.errors
        return GetErrorsResult(success=True, errors=errors.read_entries(params), next=errors.next)

    async def _handle_clear_logs(self, _: NoParams) -> Result:
        await self.connection.refresh_logs()
        self.connection.log_store.lines.entries.clear()
        self.connection.log_store.errors.entries.clear()
        return Result(success=True)
