"""A Flutter screen as a flat list of widgets. Every way of reading the tree produces these models."""

from ...protocol.elements import Bounds, Direction, Model

_TYPES_BY_ROLE = {
    "button": (
        "ElevatedButton TextButton OutlinedButton FilledButton IconButton FloatingActionButton CupertinoButton "
        "_ElevatedButtonWithIcon _TextButtonWithIcon _OutlinedButtonWithIcon _FilledButtonWithIcon"
    ),
    "text": "Text RichText",
    "field": "TextField TextFormField CupertinoTextField EditableText",
    "switch": "Switch CupertinoSwitch",
    "checkbox": "Checkbox",
    "slider": "Slider",
    "select": "DropdownButton",
    "item": "ListTile",
    "list": "Scrollable ListView GridView PageView SingleChildScrollView CustomScrollView",
    "progress": "CircularProgressIndicator LinearProgressIndicator",
    "dialog": "Dialog AlertDialog SimpleDialog CupertinoAlertDialog CupertinoActionSheet BottomSheet Drawer",
    "menu": "_PopupMenu _DropdownMenu",
    "opaque": "AndroidView UiKitView PlatformViewLink",
    # An internal role. It becomes a button if it has a handler and is not part of another control.
    "touchable": "InkWell GestureDetector",
    # An internal role. Each route and open drawer has a barrier, which covers all earlier widgets.
    "barrier": "BlockSemantics",
}
ROLES_BY_TYPE = {name: role for role, names in _TYPES_BY_ROLE.items() for name in names.split()}


class Widget(Model):
    """A field is None when the app does not report it."""

    depth: int
    #: The class name, without type arguments.
    type: str
    key: str | None = None
    bounds: Bounds | None = None
    text: str | None = None
    label: str | None = None
    value: bool | float | str | None = None
    min: float | None = None
    max: float | None = None
    enabled: bool | None = None
    tappable: bool | None = None
    focused: bool | None = None
    secure: bool | None = None
    filled: bool | None = None
    #: For both directions of a scroller's axis, whether its viewport can move in that direction.
    can_scroll: dict[Direction, bool] | None = None


class WidgetTree(Model):
    #: Each parent before its children. The first widget that has bounds fills the screen.
    widgets: tuple[Widget, ...] = ()
    routes: tuple[str, ...] = ()
    #: True when `widgets` includes the pages beneath the current one.
    has_offstage_pages: bool = False

    @property
    def screen_bounds(self) -> Bounds | None:
        return next((widget.bounds for widget in self.widgets if widget.bounds), None)

    @property
    def current_route(self) -> str | None:
        return self.routes[-1] if self.routes else None
