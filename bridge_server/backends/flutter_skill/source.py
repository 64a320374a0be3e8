"""Reads the screen through one of flutter-skill's SDKs."""

import asyncio
import re

from ...errors import RpcError
from ...protocol.elements import Bounds, Element, Opaque
from ...protocol.methods.logs import GET_ERRORS
from ...protocol.refusals import RefusalCode
from ...protocol.selector import Selector
from ...transport.jsonrpc_client import parse_reply
from ..host_side.errors import RefusalError
from ..host_side.geometry import EMPTY_BOUNDS
from ..host_side.source import Source, SourceElement, SourceSnapshot
from .client import FlutterSkillClient
from .dialects import NO_WINDOW_PREFIXES
from .element_mapper import SdkHandle, insert_element, map_elements
from .messages import SdkElement, SdkInspectResult

_MAX_LOOKUP_COUNT = 8


class FlutterSkillSource(Source[SdkHandle]):
    def __init__(self, client: FlutterSkillClient, framework: str) -> None:
        self._client = client
        self._dialect = client.dialect
        self._framework = framework
        #: For an SDK that omits text: the names that each snapshot passes to `find_element`, with the latest results.
        self._lookups: dict[str, SdkElement | None] = {}

    async def read_snapshot(self) -> SourceSnapshot[SdkHandle]:
        try:
            inspect_result, interactive_result, route, screen = await asyncio.gather(
                self._client.send_request("inspect"),
                self._client.send_optional_request("inspect_interactive"),
                self._client.read_route(),
                self._read_screen_bounds(),
            )
            listed = parse_reply(SdkInspectResult, inspect_result)
            details = parse_reply(SdkInspectResult, {"elements": (), **interactive_result})
            if (details.summary or "").startswith(NO_WINDOW_PREFIXES):
                raise RefusalError(RefusalCode.INACTIVE, "the app has no window in the foreground")
            sdk_elements = [await self._add_switch_state(sdk_element) for sdk_element in listed.elements]
            sdk_elements = await self._add_lookup_results(sdk_elements)
            errors = await self._client.read_errors() if GET_ERRORS in (self._dialect.optional_methods or ()) else []
        except RpcError as error:  # A page is loading, or the UI thread is blocked.
            raise RefusalError(RefusalCode.BUSY, f"the screen could not be read: {error.message}") from None
        entries = map_elements(sdk_elements, details.elements, screen, self._dialect)
        screen = screen or EMPTY_BOUNDS
        entries = entries or [self._build_opaque_entry(screen)]
        return SourceSnapshot(entries, route, screen.width, screen.height, len(errors))

    def add_lookup(self, selector: Selector) -> bool:
        if not self._dialect.omits_text:
            return False
        new_lookups = {name: None for name in _get_selector_names(selector) if name not in self._lookups}
        self._lookups = dict([*self._lookups.items(), *new_lookups.items()][-_MAX_LOOKUP_COUNT:])
        return bool(new_lookups)

    def get_inconclusive_reason(self, selector: Selector) -> str | None:
        # The SDK returned a view whose text only contains the name. An exact match may come after it.
        if any(self._lookups.get(name) for name in _get_selector_names(selector)):
            return "the element may exist, but this SDK finds only the first text that contains a name"
        return None

    async def _read_screen_bounds(self) -> Bounds | None:
        """Return the screen's bounds, if the SDK has an indirect way to report them."""
        width = height = 0
        if self._dialect.is_dom:
            result = await self._client.send_optional_request("eval", expression="[innerWidth, innerHeight]")
            if size := re.fullmatch(r"([0-9]{1,6}),([0-9]{1,6})", str(result.get("result"))):
                width, height = int(size[1]), int(size[2])
        elif selector := self._dialect.window_selector:
            window = await self._client.find_element(selector)
            if window and (bounds := window.bounds) and not window.text:
                width, height = round(bounds.x + bounds.width), round(bounds.y + bounds.height)
        return Bounds(x=0, y=0, width=width, height=height) if width and height else None

    async def _add_switch_state(self, sdk_element: SdkElement) -> SdkElement:
        if not self._dialect.omits_switch_state or sdk_element.get_role(self._dialect) not in ("switch", "checkbox"):
            return sdk_element
        state = await self._client.send_request("get_checkbox_state", key=sdk_element.get_key(self._dialect))
        return sdk_element.model_copy(update={"value": state.get("checked")})

    async def _add_lookup_results(self, sdk_elements: list[SdkElement]) -> list[SdkElement]:
        results = {name: await self._client.find_element({"key": name}) for name in list(self._lookups)}
        self._lookups |= results
        for result in filter(None, results.values()):
            sdk_elements = insert_element(sdk_elements, result)
        return sdk_elements

    def _build_opaque_entry(self, screen: Bounds) -> SourceElement[SdkHandle]:
        """Represent a screen with no listed elements, which is no evidence that the screen is empty."""
        opaque = Opaque(toolkit=self._framework, remedy=self._dialect.empty_screen_remedy)
        element = Element(ref="screen", role="opaque", bounds=screen, opaque=opaque)
        return SourceElement(element, SdkHandle(SdkElement(), None, {}, screen.center))


def _get_selector_names(selector: Selector) -> list[str]:
    """Return the strings that `selector` and its scopes match by."""
    names = () if selector.named_ref else (selector.target, selector.key, selector.text, selector.label)
    return [*filter(None, names), *(_get_selector_names(selector.scope) if selector.scope else ())]
