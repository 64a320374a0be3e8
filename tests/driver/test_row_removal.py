import pytest

from bridge_server.driver.engine.element_tracking import find_successor
from bridge_server.protocol.elements import Bounds, Element
from bridge_server.protocol.methods.queries import ScreenSnapshot


def build_list_at_end(ref_prefix, numbers):
    scroller = Element(ref="@aa0", role="list", bounds=Bounds(x=0, y=0, width=90, height=150), can_scroll=("up",))
    rows = [
        Element(
            ref=f"@{ref_prefix}{number}",
            role="item",
            text=f"Item {number}",
            parent=scroller.ref,
            bounds=Bounds(x=0, y=50 * index, width=90, height=50),
        )
        for index, number in enumerate(numbers)
    ]
    return ScreenSnapshot(success=True, elements=(scroller, *rows))


@pytest.mark.parametrize(("index", "remaining_numbers"), [(1, [7, 9, 10]), (2, [7, 8, 10])])
def test_previous_row_is_not_successor_of_row_deleted_at_end_of_list(index, remaining_numbers):
    before = build_list_at_end("aa", [8, 9, 10])
    assert find_successor(before.elements[index], before, build_list_at_end("bb", remaining_numbers)) is None


def test_renamed_row_is_successor_at_end_of_list():
    before, after = build_list_at_end("aa", [8, 9, 10]), build_list_at_end("bb", [8, 99, 10])
    assert find_successor(before.elements[2], before, after) == after.elements[2]
