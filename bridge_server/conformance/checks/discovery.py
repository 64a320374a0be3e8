"""The health response."""

from typing import Any

from bridge_server.protocol.limits import HEALTH_PATH, SOCKET_PATH
from bridge_server.protocol.methods import METHODS
from bridge_server.protocol.methods.base import Method

from ..assertions import assert_empty, assert_equal, assert_true
from ..blocked_ui import observe_blocked_ui
from ..check import FLUTTER_SKILL, Section
from ..protocol_context import ABSENT_KEY, ProtocolContext
from ..reference_context import EMAIL, ReferenceAppContext
from ..rpc_client import get_error_code

DISCOVERY = Section("README.md#discovery")


@DISCOVERY.add_protocol_check("health.basic", required_by=FLUTTER_SKILL)
async def check_health_basic(context: ProtocolContext) -> None:
    health = await context.fetch_health()
    for name in ("framework", "app_name", "platform", "sdk_version"):
        assert_true(isinstance(health.get(name), str), f"`{name}` to be a string")
    capabilities = health.get("capabilities")
    is_list = isinstance(capabilities, list) and all(isinstance(capability, str) for capability in capabilities)
    assert_true(is_list, "`capabilities` to be a list of strings")


@DISCOVERY.add_protocol_check("health.identity")
async def check_health_identity(context: ProtocolContext) -> None:
    health = await context.fetch_health()
    for name in ("protocol_version", "app_id", "instance_id"):
        assert_true(isinstance(health.get(name), str) and health[name], f"`{name}` to be a string")
    assert_true(isinstance(health.get("token_required"), bool), "`token_required` to be a boolean")
    assert_true(len(health["instance_id"]) >= 8, "an `instance_id` long enough to be random: 8 characters or more")
    assert_equal(health["instance_id"], context.bridge.health.get("instance_id"), "`instance_id`, read again,")


@DISCOVERY.add_protocol_check("health.capabilities")
async def check_health_capabilities(context: ProtocolContext) -> None:
    for method in METHODS.values():
        if not method.is_action:
            await _expect_capability_matches(context, method)


@DISCOVERY.add_behavior_check("health.capabilities", screen="login")
async def check_health_capabilities_behavior(app: ReferenceAppContext) -> None:
    for method in METHODS.values():
        if method.is_action:
            await _expect_capability_matches(app, method)


async def _expect_capability_matches(context: ProtocolContext, method: Method[Any, Any]) -> None:
    code = get_error_code(await context.send_request(method.name, key=ABSENT_KEY, timeout=0))
    if context.has_method(method):
        assert_true(code not in (-32601, -32603), f"{method.name} to work, since `capabilities` lists it")
    else:
        assert_equal(code, -32601, f"the error for {method.name}, which `capabilities` omits,")


@DISCOVERY.add_protocol_check("health.private")
async def check_health_private(context: ProtocolContext) -> None:
    response, token = await context.send_http_get(), context.bridge.token
    assert_true(not token or token not in f"{response.headers}{response.body!r}", "no token in the health response")
    assert_empty({"elements", "token"} & set(await context.fetch_health()), "such field in the health response")


@DISCOVERY.add_behavior_check("health.private", screen="login")
async def check_health_private_behavior(app: ReferenceAppContext) -> None:
    await app.fill_field("email_field", EMAIL)
    body = (await app.send_http_get()).body.decode()
    assert_empty(
        [text for text in (EMAIL, "email_field", "Enter your details") if text in body],
        "screen content in the response",
    )


@DISCOVERY.add_behavior_check("health.off-thread", screen="controls")
async def check_health_off_thread(app: ReferenceAppContext) -> None:
    assert_true(
        "health" not in (await observe_blocked_ui(app)).blocked_requests,
        "health to be answered while the UI thread is blocked",
    )


@DISCOVERY.add_protocol_check("health.not-found")
async def check_health_not_found(context: ProtocolContext) -> None:
    for path in ("/", "/health", f"{HEALTH_PATH}/more", f"{HEALTH_PATH}s", f"{SOCKET_PATH}x"):
        assert_equal((await context.send_http_get(path)).status, 404, f"the status of {path}")
