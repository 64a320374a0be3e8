import pkgutil
from importlib import import_module
from pathlib import Path

import bridge_server
from tests.api.public_api import format_public_api


def test_public_api_matches_the_checked_in_dump():
    expected = Path(__file__).with_name("public_api.txt").read_text(encoding="utf-8")

    assert format_public_api() + "\n" == expected, "run: python -m tests.api.public_api > tests/api/public_api.txt"


def list_subclasses(base):
    return [base, *(subclass for child in base.__subclasses__() for subclass in list_subclasses(child))]


def test_every_bridge_error_is_exported():
    for module in pkgutil.walk_packages(bridge_server.__path__, "bridge_server."):
        if module.name != "bridge_server.__main__":
            import_module(module.name)
    errors = [error for error in list_subclasses(bridge_server.BridgeError) if "bridge_server" in error.__module__]

    assert {error.__name__ for error in errors} <= set(bridge_server.__all__)


def test_error_text_has_the_code_the_message_and_the_hint():
    error = bridge_server.NoApp("2 apps are running", "several_apps", hint="Select one.")

    assert (error.code, error.message, error.hint) == ("several_apps", "2 apps are running", "Select one.")
    assert str(error) == "several_apps: 2 apps are running\nSelect one."
