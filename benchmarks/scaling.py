"""How time grows with the screen. Ten times the elements should cost at most twelve times the time."""

import itertools
from urllib.parse import quote

from bridge_server import App, expect

from .cases import INTERFACES, Case, build_open_link_case, build_tap_case, connect_interfaces
from .timing import format_ms, print_table

_SIZES = (50, 500, 5000)
_SHAPES = {
    "flat": "",
    "30 deep": "&depth=30",
    "long text": "&text=" + quote("設定を保存して続行する, حفظ الإعدادات, Сохранить настройки 🙂 " * 3),
    "20 windows": "&windows=20",
}


def _build_cases(grid: str, last: str) -> dict[str, Case]:
    """Return a case for each command whose time depends on the screen, and that has a target on a grid."""
    key: dict[str, object] = {"key": last}
    return {
        "inspect": Case("inspect", {}, App.outline),
        "find_element": Case("find_element", key, lambda app: app.locator(key=last).find()),
        "get_text": Case("get_text", key, lambda app: app.locator(key=last).get_text()),
        "wait_for_element": Case("wait_for_element", key, lambda app: expect(app.locator(key=last)).to_be_visible()),
        "screenshot": Case("screenshot", {}, App.screenshot),
        "tap, with its diff": build_tap_case(last, build_tap_case("cell_1")),
        "a miss, with suggestions": Case(
            "tap", {"target": "cel_42", "timeout": 0}, lambda app: app.locator("cel_42").tap(timeout=0), fails=True
        ),
        "swipe": Case("swipe", {"distance": 60}, lambda app: app.swipe(distance=60)),
        "open_link": build_open_link_case(grid, build_open_link_case("home")),
        "go_back": Case("go_back", {}, App.go_back, build_open_link_case(grid)),
    }


async def run_benchmark(build: str, url: str) -> None:
    times: dict[tuple[str, str], list[list[float]]] = {}
    async with connect_interfaces(url) as interfaces:
        for (shape, query), size in itertools.product(_SHAPES.items(), _SIZES):
            grid = f"grid?n={size}{query}"
            await interfaces.run_in_python(build_open_link_case(grid))
            await expect(interfaces.app.locator(key=f"cell_{size}")).to_be_visible(timeout=60_000)
            for name, case in _build_cases(grid, f"cell_{size}").items():
                times.setdefault((shape, name), []).append(await interfaces.measure_case(case, seconds=0.3))
    rows = [
        [*labels, *(_format_series(by_size) for by_size in zip(*measured, strict=True)), _format_growth(measured)]
        for labels, measured in times.items()
    ]
    title = f"{' / '.join(f'{size:,}' for size in _SIZES)} elements on {build}, median ms"
    print_table(title, ["Screen", "Call", *INTERFACES, "Worst growth"], rows)


def _format_series(by_size: tuple[float, ...]) -> str:
    return " / ".join(map(format_ms, by_size))


def _format_growth(by_size: list[list[float]]) -> str:
    worst = max(b / a for fewer, more in itertools.pairwise(by_size) for a, b in zip(fewer, more, strict=True))
    return f"{worst:.1f}{'' if worst <= 12 else ' MISSED'}"
