"""All differences between flutter-skill's SDKs, as of its version 0.9.36."""

from dataclasses import dataclass, field
from typing import Any

from ...protocol.methods.base import Method
from ...protocol.methods.gestures import DOUBLE_TAP, DRAG, LONG_PRESS, TAP_AT
from ...protocol.methods.input import PRESS_KEY
from ...protocol.methods.logs import GET_ERRORS
from ...protocol.methods.navigation import GET_NAVIGATION_STACK

#: The methods that only some SDKs implement. All SDKs have the other methods, whatever their `capabilities` list.
OPTIONAL_METHODS: tuple[Method[Any, Any], ...] = (
    DOUBLE_TAP,
    LONG_PRESS,
    TAP_AT,
    DRAG,
    PRESS_KEY,
    GET_ERRORS,
    GET_NAVIGATION_STACK,
)

_TYPES_BY_ROLE = {
    "button": "button chip stepper pressable touchableopacity touchablehighlight",
    "text": "text label heading",
    "field": "text_field textfield textview searchbar textinput",
    "switch": "switch toggle",
    "checkbox": "checkbox",
    "radio": "radio",
    "slider": "slider rating",
    "select": "dropdown picker datepicker segmented",
    "tab": "tab",
    "link": "link",
    "image": "image",
    "progress": "progress activity",
    "item": "card list_item",
    "list": "list scroll_view scrollview table collection flatlist",
}
#: The protocol's role for each element type that the SDKs report.
ROLES_BY_TYPE = {sdk_type: role for role, sdk_types in _TYPES_BY_ROLE.items() for sdk_type in sdk_types.split()}

# The SDKs have no error codes, so their responses are classified by the prefix of the message.
#: Sent with `success: true` when no input was delivered.
NO_OP_PREFIXES = ("Tapped via accessibility", "Scroll simulated")
AT_ROOT_PREFIX = "Already at root"
#: Sent, as a message or a summary, by an app that has no window in the foreground.
NO_WINDOW_PREFIXES = ("No active activity", "No key window", "No window")


@dataclass(frozen=True)
class Dialect:
    """The defaults describe an unknown SDK."""

    #: The fields of an element that may contain its key, in order of preference.
    key_fields: tuple[str, ...] = ("key", "testID", "id")
    #: The field of an element that contains its type.
    type_field: str = "type"
    #: For an element's `key`, `label` and `text`, the parameter of `tap` and `find_element` that matches it.
    selector_params: dict[str, str] = field(default_factory=lambda: {"key": "key", "text": "text"})
    #: The `OPTIONAL_METHODS` that have an effect. None means those that the SDK lists in its `capabilities`.
    optional_methods: tuple[Method[Any, Any], ...] | None = None
    #: The keys for which `press_key` has an effect. None means all.
    supported_keys: tuple[str, ...] | None = None
    #: The `find_element` parameters for the view that fills the screen, since no SDK reports the screen size.
    window_selector: dict[str, str] | None = None
    #: The SDK resolves its own ref to the topmost view at the center of the element.
    resolves_refs_by_point: bool = False
    #: `inspect` omits plain text, although `find_element` finds it and `tap_at` touches it.
    omits_text: bool = False
    #: Of the elements that share a key, `inspect` lists only the first.
    omits_duplicate_keys: bool = False
    #: Keys are CSS selectors, `text` includes the text of descendants or the value of an input, and `eval` works.
    is_dom: bool = False
    #: The `distance` of `scroll` and `swipe` is an absolute offset.
    scrolls_to_offset: bool = False
    #: `swipe` is an alias of `scroll`, so its direction is the opposite of the pointer's.
    is_swipe_scroll_alias: bool = False
    #: Only `get_checkbox_state` reports the state of a switch.
    omits_switch_state: bool = False
    #: `go_back` exits the app if it has no navigator.
    needs_route_to_go_back: bool = False
    #: The `remedy` of the opaque region that represents a screen with no listed elements.
    empty_screen_remedy: str = "the app's SDK lists no elements on this screen"


DIALECTS_BY_FRAMEWORK = {
    "ios-native": Dialect(
        key_fields=("id",),
        type_field="tag",
        selector_params={"key": "key", "label": "key", "text": "text"},
        optional_methods=(PRESS_KEY,),
        supported_keys=("backspace",),
        window_selector={"type": "UIWindow"},
        resolves_refs_by_point=True,
        omits_duplicate_keys=True,
        empty_screen_remedy="add .flutterSkillId to SwiftUI views, or embed the Mobile Bridge SDK",
    ),
    "android-native": Dialect(
        key_fields=("tag", "id"),
        selector_params={"key": "key", "label": "key", "text": "key"},
        optional_methods=(DOUBLE_TAP, LONG_PRESS, TAP_AT, DRAG, PRESS_KEY),
        window_selector={"key": "content"},
        resolves_refs_by_point=True,
        omits_text=True,
        empty_screen_remedy="the SDK lists only interactive Views. For text and Compose, embed the Mobile Bridge SDK",
    ),
    "react-native": Dialect(
        key_fields=("testID",),
        selector_params={"key": "key"},
        optional_methods=(DOUBLE_TAP, LONG_PRESS, GET_ERRORS, GET_NAVIGATION_STACK),
        scrolls_to_offset=True,
        is_swipe_scroll_alias=True,
        omits_switch_state=True,
        needs_route_to_go_back=True,
        empty_screen_remedy="the SDK lists only the components that the app passes to registerComponent",
    ),
    "electron": Dialect(
        key_fields=("key",),
        optional_methods=(DOUBLE_TAP, LONG_PRESS, TAP_AT, DRAG, PRESS_KEY),
        is_dom=True,
        is_swipe_scroll_alias=True,
    ),
}
