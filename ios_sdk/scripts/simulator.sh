# shellcheck shell=bash
# The functions with which run-reference builds and runs the app on a Mac. SwiftPM cannot build an iOS app bundle, so
# they call the compiler directly.

if ! xcrun --sdk iphonesimulator --show-sdk-path >/dev/null 2>&1; then
  echo "The iOS reference app needs Xcode 16 or later, with its iOS simulator." >&2
  exit 77
fi

run_compiler() {
  xcrun --sdk iphonesimulator swiftc -target "$(uname -m)-apple-ios15.0-simulator" -swift-version 6 -g \
    -parse-as-library -whole-module-optimization "$@"
}

build_app() {
  local output_directory=.build/simulator
  mkdir -p $output_directory
  run_compiler -D MOBILE_BRIDGE -module-name MobileBridge \
    -emit-module-path $output_directory/MobileBridge.swiftmodule \
    -emit-library -static -o $output_directory/libMobileBridge.a ios_sdk/Sources/MobileBridge/{,*/}*.swift
  run_compiler -module-name Reference -I $output_directory -L $output_directory -lMobileBridge \
    -o $output_directory/Reference ios_sdk/Sources/Reference/*.swift
  cp $output_directory/Reference "$1"
  codesign --force --sign - "$1"
}

# Prints the UDID of the last iPhone that `simctl` lists in the state $1, which has the newest iOS.
find_iphone() {
  xcrun simctl list devices "$1" | sed -nE 's/^ +iPhone.*\(([0-9A-F-]{36})\).*/\1/p' | tail -n 1
}

run_app() {
  local device=${MOBILE_BRIDGE_SIMULATOR:-$(find_iphone booted)}
  device=${device:-$(find_iphone available)}
  if [ -z "$device" ]; then
    echo "There is no iPhone simulator. Add one in Xcode, or name one in MOBILE_BRIDGE_SIMULATOR." >&2
    exit 77
  fi
  xcrun simctl bootstatus "$device" -b >&2
  xcrun simctl install "$device" "$1"
  export SIMCTL_CHILD_MOBILE_BRIDGE_PORT=${MOBILE_BRIDGE_PORT:-} SIMCTL_CHILD_MOBILE_BRIDGE_TOKEN=${MOBILE_BRIDGE_TOKEN:-}
  # With a console, `simctl` runs until the app exits and forwards signals to it. Without a pseudo-terminal, it buffers
  # the output that it writes to a pipe, including the app's address.
  exec xcrun simctl launch --console-pty --terminate-running-process "$device" mobilebridge.reference
}
