"""Ways to break a mock. Each function returns an injector, which modifies one `MockServer` before it starts."""

import json
from operator import attrgetter
from typing import NamedTuple

from bridge_server.mock.transport.dispatcher import encode_json


class Fault(NamedTuple):
    """A broken mock. The check of `rule` must fail on it, with `expected_detail` in its detail."""

    name: str
    rule: str
    expected_detail: str
    inject: object
    timeout_seconds: float = 30


def wrap_function(path, wrapper):
    """Call `wrapper(original, *args)` instead of the mock's function at the dotted `path`."""

    def inject(mock):
        owner, _, name = f"mock.{path}".rpartition(".")
        owner = attrgetter(owner.removeprefix("mock."))(mock) if "." in path else mock
        original = getattr(owner, name)
        setattr(owner, name, lambda *args: wrapper(original, *args))

    return inject


def skip_function(path):
    return wrap_function(path, lambda *_: None)


def intercept_methods(methods, handle_method):
    """Handle `methods` with `handle_method(call, method, params)`. `call(method, **params)` runs the intact mock."""

    def inject(mock):
        original = mock.bridge.call_method

        async def call(method, /, **params):
            model = mock.bridge.registry.methods[method].method.params
            return json.loads(encode_json(await original(method, model.model_validate(params))))

        async def call_method(name, params):
            if name not in methods.split():
                return await original(name, params)
            return await handle_method(call, name, params.model_dump(exclude_unset=True))

        mock.bridge.call_method = call_method

    return inject


def override_params(methods, rewrite):
    """Execute the request after merging the result of `rewrite(params)` into its parameters."""
    return intercept_methods(methods, lambda call, method, params: call(method, **params | rewrite(params)))


def override_result(methods, rewrite):
    """Merge the fields that `rewrite(result)` returns into the result."""

    async def handle_method(call, method, params):
        result = await call(method, **params)
        return result | rewrite(result)

    return intercept_methods(methods, handle_method)


def rewrite_elements(rewrite):
    """Pass the elements of `inspect` through `rewrite`."""
    return override_result(
        "inspect", lambda result: {"elements": rewrite(result["elements"])} if "elements" in result else {}
    )


def override_element_fields(rewrite):
    return rewrite_elements(lambda elements: [element | rewrite(element) for element in elements])


def fake_success(method, **result):
    """Return `success: true` without executing the request."""

    async def handle_method(*_):
        return {"success": True, **result}

    return intercept_methods(method, handle_method)


def replace_refusal(code, methods, fallback):
    """Where the mock would refuse with `code`, return `fallback(call, params, refusal)` instead."""

    async def handle_method(call, method, params):
        result = await call(method, **params)
        return await fallback(call, params, result["error"]) if result.get("error", {}).get("code") == code else result

    return intercept_methods(methods, handle_method)


def suppress_refusal(code, methods):
    """Turn the refusal `code` into a success."""

    async def return_success(*_):
        return {"success": True}

    return replace_refusal(code, methods, return_success)


def rewrite_responses(rewrite):
    """Pass each response that is not a batch through `rewrite`."""

    async def handle_request(original, text):
        response = await original(text)
        return (
            response
            if not response or response.startswith(b"[")
            else json.dumps(rewrite(json.loads(response))).encode()
        )

    return wrap_function("dispatcher.dispatch_message", handle_request)


def override_health_fields(**fields):
    """Replace fields of the health response."""

    def inject(mock):
        mock.bridge.health = mock.bridge.health.model_copy(update=fields)

    return inject
