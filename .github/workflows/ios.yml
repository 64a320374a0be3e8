# This workflow has been checked with actionlint, but has not been run.
name: iOS

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  simulator:
    name: Conformance on a simulator, ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        # The Xcode versions on these runners include iOS 18 and iOS 26.
        os: [macos-15, macos-26]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install .
      - name: Test the core on macOS
        run: swift test
      - run: ios_sdk/run-reference --build
      - name: Run conformance
        run: |
          ios_sdk/run-reference --port 18118 >reference.log 2>&1 &
          curl --silent --fail --retry 120 --retry-delay 5 --retry-connrefused http://127.0.0.1:18118/.flutter-skill
          mobile-bridge conformance 18118 --crash --junit conformance.xml
        env:
          MOBILE_BRIDGE_TOKEN: a-token-for-this-job
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: conformance-${{ matrix.os }}
          path: |
            conformance.xml
            reference.log
