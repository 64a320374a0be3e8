"""Every exception that Mobile Bridge raises to its callers."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError

_MAX_VALIDATION_ERROR_COUNT = 5


class BridgeError(Exception):
    """The base class. As a string it is `code: message`, followed by the hint on a line of its own.

    Attributes:
        code: A stable identifier for programs, such as `not_found`.
        message: What went wrong.
        hint: What to do next, or None.
    """

    code = "failed"

    def __init__(self, message: str, code: str | None = None, *, hint: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.code = code or self.code
        self.hint = hint

    @property
    def description(self) -> str:
        """The message and the hint, without the code."""
        return f"{self.message}\n{self.hint}" if self.hint else self.message

    def __str__(self) -> str:
        return f"{self.code}: {self.description}"


class BadRequest(BridgeError):
    """The arguments are invalid. No input was delivered."""

    code = "bad_request"


class NoApp(BridgeError):
    """No single app can be connected to. The code is `no_app`, `several_apps` or `token_required`."""

    code = "no_app"


class NotABridgeError(NoApp):
    """The program at the address does not answer as a bridge."""


class ProbeTimeoutError(NoApp):
    """The address accepted the connection and did not respond. The app may be suspended."""


class AuthCodeRequiredError(NoApp):
    """A Dart VM Service requires its auth code, and the address has none or a wrong one."""

    code = "token_required"


class LaunchFailed(BridgeError):
    """The app could not be built or started."""

    code = "launch_failed"


class Refused(BridgeError):
    """The request was not carried out, for the reason in `code`: `not_found`, `covered`, `disabled`, ..."""


class ExpectationFailed(BridgeError, AssertionError):
    """An assertion did not hold within its timeout."""

    code = "not_met"


class AppCrashed(BridgeError):
    """The app ended with an uncaught exception. The message contains the stack trace."""

    code = "crashed"


class OutcomeUnknown(BridgeError):
    """An action was sent and got no response. It may have been delivered, so it was not sent again."""

    code = "outcome_unknown"


class NoAnswer(BridgeError):
    """The connection was lost, or the response timed out."""

    code = "no_answer"


class BadReply(BridgeError):
    """The app's response does not follow the protocol."""

    code = "bad_reply"


class RpcError(BridgeError):
    """The app responded with a JSON-RPC error. The code is `unsupported`, `bad_request` or `bridge_error`.

    Attributes:
        rpc_code: The JSON-RPC error's numeric code.
        data: The JSON-RPC error's `data`, or None.
    """

    def __init__(self, message: str, rpc_code: object = None, data: object = None) -> None:
        code = {"-32601": "unsupported", "-32602": BadRequest.code}.get(str(rpc_code), "bridge_error")
        super().__init__(message, code)
        self.rpc_code = rpc_code
        self.data = data


def format_validation_error(error: "ValidationError") -> str:
    """Name each invalid field and the reason, without quoting the input, which may be a password."""
    return "; ".join(
        f"{'.'.join(map(str, detail['loc']))}: {detail['msg']}".removeprefix(": ")
        for detail in error.errors()[:_MAX_VALIDATION_ERROR_COUNT]
    )
