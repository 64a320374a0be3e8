"""The methods that read and change the route."""

from bridge_server.protocol.methods import navigation
from bridge_server.protocol.methods.base import NoParams, Result
from bridge_server.protocol.methods.navigation import GetNavigationStackResult, GetRouteResult, OpenLinkParams
from bridge_server.protocol.refusals import RefusalCode

from .errors import build_refusal
from .method_group import MethodGroup, MethodRegistry


class NavigationMethods(MethodGroup):
    def register_methods(self, registry: MethodRegistry) -> None:
        registry.add_method(navigation.GET_ROUTE, self._get_route)
        registry.add_method(navigation.GET_NAVIGATION_STACK, self._get_navigation_stack)
        registry.add_method(navigation.GO_BACK, self._go_back)
        registry.add_method(navigation.OPEN_LINK, self._open_link)

    async def _get_route(self, _: NoParams) -> GetRouteResult:
        await self.screen_reader.wait_for_ui_thread()
        return GetRouteResult(success=True, route=self.display.screen.route)

    async def _get_navigation_stack(self, _: NoParams) -> GetNavigationStackResult:
        await self.screen_reader.wait_for_ui_thread()
        routes = tuple(screen.route for screen in self.display.stack)
        return GetNavigationStackResult(success=True, stack=routes, length=len(routes))

    async def _go_back(self, _: NoParams) -> Result:
        display = self.display
        async with self.action_runner.run_action():
            if not display.modal and len(display.stack) == 1:
                raise build_refusal(RefusalCode.AT_ROOT, f"{display.screen.route} is the first screen")
            display.thread.run_task(display.dismiss_modal if display.modal else display.pop_screen)
        return Result(success=True)

    async def _open_link(self, params: OpenLinkParams) -> Result:
        await self.screen_reader.wait_for_ui_thread()
        if not self.context.open_link(params.url):
            message = "nothing in the app handles that link; its scheme is reference://"
            raise build_refusal(RefusalCode.NOT_FOUND, message)
        return Result(success=True)
