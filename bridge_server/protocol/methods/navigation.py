"""Methods that read and change the route."""

from ..elements import Model
from .base import Method, MethodGroup, MethodKind, NoParams, Result


class GetRouteResult(Result):
    route: str | None = None


class GetNavigationStackResult(Result):
    stack: tuple[str, ...] = ()
    length: int = 0


class OpenLinkParams(Model):
    url: str


GET_ROUTE = Method("get_route", NoParams, GetRouteResult, MethodKind.QUERY)
GET_NAVIGATION_STACK = Method("get_navigation_stack", NoParams, GetNavigationStackResult, MethodKind.QUERY)
GO_BACK = Method("go_back", NoParams, Result, MethodKind.ACTION)
OPEN_LINK = Method("open_link", OpenLinkParams, Result, MethodKind.ACTION)

GROUP = MethodGroup((GET_ROUTE, GET_NAVIGATION_STACK, GO_BACK, OPEN_LINK))
