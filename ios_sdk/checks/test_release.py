"""A release build contains none of the bridge. The same search must find the bridge in a debug build."""

import re

import pytest

from ios_sdk.checks.toolchain import REPOSITORY_ROOT, run_with_swift

# Swift encodes a short string in instructions, where a search misses it, so `dlopen` and `dlsym` are checked too.
SYSTEM_CALLS = {"socket", "bind", "listen", "accept", "dlopen", "dlsym", "dup2"}
STRING_LITERALS = {
    "_enqueueHIDEvent:",
    "_AXSSetAutomationEnabled",
    "BKSHIDEventSetDigitizerInfo",
    "IOHIDEventAppendEvent",
    "_contextId",
    "/.flutter-skill",
    "Sec-WebSocket-Accept",
}


@pytest.mark.parametrize(("configuration", "expected"), [("debug", SYSTEM_CALLS | STRING_LITERALS), ("release", set())])
def test_only_a_debug_build_contains_sockets_and_private_api(configuration, expected):
    object_directory = f".build/{configuration}/MobileBridge.build"
    run_with_swift(f"swift build --configuration {configuration} --target MobileBridge")
    imported_symbols = set(re.findall(r" U (\w+)", run_with_swift(f"nm --undefined-only {object_directory}/*.swift.o")))
    object_code = b"".join(path.read_bytes() for path in (REPOSITORY_ROOT / object_directory).glob("*.swift.o"))

    assert b"MobileBridge" in object_code
    assert (imported_symbols & SYSTEM_CALLS) | {
        text for text in STRING_LITERALS if text.encode() in object_code
    } == expected
