"""The app's log, and the errors that it has logged."""

from ...protocol.methods.base import NoParams
from ...protocol.methods.logs import CLEAR_LOGS, GET_ERRORS, GET_LOGS, AppError, LogQueryParams
from ..handle import AppHandle
from ..params_builder import build_params


async def read_logs(handle: AppHandle, limit: int | None) -> list[str]:
    return list((await handle.send_query(GET_LOGS, build_params(LogQueryParams, limit=limit))).logs)


async def read_errors(handle: AppHandle, limit: int | None) -> list[AppError]:
    return list((await handle.send_query(GET_ERRORS, build_params(LogQueryParams, limit=limit))).errors)


async def clear_logs(handle: AppHandle) -> None:
    await handle.send_action(CLEAR_LOGS, NoParams())
