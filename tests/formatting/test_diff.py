"""A reply's diff, applied to the previous outline, produces the outline of a fresh `inspect`."""

import os
import random
from contextlib import suppress

import pytest

from bridge_server import Refused, connect
from bridge_server.mock.ui.views import View
from tests.support.outline_model import OutlineModel, get_ref

IS_SOAK = bool(os.environ.get("MOBILE_BRIDGE_SOAK"))
LINKS = ["reference://home", "reference://home", "reference://controls", "reference://login"]
#: These block or end the app, or change the screen after the reply.
EXCLUDED_KEYS = {"freeze_button", "crash_button", "later_button", "slide_button", "login_button"}


async def run_random_action(app, elements, generator):
    candidates = [
        (element, action)
        for element in elements
        for action in element.actions
        if element.enabled and not element.covered and element.key not in EXCLUDED_KEYS
    ]
    actions = sorted({action for _, action in candidates})
    action = generator.choice([*actions * 3, "go_back", "escape"])
    if action == "go_back":
        return await app.go_back(timeout=0)
    if action == "escape":
        return await app.press_key("escape", timeout=0)
    element = generator.choice([element for element, supported in candidates if supported == action])
    locator = app.locator(element.ref)
    if action == "scroll":
        direction = generator.choice(element.can_scroll or ["down"])
        return await locator.scroll(direction, distance=generator.choice([30, 200, 450, 900]), timeout=0)
    if action == "enter_text":
        text = "zq-password" if element.secure else generator.choice(["7351", "a longer text"])
        return await locator.enter_text(generator.choice(["", text, text]), timeout=0)
    if action == "set_value":
        return await locator.set_value(generator.randrange(100) if element.max else not element.checked, timeout=0)
    return await locator.tap(timeout=300)


async def assert_matches_fresh_outline(model, observer, reply):
    """`inspect` omits the elements beneath a dialog or menu. The model keeps them, and they must still exist."""
    actual_lines = [line for line in (await observer.outline()).splitlines() if line.lstrip().startswith("@")]
    hidden_refs = {element.ref for element in (await observer.inspect()).elements} - set(map(get_ref, actual_lines))
    assert [line for line in model.lines if get_ref(line) not in hidden_refs] == actual_lines, reply


async def run_random_session(url, seed, step_count):
    """Return the number of replies that were checked. A second connection inspects, so it resets no diff."""
    generator, reply_count = random.Random(seed), 0
    async with connect(url) as app, connect(url) as observer:
        await app.call_tool("reset")
        await app.open_link(generator.choice(LINKS))
        model = OutlineModel(await app.outline())
        for _ in range(step_count):
            if generator.random() < 0.1:
                model.apply_reply(await app.outline())
            with suppress(Refused):
                reply = str(await run_random_action(app, (await observer.inspect()).elements, generator))
                model.apply_reply(reply)
                await assert_matches_fresh_outline(model, observer, reply)
                reply_count += 1
    return reply_count


@pytest.mark.parametrize("seed", range(200 if IS_SOAK else 6))
async def test_diffs_rebuild_outline_on_mock(mock, seed):
    assert await run_random_session(mock.url, seed, step_count=20) >= 5


@pytest.mark.parametrize("seed", range(1000, 1020 if IS_SOAK else 1002))
async def test_diffs_rebuild_outline_on_reference_build(reference_url, seed):
    assert await run_random_session(reference_url, seed, step_count=15) >= 4


def mutate_tree(root, generator):
    """Insert, remove, rename, disable or move one view below `root`. Keys repeat, as they do in list rows."""
    parents = [root]
    for view in parents:
        parents += view.children
    parent = generator.choice(parents)
    operation = generator.choice(["insert", "insert", "remove", "rename", "disable", "reorder", "reparent"])
    if operation == "insert" or not parent.children:
        for _ in range(generator.choice([1, 1, 4])):
            key = generator.choice([None, "shared", f"key_{generator.randrange(20)}"])
            view = View(
                role="group", key=key, label=f"View {generator.randrange(1000)}", frame=root.frame._replace(x=0, y=0)
            )
            parent.children.insert(generator.randint(0, len(parent.children)), view)
        return
    child = generator.choice(parent.children)
    if operation == "rename":
        child.label = f"Renamed {generator.randrange(1000)}"
    elif operation == "disable":
        child.enabled = not child.enabled
    else:
        parent.children.remove(child)
        if operation != "remove":
            new_parent = parent if operation == "reorder" else root
            new_parent.children.insert(generator.randint(0, len(new_parent.children)), child)


@pytest.mark.parametrize("seed", range(200 if IS_SOAK else 5))
async def test_diffs_rebuild_outline_after_arbitrary_tree_changes(mock, controls, seed):
    generator, root = random.Random(seed), mock.app.find_view("swipe_area")
    async with connect(mock.url) as observer:
        model = OutlineModel(await controls.outline())
        for _ in range(15):
            for _ in range(generator.choice([1, 3, 10])):
                mutate_tree(root, generator)
            reply = str(await controls.locator("counter_button").tap())
            model.apply_reply(reply)
            await assert_matches_fresh_outline(model, observer, reply)


async def test_removed_range_spans_no_remaining_element(mock, app):
    await app.open_link("reference://grid?n=30")
    model = OutlineModel(await app.outline())
    for index in (*range(1, 5), *range(20, 25)):
        mock.app.find_view(f"cell_{index}").hidden = True

    reply = str(await app.locator("cell_10").tap())

    model.apply_reply(reply)
    assert [line.rpartition(": ")[2] for line in reply.splitlines() if line[0] == "-"] == ["4 elements", "5 elements"]
    await assert_matches_fresh_outline(model, app, reply)


async def test_removal_below_maximum_indentation_includes_descendants(mock, controls):
    views = [mock.app.find_view("swipe_area")]
    for depth in range(12):
        views.append(View(role="group", key=f"depth_{depth}", frame=views[0].frame._replace(x=0, y=0)))
        views[-2].children.append(views[-1])
    model = OutlineModel(await controls.outline())
    views[10].hidden = True

    reply = str(await controls.locator("counter_button").tap())

    model.apply_reply(reply)
    await assert_matches_fresh_outline(model, controls, reply)
