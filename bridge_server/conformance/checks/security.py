"""The validation of HTTP requests."""

from ..assertions import CheckSkippedError, assert_empty, assert_equal, assert_true
from ..check import Section
from ..protocol_context import Headers, ProtocolContext
from ..raw_connection import HttpResponse

SECURITY = Section("README.md#security")


async def _request_both_paths(context: ProtocolContext, headers: Headers) -> list[HttpResponse]:
    return [await context.send_http_get(headers=headers), (await context.request_upgrade(headers))[0]]


@SECURITY.add_protocol_check("guard.origin")
async def check_guard_origin(context: ProtocolContext) -> None:
    responses = [await context.send_http_get(), (await context.expect_upgrade())[0]]
    origins = [{"Origin": origin} for origin in ("https://example.com", "null", context.bridge.url, "")]
    for headers in (*origins, {"oRiGiN": "http://localhost"}):
        for response in await _request_both_paths(context, headers):
            assert_equal(response.status, 403, f"the status for {headers}")
            responses.append(response)
    assert_empty(
        [name for response in responses for name in response.headers if name.startswith("access-control-")],
        "CORS header",
    )


@SECURITY.add_protocol_check("guard.host")
async def check_guard_host(context: ProtocolContext) -> None:
    port = context.bridge.port
    for host in ("example.com", f"localhost.example.com:{port}", "127.0.0.1.example.com", "notlocalhost"):
        for response in await _request_both_paths(context, {"Host": host}):
            assert_equal(response.status, 403, f"the status for the Host {host}")
    for response in await _request_both_paths(context, {"Host": None}):
        assert_true(response.status in (400, 403), "403 or 400 for a request with no Host")
    for host in ("localhost", f"localhost:{port}", "127.0.0.1", "127.0.0.1:1", "[::1]", f"[::1]:{port}"):
        assert_equal(
            (await context.send_http_get(headers={"Host": host})).status, 200, f"the status for the Host {host}"
        )
    await context.expect_upgrade({"Host": "localhost"})


@SECURITY.add_protocol_check("guard.token")
async def check_guard_token(context: ProtocolContext) -> None:
    token = context.bridge.token
    if not token:
        raise CheckSkippedError("no token is set")
    assert_equal(
        (await context.fetch_health()).get("token_required"), True, "`token_required`, since a token was given,"
    )
    invalid_headers = {
        "no token": None,
        "an empty token": "Bearer ",
        "a wrong token": f"Bearer {'x' if token[0] != 'x' else 'y'}{'x' * (len(token) - 1)}",
        "a longer token": f"Bearer {token}x",
        "half of the token": f"Bearer {token[: len(token) // 2]}",
        "another scheme": f"Basic {token}",
    }
    for case, value in invalid_headers.items():
        assert_equal((await context.request_upgrade({"Authorization": value}))[0].status, 401, f"the status for {case}")
    await context.expect_upgrade()
