"""Shapes of Flutter's widget tree that the fake shop app does not have."""

from bridge_server.backends.dart.element_mapper import map_widgets
from bridge_server.backends.dart.widgets import Widget, WidgetTree
from bridge_server.protocol.elements import Bounds


def build_widget(depth, type_name, y=0, height=800, **fields):
    return Widget(depth=depth, type=type_name, bounds=Bounds(x=0, y=y, width=400, height=height), **fields)


def map_to_entries(*widgets):
    return map_widgets(WidgetTree(widgets=(build_widget(0, "Semantics"), *widgets)))


def map_to_elements(*widgets):
    return [entry.element for entry in map_to_entries(*widgets)]


def test_nested_navigator_covers_only_its_own_bounds():
    elements = map_to_elements(
        build_widget(1, "RichText", 0, 50, text="Title"),
        build_widget(1, "RichText", 200, 50, text="Page"),
        build_widget(1, "BlockSemantics", 100, 600),
        build_widget(1, "RichText", 200, 50, text="Sheet"),
    )
    assert {element.text: element.covered for element in elements} == {"Title": False, "Page": True, "Sheet": False}


def test_control_inside_row_is_separate_element():
    row, button = map_to_elements(
        build_widget(1, "ListTile", 0, 60),
        build_widget(2, "InkWell", 0, 60, tappable=True),
        build_widget(3, "TextButton", 10, 40, enabled=False),
        build_widget(4, "RichText", 20, 20, text="Remove"),
        build_widget(3, "RichText", 20, 20, text="Milk"),
    )
    assert (row.role, row.text, row.enabled) == ("item", "Milk", True)
    assert (button.parent, button.text, button.enabled) == (row.ref, "Remove", False)


def test_control_inherits_key_of_custom_widget_that_it_fills():
    [button] = map_to_elements(
        build_widget(1, "BuyButton", 0, 40, key="buy"),
        build_widget(2, "InkWell", 0, 40, tappable=True),
        build_widget(3, "RichText", 10, 20, text="Buy"),
    )
    assert (button.role, button.key, button.text) == ("button", "buy", "Buy")


def test_list_that_fills_pager_is_separate_scroller():
    elements = map_to_elements(
        build_widget(1, "PageView"),
        build_widget(2, "Scrollable", can_scroll={"left": False, "right": True}),
        build_widget(3, "ListView"),
        build_widget(4, "Scrollable", can_scroll={"up": False, "down": True}),
    )
    assert [element.can_scroll for element in elements] == [("right",), ("down",)]


def test_rows_are_clipped_by_their_scroller():
    _, partly_visible, hidden = map_to_entries(
        build_widget(1, "Scrollable", 0, 100), build_widget(2, "ListTile", 80, 60), build_widget(2, "ListTile", 140, 60)
    )
    assert partly_visible.handle.visible_bounds == Bounds(x=0, y=80, width=400, height=20)
    assert not hidden.element.visible


def test_platform_view_is_opaque_and_spinner_is_busy():
    view, spinner = map_to_elements(
        build_widget(1, "AndroidView", 0, 300), build_widget(1, "CircularProgressIndicator", 300, 40)
    )
    assert view.opaque
    assert spinner.busy
