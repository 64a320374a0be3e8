# This workflow has been checked with actionlint, but has never run.
name: Android

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  emulator:
    name: Conformance on API ${{ matrix.api }}, ${{ matrix.ui }}
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        api: [28, 36]
        ui: [views, compose]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 21
          cache: gradle
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install .
      - name: Build with the preinstalled Android SDK
        working-directory: android_sdk
        run: ./gradlew :reference:assembleDebug
      - name: Enable KVM for the emulator
        run: sudo chmod a+rw /dev/kvm
      - uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: ${{ matrix.api }}
          target: google_apis
          arch: x86_64
          profile: pixel_6
          # Some conformance checks require an animating element.
          disable-animations: false
          script: android_sdk/reference/check-on-device ${{ matrix.ui }} --junit conformance.xml
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: conformance-${{ matrix.api }}-${{ matrix.ui }}
          path: conformance.xml
