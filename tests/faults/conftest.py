import os

import pytest

from tests.support.reference_apps import BUILDS


@pytest.fixture
def soak():
    """`make soak` runs these tests at full length."""
    return bool(os.environ.get("MOBILE_BRIDGE_SOAK"))


@pytest.fixture(params=[BUILDS["mock"], BUILDS["android"], BUILDS["ios"]])
def bridge(request):
    """The name of each bridge's launcher. Compose has the same bridge as Views."""
    return request.param
