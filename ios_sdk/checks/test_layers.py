"""The directories of the SDK have no dependency cycle: each one type-checks with only the directories below it."""

import subprocess

import pytest

from ios_sdk.checks.toolchain import REPOSITORY_ROOT, run_with_swift

SOURCE_DIRECTORY = REPOSITORY_ROOT / "ios_sdk/Sources/MobileBridge"
# From the lowest to the highest. The public API, in `SOURCE_DIRECTORY` itself, is above all of them.
CORE_LAYERS = ["Common", "Json", "Transport", "Tree", "Rpc", "Logs", "Ui", "Methods", "Core"]
UIKIT_LAYERS = ["UIKit", "System"]
LAYERS = CORE_LAYERS + UIKIT_LAYERS


def type_check_layers(layers):
    """Type-check the files of `layers` as one module, without the other directories."""
    directory = SOURCE_DIRECTORY.relative_to(REPOSITORY_ROOT)
    arguments = [f"{directory}/{layer}/*.swift" for layer in layers]
    if layers[-1] in UIKIT_LAYERS:
        run_with_swift("swift build --target WebKit")
        arguments.append("-I .build/debug/Modules")
    options = "-typecheck -whole-module-optimization -swift-version 6 -D MOBILE_BRIDGE -module-name MobileBridge"
    run_with_swift(f"swiftc {options} {' '.join(arguments)}")


def test_every_directory_is_a_layer():
    assert {path.name for path in SOURCE_DIRECTORY.iterdir() if path.is_dir()} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_layer_depends_only_on_lower_layers(layer):
    type_check_layers(LAYERS[: LAYERS.index(layer) + 1])


@pytest.mark.parametrize("layer", CORE_LAYERS)
def test_core_layer_does_not_import_a_ui_framework(layer):
    source = "".join(path.read_text() for path in (SOURCE_DIRECTORY / layer).glob("*.swift"))
    assert [name for name in ("UIKit", "SwiftUI", "WebKit") if f"import {name}" in source] == []


def test_layer_fails_to_type_check_without_its_dependency():
    with pytest.raises(subprocess.CalledProcessError):
        type_check_layers(["Json"])
