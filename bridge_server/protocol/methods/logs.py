"""Methods that read the app's log and errors, and the notification of a crash."""

from typing import Annotated

from pydantic import Field

from ..elements import Model
from .base import Method, MethodGroup, MethodKind, NoParams, Notification, Result

Count = Annotated[int, Field(ge=0)]


class LogQueryParams(Model):
    since: Count = 0
    limit: Count | None = None


class GetLogsResult(Result):
    logs: tuple[str, ...] = ()
    next: int = 0


class AppError(Model):
    """An error that the app logged, or the exception of a `crash` notification."""

    message: str
    stack: str | None = None


class GetErrorsResult(Result):
    errors: tuple[AppError, ...] = ()
    next: int = 0


GET_LOGS = Method("get_logs", LogQueryParams, GetLogsResult, MethodKind.QUERY)
GET_ERRORS = Method("get_errors", LogQueryParams, GetErrorsResult, MethodKind.QUERY)
CLEAR_LOGS = Method("clear_logs", NoParams, Result, MethodKind.ACTION)
CRASH = Notification("crash", AppError)

GROUP = MethodGroup((GET_LOGS, GET_ERRORS, CLEAR_LOGS), (CRASH,))
