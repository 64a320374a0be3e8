"""Mocks that break a rule of discovery, transport, JSON-RPC, security or the limits."""

import asyncio
import json

from aiohttp import web

from bridge_server.protocol.redaction import Scope
from tests.conformance.fault_injection import (
    Fault,
    intercept_methods,
    override_health_fields,
    override_result,
    rewrite_responses,
    skip_function,
    wrap_function,
)


def serve_health_on_ui_thread(mock):
    async def handle_health(original, request):
        await mock.app.display.thread.wait_until_unblocked()
        return await original(request)

    wrap_function("_handle_health", handle_health)(mock)


def change_instance_id(mock):
    def handle_health(original, request):
        override_health_fields(instance_id=f"{mock.bridge.health.instance_id}0")(mock)
        return original(request)

    wrap_function("_handle_health", handle_health)(mock)


def serialize_requests(mock):
    lock = asyncio.Lock()

    async def dispatch_message(original, text):
        async with lock:
            return await original(text)

    wrap_function("dispatcher.dispatch_message", dispatch_message)(mock)


def broadcast_responses(mock):
    async def dispatch_message(original, text):
        response = await original(text)
        for connection in list(mock.connections):
            await connection.send_message(response)

    wrap_function("dispatcher.dispatch_message", dispatch_message)(mock)


def remove_connection_limit(mock):
    class UndercountedSet(set):
        def __iter__(self):
            return iter(list(super().__iter__())[:1])

    mock.connections = UndercountedSet()


async def serve_health_at_any_path(original, request):
    try:
        return await original(request)
    except web.HTTPNotFound:
        return web.json_response({})


async def add_cors_header(original, request):
    response = await original(request)
    response.headers["Access-Control-Allow-Origin"] = "*"
    return response


def match_host_by_prefix(original, request):
    if not request.headers.get("Host", "").startswith(("localhost", "127.0.0.1")):
        original(request)


def accept_any_token(original, request):
    if "Authorization" not in request.headers:
        original(request)


def respond_to_notifications(original, request, remaining_bytes):
    return original({"id": None} | request, remaining_bytes)


def reverse_batch(original, text):
    message = original(text)
    return message[::-1] if isinstance(message, list) else message


def truncate_batch(original, text):
    message = original(text)
    return message[:1] if isinstance(message, list) else message


def coerce_key_to_string(original, name, params):
    return original(name, params | {"key": str(params["key"])} if "key" in (params or {}) else params)


def read_null_as_string(original, name, params):
    return original(name, {key: "null" if value is None else value for key, value in dict(params or {}).items()})


async def return_password(call, method, params):
    return await call(method, **params) | {"value": params["text"]}


def redact_every_occurrence(mock):
    def redact_text(original, text):
        return text.replace("e", "•••") if mock.app.log_store.redactor.has_secret("e") else original(text)

    wrap_function("app.log_store.redact_text", redact_text)(mock)


def ignore_weak_passwords(mock):
    def find_matches(original, *arguments):
        return [match for match in original(*arguments) if match.scope is not Scope.VALUE]

    wrap_function("app.log_store.redactor.find_matches", find_matches)(mock)


def use_timeout_message(response):
    return (
        response | {"error": response["error"] | {"message": "Request timed out"}} if "error" in response else response
    )


def decode_as_latin_1(original, text):
    return original(text.encode().decode("latin-1"))


def override_error_codes(code):
    return rewrite_responses(
        lambda response: response | {"error": response["error"] | {"code": code}} if "error" in response else response
    )


TRANSPORT_FAULTS = [
    Fault("no app name", "health.basic", "`app_name`", override_health_fields(app_name=None)),
    Fault("a drifting instance id", "health.identity", "read again", change_instance_id),
    Fault("an unlisted method", "health.capabilities", "omits", override_health_fields(capabilities=("initialize",))),
    Fault(
        "screen text in health", "health.private", "screen content", override_health_fields(device="Enter your details")
    ),
    Fault("health on the UI thread", "health.off-thread", "blocked", serve_health_on_ui_thread),
    Fault("health at any path", "health.not-found", "404", wrap_function("_handle_request", serve_health_at_any_path)),
    Fault(
        "text read as Latin-1",
        "ws.text",
        "the response's id",
        wrap_function("dispatcher.dispatch_message", decode_as_latin_1),
    ),
    Fault("responses sent to every client", "ws.clients", "the response's id", broadcast_responses),
    Fault(
        "a null error beside the result",
        "rpc.envelope",
        "its body",
        rewrite_responses(lambda response: {"error": None} | response),
    ),
    Fault(
        "ids as strings",
        "rpc.ids",
        "the response's id",
        rewrite_responses(lambda response: response | {"id": str(response["id"])}),
    ),
    Fault(
        "a responseed notification",
        "rpc.notifications",
        "no response to a notification",
        wrap_function("dispatcher.dispatch_request", respond_to_notifications),
    ),
    Fault(
        "a batch run backwards",
        "rpc.batches",
        "the app's events",
        wrap_function("dispatcher.parse_message", reverse_batch),
    ),
    Fault(
        "a batch cut short", "rpc.batches", "one array of 3", wrap_function("dispatcher.parse_message", truncate_batch)
    ),
    Fault("one code for all errors", "rpc.errors", "-32700", override_error_codes(-32000)),
    Fault(
        "a number taken as a key",
        "rpc.params",
        "-32602",
        wrap_function("dispatcher.parse_params", coerce_key_to_string),
    ),
    Fault(
        "null read as a string",
        "rpc.lenient",
        "a result",
        wrap_function("dispatcher.parse_params", read_null_as_string),
    ),
    Fault("one request at a time", "rpc.concurrent", "before the wait is over", serialize_requests, timeout_seconds=4),
    Fault("an error that causes a retry", "rpc.wording", "timed out", rewrite_responses(use_timeout_message)),
    Fault(
        "a refusal that is a string",
        "refusal.shape",
        "well-formed",
        override_result("get_text", lambda result: {"error": result["error"]["message"]}),
    ),
    Fault("an accepted Origin", "guard.origin", "403", skip_function("request_validator.check_origin")),
    Fault("a CORS header", "guard.origin", "CORS", wrap_function("_handle_health", add_cors_header)),
    Fault(
        "a Host matched by its prefix",
        "guard.host",
        "localhost.example",
        wrap_function("request_validator.check_host", match_host_by_prefix),
    ),
    Fault("any token accepted", "guard.token", "401", wrap_function("request_validator.check_token", accept_any_token)),
    Fault("a leaked password", "secret.element", "no password", intercept_methods("enter_text", return_password)),
    Fault(
        "a password in the log",
        "secret.journal",
        "•••",
        wrap_function("app.log_store.redact_text", lambda _, text: text),
    ),
    Fault("keys are not followed", "secret.keys", "•••", skip_function("app.log_store.track_secure_fields")),
    Fault("edits are not followed", "secret.edit", "•••", skip_function("app.log_store.track_secure_fields")),
    Fault("every occurrence is redacted", "secret.weak", "intact", redact_every_occurrence),
    Fault("a weak password in the log", "secret.weak", "•••", ignore_weak_passwords),
    Fault(
        "a PIN in a tool's result",
        "secret.tool",
        "7351",
        wrap_function("app.log_store.redactor.redact_json", lambda _, value: value),
    ),
    Fault(
        "JSON of any depth",
        "limit.depth",
        "-32700",
        wrap_function("dispatcher.parse_message", lambda _, text: json.loads(text)),
    ),
    Fault("headers of any size", "limit.headers", "431", skip_function("request_validator.check_size")),
    Fault("any number of connections", "limit.connections", "503", remove_connection_limit),
    Fault("no tap", "methods.required", "tap", override_health_fields(capabilities=("initialize", "inspect"))),
    Fault(
        "an anonymous initialize",
        "initialize.identity",
        "instance_id",
        override_result("initialize", lambda _: {"instance_id": None}),
    ),
]
