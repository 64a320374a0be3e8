"""Environment variables that supply the defaults of arguments."""

import os


def resolve_app_query(value: str | int | None = None) -> str | None:
    return _get_value_or_variable("MOBILE_BRIDGE_APP", value)


def resolve_token(value: str | None = None) -> str | None:
    return _get_value_or_variable("MOBILE_BRIDGE_TOKEN", value)


def _get_value_or_variable(variable: str, value: str | int | None) -> str | None:
    return str(value or os.environ.get(variable, "")).strip() or None
