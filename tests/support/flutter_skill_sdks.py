"""Fakes of flutter-skill's four SDKs. Each has the response format and the defects of the real one."""

import base64
import io
import json
import re
from collections import Counter
from dataclasses import dataclass, field

from aiohttp import web
from PIL import Image

Image.new("RGB", (800, 1600), "teal").save(_buffer := io.BytesIO(), "PNG")
SCREENSHOT_PNG = _buffer.getvalue()
SCREEN_WIDTH, SCREEN_HEIGHT, ROW_HEIGHT = 400, 800, 50
NOT_FOUND_RESULT = {"success": False, "message": "Element not found"}


@dataclass(eq=False)
class View:
    kind: str  # button, text, field or switch
    text: str | None = None
    key: str | None = None
    label: str | None = None
    enabled: bool = True
    checked: bool = False
    on_tap: object = None
    #: (x, y, width, height). By default the views are stacked vertically, one per row.
    frame: tuple | None = None
    #: The name of each input that the view has received.
    inputs: list = field(default_factory=list)


class MinimalSdk:
    """An SDK with only the required methods. A request for `NAME` is handled by `handle_NAME`."""

    framework, platform, field_type, unknown_method_code = "other", "other", "text_field", -32601

    def __init__(self, views=(), port=0):
        self.views, self.port = list(views), port
        self.offset, self.route, self.logs, self.tools, self.requests = 0, "Home", [], {}, []
        self.health = {"framework": self.framework, "app_name": "Theirs", "platform": self.platform}
        self._sockets = []

    async def __aenter__(self):
        app = web.Application()
        app.add_routes([web.get("/.flutter-skill", self._serve_health), web.get("/ws", self._serve_socket)])
        self._runner = web.AppRunner(app)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        for socket in self._sockets:
            await socket.close()
        await self._runner.cleanup()

    def count_requests(self, method):
        return sum(name == method for name, _ in self.requests)

    async def _serve_health(self, _):
        return web.json_response(self.health)

    async def _serve_socket(self, http_request):
        self._sockets.append(socket := web.WebSocketResponse())
        await socket.prepare(http_request)
        async for message in socket:
            request = json.loads(message.data)
            response = self._dispatch_request(request["method"], request["params"])
            await socket.send_json({"jsonrpc": "2.0", "id": request["id"], **response})
        return socket

    def _dispatch_request(self, method, params):
        self.requests.append((method, params))
        assert None not in params.values()
        if not (handler := getattr(self, f"handle_{method}", None)):
            return {"error": {"code": self.unknown_method_code, "message": f"Unknown method: {method}"}}
        try:
            return {"result": handler(params)}
        except RuntimeError as error:
            return {"error": {"code": -32000, "message": str(error)}}

    def _get_bounds(self, view, size_names=("width", "height")):
        frame = view.frame or (0, self.views.index(view) * ROW_HEIGHT - self.offset, SCREEN_WIDTH, ROW_HEIGHT)
        return dict(zip(("x", "y", *size_names), frame, strict=True))

    def _get_type(self, view):
        return self.field_type if view.kind == "field" else view.kind

    def _describe_view(self, view):
        """Return the element for `inspect` and `find_element`."""
        names = {"type": self._get_type(view), "key": view.key, "text": view.text}
        return names | {"bounds": self._get_bounds(view), "enabled": view.enabled}

    def _describe_interactive_view(self, ref, view):
        """Return the element for `inspect_interactive`."""
        actions = ["tap", "enter_text"] if view.kind == "field" else ["tap"]
        value = {"field": {"value": view.text or ""}, "switch": {"value": view.checked}}.get(view.kind, {})
        element = {"ref": ref, "type": view.kind, "actions": actions, "enabled": view.enabled}
        return (
            element | {"bounds": self._get_bounds(view, "wh")} | _omit_empty(text=view.text, label=view.label) | value
        )

    def _list_views(self):
        return self.views

    def _build_views_by_ref(self):
        counts, views_by_ref = Counter(), {}
        for view in self.views:
            if view.kind != "text":
                prefix = f"{view.kind}:{re.sub(r'[^A-Za-z0-9_]', '', view.label or view.text or '')}"
                views_by_ref[f"{prefix}[{counts[prefix]}]" if counts[prefix] else prefix] = view
                counts[prefix] += 1
        return views_by_ref

    def _find_first(self, predicate):
        return next(filter(predicate, self.views), None)

    def _find_view(self, params):
        key_match = "key" in params and self._find_first(lambda view: view.key == params["key"])
        return key_match or ("text" in params and self._find_first(lambda view: params["text"] in (view.text or "")))

    def _find_target(self, params):
        return self._build_views_by_ref().get(params.get("ref")) or self._find_view(params)

    def _deliver_input(self, view, input_name):
        if not view:
            return NOT_FOUND_RESULT
        view.inputs.append(input_name)
        view.checked ^= view.kind == "switch"
        if view.on_tap:
            view.on_tap()
        return {"success": True}

    def _scroll_to(self, offset):
        self.offset = max(0, min(offset, len(self.views) * ROW_HEIGHT - SCREEN_HEIGHT))
        return {"success": True}

    def handle_initialize(self, _):
        return {"success": True, "framework": self.framework}

    def handle_inspect(self, _):
        return {"elements": [self._describe_view(view) for view in self._list_views()]}

    def handle_find_element(self, params):
        view = self._find_view(params)
        return {"found": True, "element": self._describe_view(view)} if view else {"found": False}

    def handle_tap(self, params):
        return self._deliver_input(self._find_target(params), "tap")

    def handle_enter_text(self, params):
        if not (view := self._find_target(params)):
            return NOT_FOUND_RESULT
        view.text = params["text"]
        return {"success": True}

    def handle_scroll(self, params):
        return self._scroll_to(self.offset + params["distance"] * (1 if params["direction"] == "down" else -1))

    def handle_swipe(self, params):
        return self._scroll_to(self.offset + params["distance"] * (1 if params["direction"] == "up" else -1))

    def handle_screenshot(self, _):
        return {"success": True, "image": base64.b64encode(SCREENSHOT_PNG).decode()}


class FullSdk(MinimalSdk):
    """Adds the methods that all four real SDKs have besides the required ones."""

    tool_arguments_param = "args"

    def handle_inspect_interactive(self, _):
        elements = [self._describe_interactive_view(ref, view) for ref, view in self._build_views_by_ref().items()]
        return {"elements": elements, "summary": "some"}

    def handle_get_route(self, _):
        return {"route": self.route}

    def handle_get_logs(self, _):
        return {"logs": self.logs}

    def handle_go_back(self, _):
        self.route = "Root"
        return {"success": True}

    def handle_get_registered_tools(self, _):
        return {"tools": [{"name": name, "description": "", "params": {"count": "integer"}} for name in self.tools]}

    def handle_call_tool(self, params):
        return {"success": True, "result": self.tools[params["name"]](**params[self.tool_arguments_param])}


class IosSdk(FullSdk):
    framework, platform, field_type = "ios-native", "ios", "textfield"

    def _describe_view(self, view):
        element = {"tag": self._get_type(view), "type": view.kind, "bounds": self._get_bounds(view)}
        return (
            element | {"interactive": view.kind != "text"} | _omit_empty(id=view.key, label=view.label, text=view.text)
        )

    def _list_views(self):
        return [view for view in self.views if not view.key or view is self._find_view({"key": view.key})]

    def _find_view(self, params):
        return super()._find_view(params) or self._find_first(lambda view: view.label and view.label in params.values())

    def handle_find_element(self, params):
        if params != {"type": "UIWindow"}:
            return super().handle_find_element(params)
        bounds = {"x": 0, "y": 0, "width": SCREEN_WIDTH, "height": SCREEN_HEIGHT}
        return {"found": True, "element": {"tag": "view", "type": "UIWindow", "bounds": bounds}}

    def handle_screenshot(self, params):
        return {"success": True, "data": super().handle_screenshot(params)["image"]}

    def handle_press_key(self, _):
        return {"success": True}


class AndroidSdk(FullSdk):
    framework, platform = "android-native", "android"

    def _describe_view(self, view):
        return {
            "type": self._get_type(view),
            "id": view.key,
            "tag": None,
            "text": view.text,
            "content_description": view.label,
            "bounds": self._get_bounds(view),
            "enabled": view.enabled,
            "clickable": view.kind != "text",
        }

    def _list_views(self):
        return [view for view in self.views if view.kind != "text"]

    def _find_view(self, params):
        name = params.get("key")
        return name and self._find_first(lambda view: name in (view.label, view.key) or name in (view.text or ""))

    def _find_view_at(self, y):
        return self.views[int(y + self.offset) // ROW_HEIGHT]

    def handle_find_element(self, params):
        if params != {"key": "content"}:
            return super().handle_find_element(params)
        bounds = {"x": 0, "y": 60, "width": SCREEN_WIDTH, "height": SCREEN_HEIGHT - 60}
        return {"found": True, "element": {"type": "view", "id": "content", "bounds": bounds}}

    def handle_tap_at(self, params):
        return self._deliver_input(self._find_view_at(params["y"]), "touch")

    def handle_long_press(self, params):
        return self._deliver_input(self._find_target(params), "long_press")

    def handle_drag(self, params):
        self._deliver_input(self._find_view_at(params["startY"]), "drag")
        return self._deliver_input(self._find_view_at(params["endY"]), "drop")


class ReactNativeSdk(FullSdk):
    framework, platform, tool_arguments_param = "react-native", "android", "params"

    def _describe_view(self, view):
        names = {"testID": view.key, "type": self._get_type(view), "text": view.text, "accessibilityLabel": view.label}
        return names | {"bounds": self._get_bounds(view), "interactive": True, "visible": True}

    def _describe_interactive_view(self, ref, view):
        element = super()._describe_interactive_view(ref, view)
        element.pop("value", None)
        return element | {"_testID": view.key}

    def handle_get_checkbox_state(self, params):
        return {"checked": self._find_view(params).checked}

    def handle_get_route(self, _):
        return {"name": self.route}

    def handle_get_errors(self, _):
        return {"errors": [line for line in self.logs if line.startswith("[ERROR]")]}

    def handle_scroll(self, params):
        return self._scroll_to(params["distance"] if params["direction"] == "down" else 0)

    def handle_swipe(self, params):
        return self.handle_scroll(params)

    def handle_screenshot(self, _):
        return {"_needs_native": True}

    def _report_false_success(self, _):
        return {"success": True, "message": "Simulated"}

    handle_tap_at = handle_drag = handle_press_key = _report_false_success


class ElectronSdk(FullSdk):
    framework, platform, unknown_method_code = "electron", "electron", -32000

    def _describe_view(self, view):
        element = super()._describe_view(view)
        if view.kind == "switch":
            return element | {"type": "checkbox", "tag": "input", "text": "on"}
        return element | {"tag": "input" if view.kind == "field" else "p", "clickable": view.kind == "button"}

    def _describe_interactive_view(self, ref, view):
        overrides = {"type": "INPUT[password]"} if view.label == "Password" else {}
        return super()._describe_interactive_view(ref, view) | overrides

    def _find_view(self, params):
        if id_match := re.fullmatch(r'\[id="(.*)"\]', params.get("selector", "")):
            key = re.sub(r"\\(\w+) ", lambda escape: chr(int(escape[1], 16)), id_match[1])
            return super()._find_view({"key": key})
        if not re.fullmatch(r"[A-Za-z][\w-]*", params.get("key", "none")):
            raise RuntimeError("not a valid selector")
        return super()._find_view(params)

    def handle_eval(self, _):
        return {"success": True, "result": f"{SCREEN_WIDTH},{SCREEN_HEIGHT}"}

    def handle_swipe(self, params):
        return self.handle_scroll(params)


SDK_CLASSES = [IosSdk, AndroidSdk, ReactNativeSdk, ElectronSdk]


def _omit_empty(**fields):
    return {name: value for name, value in fields.items() if value}
