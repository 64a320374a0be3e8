"""The subset of the VM Service Protocol's types that the backend uses, with field names in snake case."""

from pydantic import ConfigDict, Field, JsonValue
from pydantic.alias_generators import to_camel

from ...protocol.elements import Model

_PAUSE_REASONS_BY_KIND = {
    "PauseStart": "before main",
    "PauseExit": "at its exit",
    "PauseBreakpoint": "at a breakpoint",
    "PauseException": "on an exception",
    "PauseInterrupted": "by a debugger",
    "PausePostRequest": "after a reload",
}


class VmMessage(Model):
    model_config = ConfigDict(alias_generator=to_camel)


class ObjectRef(VmMessage):
    """A reference to an isolate or a library."""

    id: str
    name: str = ""
    uri: str = ""


class Instance(VmMessage):
    """An object in the app. `type` is `Sentinel` for an expired object, and an error type for a call that threw."""

    type: str
    id: str = ""
    kind: str = ""
    value_as_string: str | None = None
    value_as_string_is_truncated: bool = False
    #: Present only for an error.
    message: str | None = None


class LogRecord(VmMessage):
    message: Instance
    level: int = 0
    logger_name: Instance | None = None
    error: Instance | None = None
    stack_trace: Instance | None = None


class Event(VmMessage):
    kind: str
    timestamp: int = 0
    isolate: ObjectRef | None = None
    #: The data written to stdout or stderr.
    base64_bytes: str = Field("", alias="bytes")
    log_record: LogRecord | None = None
    exception: Instance | None = None
    extension_kind: str = ""
    extension_data: dict[str, JsonValue] = Field(default_factory=dict)
    service: str = ""
    method: str = ""

    @property
    def pause_reason(self) -> str | None:
        """A phrase that follows "paused", or None if the event does not pause its isolate."""
        return _PAUSE_REASONS_BY_KIND.get(self.kind)


class StreamNotification(VmMessage):
    stream_id: str
    event: Event


class VmInfo(VmMessage):
    pid: int = 0
    version: str = ""
    operating_system: str = "unknown"
    isolates: tuple[ObjectRef, ...] = ()
    system_isolates: tuple[ObjectRef, ...] = ()

    @property
    def instance_id(self) -> str:
        """The pid and the service isolate's random id. Pids repeat across devices, and `startTime` is not constant."""
        service_isolates = (isolate for isolate in self.system_isolates if isolate.name == "vm-service")
        return "-".join([str(self.pid), *(isolate.id.split("/")[-1] for isolate in service_isolates)])


class Isolate(VmMessage):
    id: str
    name: str = ""
    runnable: bool = True
    root_lib: ObjectRef | None = None
    libraries: tuple[ObjectRef, ...] = ()
    extensions: frozenset[str] = Field(frozenset(), alias="extensionRPCs")
    pause_event: Event | None = None

    def find_library(self, uri: str) -> ObjectRef | None:
        return next((library for library in self.libraries if library.uri == uri), None)

    def has_extensions(self, prefix: str) -> bool:
        """Return whether the isolate has registered a service extension whose name starts with `prefix`."""
        return any(name.startswith(prefix) for name in self.extensions)


class ReloadNotice(VmMessage):
    message: str


class ReloadReport(VmMessage):
    """The VM's result for `reloadSources`. The `flutter` tool's result has only `type`, which is `Success`."""

    type: str
    success: bool = True
    notices: tuple[ReloadNotice, ...] = ()
