import pytest

from bridge_server.inspector.server import serve_inspector
from tests.support.browser import browser, page

__all__ = ["browser", "page"]


@pytest.fixture
async def inspector_url(session):
    async with serve_inspector(session) as url:
        yield url
