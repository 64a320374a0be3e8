import pytest

from bridge_server import Session
from tests.support.browser import browser, page
from tests.support.pytest_project import project

__all__ = ["browser", "page", "project"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run.jsonl"


@pytest.fixture
async def traced_session(mock, path):
    async with Session(mock.url, trace=path) as session:
        yield session
