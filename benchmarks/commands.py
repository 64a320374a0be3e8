"""Every command, through each interface, on one build of the reference app."""

from bridge_server import App, expect

from .cases import INTERFACES, Case, build_open_link_case, build_tap_case, connect_interfaces
from .timing import format_ms, print_table


async def _tap_twice(app: App) -> None:
    await app.locator("Increment").tap()
    await app.locator("Increment").tap()


# The field is typed into last, so that the keyboard covers no other target.
_CASES_BY_SCREEN = {
    "grid?n=50": [build_tap_case("cell_7")],
    "controls": [
        Case("inspect", {}, App.outline),
        Case("find_element", {"target": "Increment"}, lambda app: app.locator("Increment").find()),
        Case("get_text", {"target": "counter_text"}, lambda app: app.locator("counter_text").get_text()),
        Case("wait_for_element", {"target": "Café"}, lambda app: expect(app.locator("Café")).to_be_visible()),
        Case("screenshot", {}, App.screenshot),
        Case("get_logs", {}, App.logs),
        Case("batch", {"steps": [{"tool": "tap", "target": "Increment"}] * 2}, _tap_twice),
        Case(
            "set_value",
            {"target": "Volume", "value": 75},
            lambda app: app.locator("Volume").set_value(75),
            Case("set_value", {"target": "Volume", "value": 25}, lambda app: app.locator("Volume").set_value(25)),
        ),
        Case(
            "swipe", {"target": "swipe_area", "distance": 60}, lambda app: app.locator("swipe_area").swipe(distance=60)
        ),
        Case("enter_text", {"target": "Notes", "text": "Milk"}, lambda app: app.locator("Notes").enter_text("Milk")),
        Case("press_key", {"key": "a"}, lambda app: app.press_key("a")),
    ],
    "home": [
        Case("scroll", {"distance": 100}, lambda app: app.scroll(distance=100)),
        build_open_link_case("detail", build_open_link_case("home")),
        Case("go_back", {}, App.go_back, build_open_link_case("detail")),
        Case("app_seed_items", {"count": 50}, lambda app: app.call_tool("seed_items", count=50)),
    ],
}


async def run_benchmark(build: str, url: str) -> None:
    rows = []
    async with connect_interfaces(url) as interfaces:
        for screen, cases in _CASES_BY_SCREEN.items():
            await interfaces.run_in_python(build_open_link_case(screen))
            rows += [[case.tool, *map(format_ms, await interfaces.measure_case(case))] for case in cases]
    print_table(f"Commands on {build}, median ms", ["Command", *INTERFACES], rows)
