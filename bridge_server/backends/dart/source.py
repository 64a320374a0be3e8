"""Reads the screen of a Flutter app."""

from ...errors import NoAnswer
from ...protocol.elements import Element, Opaque
from ...protocol.refusals import RefusalCode
from ..host_side.errors import RefusalError
from ..host_side.geometry import EMPTY_BOUNDS
from ..host_side.source import Source, SourceElement, SourceSnapshot
from .connection import NO_UI_HINT, NO_UI_MESSAGE, DartConnection, has_debug_ui
from .element_mapper import WidgetGeometry, map_widgets
from .tree_reader import WidgetTreeReader
from .widgets import WidgetTree

NO_FRAME_MESSAGE = "Flutter has not rendered a frame"

_NO_UI_REGION = Opaque(toolkit="Dart", remedy=f"{NO_UI_MESSAGE}. {NO_UI_HINT}")
_NO_UI_ENTRY = SourceElement(
    Element(ref="", role="opaque", bounds=EMPTY_BOUNDS, opaque=_NO_UI_REGION), WidgetGeometry(EMPTY_BOUNDS)
)


class DartSource(Source[WidgetGeometry]):
    def __init__(self, connection: DartConnection) -> None:
        self._connection = connection
        self._tree_reader = WidgetTreeReader(connection.vm)

    async def read_snapshot(self) -> SourceSnapshot[WidgetGeometry]:
        isolate = await self._connection.require_ready_isolate()
        tree = await self.read_tree() if has_debug_ui(isolate) else None
        await self._connection.refresh_logs()
        error_count = self._connection.log_store.errors.next
        if not tree:
            return SourceSnapshot([_NO_UI_ENTRY], error_count=error_count, ref_scope=isolate.id)
        screen = tree.screen_bounds or EMPTY_BOUNDS
        return SourceSnapshot(
            map_widgets(tree), tree.current_route, screen.width, screen.height, error_count, ref_scope=isolate.id
        )

    async def require_searchable(self) -> None:
        await self._connection.require_ui_isolate()

    async def read_tree(self) -> WidgetTree:
        """Return a widget tree that is not empty, or raise `RefusalError`."""
        isolate = await self._connection.require_ui_isolate()
        try:
            tree = await self._tree_reader.read_tree(isolate)
        except NoAnswer as error:
            if self._connection.is_closed:
                raise
            raise RefusalError(RefusalCode.BUSY, error.message) from None  # The isolate paused or was replaced.
        if not tree.widgets:
            raise RefusalError(RefusalCode.BUSY, NO_FRAME_MESSAGE)
        return tree
