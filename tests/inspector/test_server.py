import asyncio

import aiohttp
import pytest
from yarl import URL

from bridge_server import BadRequest
from bridge_server.inspector.locator_parser import parse_locator
from bridge_server.inspector.server import serve_inspector
from bridge_server.protocol.selector import Selector
from tests.support.reference_apps import MOBILE_BRIDGE

TAP = {"command": "tap", "arguments": {"target": "Remember me"}}


async def send_request(page_url, path, headers=None, **options):
    """POST with the token from `page_url`, and return the status and the body."""
    page_url = URL(page_url)
    headers = {"Authorization": f"Bearer {page_url.query['token']}"} | (headers or {})
    async with aiohttp.request("POST", page_url.with_path(path), headers=headers, **options) as response:
        return response.status, await (response.json() if "json" in response.content_type else response.text())


@pytest.mark.parametrize(
    ("options", "expected_status"),
    [
        ({"json": TAP, "headers": {"Authorization": ""}}, 401),
        ({"json": TAP, "headers": {"Authorization": "Bearer wrong"}}, 401),
        ({"json": TAP, "headers": {"Authorization": "Bearer é"}}, 401),
        ({"json": TAP, "headers": {"Origin": "https://example.com"}}, 403),
        ({"json": TAP, "headers": {"Origin": "null"}}, 403),
        ({"json": TAP, "headers": {"Origin": "http://127.0.0.1:1"}}, 403),
        ({"json": TAP, "headers": {"Host": "example.com", "Origin": "http://example.com"}}, 403),
        ({"json": TAP, "headers": {"Content-Type": "text/plain"}}, 415),
        ({"json": TAP | {"command": "launch_app"}}, 400),
        ({"data": b"{", "headers": {"Content-Type": "application/json"}}, 400),
    ],
)
async def test_invalid_request_is_rejected(inspector_url, mock, options, expected_status):
    assert (await send_request(inspector_url, "command", **options))[0] == expected_status
    assert mock.app.events == []


@pytest.mark.parametrize("path", ["/", "/?token=", "/?token=wrong", "/open", "/open?token="])
async def test_page_requires_token(inspector_url, path):
    async with aiohttp.request("GET", URL(inspector_url).join(URL(path))) as response:
        assert response.status == 401


async def test_browser_receives_single_use_url_without_token(session, inspector_url):
    launched_urls = []
    async with serve_inspector(session, open_browser=launched_urls.append) as url:
        assert URL(url).query["token"] not in launched_urls[0] + inspector_url
        async with aiohttp.request("GET", launched_urls[0]) as response:
            assert (response.status, str(response.url)) == (200, url)
        async with aiohttp.request("GET", launched_urls[0]) as response:
            assert response.status == 401


async def test_unchanged_screen_is_not_sent_again(inspector_url, mock):
    _, first = await send_request(inspector_url, "screen", json={})
    _, unchanged = await send_request(inspector_url, "screen", json={"since": first["version"]})
    mock.app.set_text("status_text", "Changed")
    _, changed = await send_request(inspector_url, "screen", json={"since": first["version"]})

    assert "view" not in unchanged
    assert "Changed" in str(changed["view"]["outline"])


async def test_command_prints_url_logs_no_token_and_stops_on_signal(mock):
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
    process = await asyncio.create_subprocess_exec(*MOBILE_BRIDGE, "inspector", "--app", mock.url, **pipes)
    try:
        url = URL((await process.stdout.readline()).decode().strip())
        assert url.host == "127.0.0.1"
        await send_request(url, "command", json=TAP, headers={"Origin": str(url.origin())})
        assert [event["target"] for event in mock.app.events] == ["remember_switch"]
        async with aiohttp.request("GET", url) as response:
            assert response.headers["Content-Security-Policy"] == "frame-ancestors 'none'"
    finally:
        process.terminate()
        outputs = await asyncio.wait_for(process.communicate(), 30)
    assert url.query["token"].encode() not in b"".join(outputs)


@pytest.mark.parametrize(
    ("source", "selector"),
    [
        ("  Log In ", Selector(target="Log In")),
        ("E = mc²", Selector(target="E = mc²")),
        ('"Log In"', Selector(target="Log In")),
        ("key=login_button", Selector(key="login_button")),
        ("'Delete', within='Item 3', index=0", Selector(target="Delete", within="Item 3", index=0)),
        ('bridge_app.locator("a", within=app.locator(key="b"))', Selector(target="a", within=Selector(key="b"))),
        ('app.locator(key="b").locator("a")', Selector(target="a", within=Selector(key="b"))),
    ],
)
def test_locator_source_parses_to_selector(source, selector):
    assert parse_locator(source) == selector


@pytest.mark.parametrize("source", ['"open', "key=print(1)", "app.locator(colour='red')", "index='one'", "x" * 2001])
def test_invalid_locator_raises_bad_request(source):
    with pytest.raises(BadRequest):
        parse_locator(source)
