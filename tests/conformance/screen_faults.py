"""Mocks that break a rule of the tree, the locator or a query."""

from tests.conformance.fault_injection import (
    Fault,
    fake_success,
    intercept_methods,
    override_element_fields,
    override_params,
    override_result,
    replace_refusal,
    rewrite_elements,
    skip_function,
    wrap_function,
)

EXTRA_ELEMENT = {"ref": "@zz0", "role": "group", "bounds": {"x": 0, "y": 0, "width": 1, "height": 1}}


def number_refs_by_position(mock):
    def read_tree(original):
        tree = original()
        reader._ref_numbers = iter(range(1, 10**6))
        return tree

    reader = mock.bridge.context.screen_reader.tree_reader
    wrap_function("bridge.context.screen_reader.tree_reader.read_tree", read_tree)(mock)


def keep_ref_per_view(mock):
    refs = {}
    wrap_function(
        "bridge.context.screen_reader.tree_reader.assign_ref",
        lambda original, view, identity: refs.setdefault(view, original(view, identity)),
    )(mock)


def keep_ref_in_reused_row(mock):
    refs = {}

    def assign_ref(original, view, identity):
        ref = original(view, identity)
        return refs.setdefault(view, ref) if identity.text == "Delete" else ref

    wrap_function("bridge.context.screen_reader.tree_reader.assign_ref", assign_ref)(mock)


def cache_screenshot(mock):
    cache = {}

    async def take_screenshot(call, method, params):
        return cache.setdefault("result", await call(method, **params))

    intercept_methods("screenshot", take_screenshot)(mock)


async def match_label_first(call, method, params):
    by_label = "target" in params and await call(method, label=params["target"])
    return by_label if by_label and by_label["success"] else await call(method, **params)


async def match_substring(call, params, refusal):
    elements = (await call("inspect"))["elements"]
    return await call(
        "tap", ref=next(element["ref"] for element in elements if params["target"] in element.get("text", ""))
    )


async def match_exact_only(call, method, params):
    elements = (await call("inspect"))["elements"]
    is_exact = any(element.get("text") == params.get("text") for element in elements)
    return await call(method, **params if is_exact else {"key": "nothing"})


def convert_to_pixels(element):
    return {"bounds": {name: 3 * size for name, size in element["bounds"].items()}}


def remove_elements(**fields):
    return rewrite_elements(lambda elements: [element for element in elements if not fields.items() <= element.items()])


SCREEN_FAULTS = [
    Fault(
        "fractional bounds",
        "element.shape",
        "bounds.x",
        override_element_fields(lambda element: {"bounds": element["bounds"] | {"x": 0.5}}),
    ),
    Fault("class names for roles", "element.shape", "a role", override_element_fields(lambda _: {"role": "UIView"})),
    Fault("pixels for points", "element.units", "height of a row", override_element_fields(convert_to_pixels)),
    Fault("children first", "element.order", "come before", rewrite_elements(lambda elements: elements[::-1])),
    Fault(
        "nothing marked covered", "element.windows", "covered", override_element_fields(lambda _: {"covered": False})
    ),
    Fault(
        "a hidden view",
        "element.hidden",
        "hidden_button",
        rewrite_elements(lambda elements: [*elements, EXTRA_ELEMENT | {"key": "hidden_button"}]),
    ),
    Fault(
        "a layout view", "element.wrappers", "no group", rewrite_elements(lambda elements: [*elements, EXTRA_ELEMENT])
    ),
    Fault(
        "nameless rows",
        "element.naming",
        "Item 2",
        override_element_fields(lambda element: {"text": None} if "parent" in element else {}),
    ),
    Fault("a web view left out", "element.opaque", "opaque_region", remove_elements(role="opaque")),
    Fault(
        "a registered element left out", "element.registered", "painted_button", remove_elements(key="painted_button")
    ),
    Fault("refs counted anew on each screen", "ref.format", "the identity of", number_refs_by_position),
    Fault(
        "a new ref for a new value",
        "ref.stable",
        "the ref of email_field",
        override_element_fields(lambda element: {"ref": f"{element['ref']}000"} if "value" in element else {}),
    ),
    Fault("a ref that outlives its text", "ref.dies", "stale_ref", keep_ref_per_view),
    Fault("a reused ref in a reused row", "ref.dies", "stale_ref", keep_ref_in_reused_row),
    Fault("label before text", "locate.order", "by_label", intercept_methods("tap", match_label_first)),
    Fault("no text normalization", "locate.folded", "not_found", intercept_methods("tap", match_exact_only)),
    Fault("substring matching", "locate.whole", "not_found", replace_refusal("not_found", "tap", match_substring)),
    Fault("within ignored", "locate.narrow", "not_found", override_params("tap", lambda _: {"within": None})),
    Fault("the first of several", "locate.ambiguous", "ambiguous", override_params("tap", lambda _: {"index": 0})),
    Fault(
        "an empty answer for a huge tree",
        "limit.elements",
        "too_large",
        override_result("inspect", lambda _: {"error": None}),
    ),
    Fault(
        "no off-screen elements",
        "inspect.screen",
        "clipped_button",
        override_params("inspect", lambda _: {"off_screen": False}),
    ),
    Fault(
        "a constant revision",
        "inspect.revision",
        "a new `revision`",
        override_result("inspect", lambda _: {"revision": 0}),
    ),
    Fault(
        "changes without their order",
        "inspect.changes",
        "add up",
        override_result("inspect", lambda _: {"order": []}),
    ),
    Fault(
        "no legacy fields",
        "inspect.legacy",
        "`type`",
        override_params("inspect", lambda _: {"includePositions": False}),
    ),
    Fault(
        "nothing interactive",
        "inspect_interactive.list",
        "the elements",
        fake_success("inspect_interactive", elements=[]),
    ),
    Fault(
        "everything found", "find_element.result", "`found`", override_result("find_element", lambda _: {"found": True})
    ),
    Fault(
        "a hint for an empty field",
        "get_text.result",
        "notes_field",
        override_result("get_text", lambda result: {"text": result["text"] or result["element"]["label"]}),
    ),
    Fault("a screenshot in pixels", "screenshot.image", "width", override_params("screenshot", lambda _: {"scale": 2})),
    Fault("a cached screenshot", "screenshot.live", "the new count", cache_screenshot, timeout_seconds=2),
    Fault(
        "a stack from the top",
        "route.stack",
        "`stack`",
        override_result("get_navigation_stack", lambda result: {"stack": result["stack"][::-1]}),
    ),
    Fault(
        "logs newest first",
        "logs.lines",
        "oldest first",
        override_result("get_logs", lambda result: {"logs": result["logs"][::-1]}),
    ),
    Fault("since ignored", "logs.cursor", "after the first", override_params("get_logs", lambda _: {"since": 0})),
    Fault("errors not counted", "logs.errors", "error_count", override_result("inspect", lambda _: {"error_count": 0})),
    Fault("logs not cleared", "logs.clear", "from before", skip_function("app.log_store.clear_entries")),
    Fault(
        "a wait that does not wait",
        "wait.element",
        "to wait until",
        override_params("wait_for_element", lambda _: {"timeout": 0}),
    ),
    Fault("always gone", "wait.gone", "still there", override_result("wait_for_gone", lambda _: {"gone": True})),
    Fault("always idle", "wait.idle", "once idle", fake_success("wait_for_idle", idle=True)),
    Fault("never idle", "wait.spinner", "spinner turns", fake_success("wait_for_idle", idle=False)),
    Fault("no tools listed", "tools.list", "the tools", fake_success("get_registered_tools", tools=[], count=0)),
]
