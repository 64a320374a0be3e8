# shellcheck shell=bash
# The functions with which run-reference builds and runs the app on Linux.

build_app() {
  ios_sdk/scripts/with-swift swift build --product Reference
  # Replace the executable instead of overwriting it, because an earlier build may still be running.
  cp .build/debug/Reference "$1/Reference.$$"
  mv "$1/Reference.$$" "$1/Reference"
}

run_app() {
  exec ios_sdk/scripts/with-swift "$1/Reference"
}
