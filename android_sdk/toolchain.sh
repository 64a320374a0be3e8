# shellcheck shell=bash disable=SC2034
# Source this file to set JAVA_HOME, ANDROID_HOME, $gradle and $gradle_options. It prefers installed tools, and installs
# missing ones into the cache directory. If a tool is unavailable, it names the tool and exits 77.

gradle_root=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
cache_directory="${XDG_CACHE_HOME:-$HOME/.cache}/mobile-bridge"
conda_prefix="$cache_directory/gradle-9.3.1"
system_trust_store=/etc/ssl/certs/java/cacerts

exit_missing_tool() {
    echo "The Android build requires $1." >&2
    exit 77
}

# Runs a command while holding the build lock. `--close` keeps the Gradle daemon from inheriting the lock.
run_with_lock() {
    if command -v flock >/dev/null; then flock --close "$cache_directory/gradle.lock" "$@"; else "$@"; fi
}

install_from_conda() {
    [ -x "$conda_prefix/bin/gradle" ] && return
    command -v micromamba >/dev/null || return
    run_with_lock micromamba create --yes --quiet --prefix "$conda_prefix" --channel conda-forge gradle=9.3.1 openjdk=21 >&2 || return
    # Use the system's trust store, which includes the certificate authority of a corporate proxy.
    if [ -f "$system_trust_store" ]; then ln -sf "$system_trust_store" "$conda_prefix/lib/jvm/lib/security/cacerts"; fi
}

# Robolectric requires Java 21 or later for API 36, and Gradle 9.3 requires Java 25 or earlier.
is_supported_jdk() {
    [ -x "$1/bin/javac" ] && grep -qsE '^JAVA_VERSION="2[1-5][."]' "$1/release"
}

find_jdk() {
    local jdk_home
    for jdk_home in "${JAVA_HOME:-}" /usr/lib/jvm/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
        "/Applications/Android Studio.app/Contents/jbr/Contents/Home"; do
        if is_supported_jdk "$jdk_home"; then echo "$jdk_home" && return; fi
    done
    install_from_conda && echo "$conda_prefix/lib/jvm"
}

find_gradle() {
    local executable
    if executable=$(command -v gradle) && compgen -G "$(dirname "$(realpath "$executable")")/../lib/gradle-launcher-9.[1-5]*" >/dev/null; then
        echo "$executable"
    elif install_from_conda; then
        echo "$conda_prefix/bin/gradle"
    else
        "$gradle_root/gradlew" --version >/dev/null && echo "$gradle_root/gradlew"
    fi
}

find_android_sdk() {
    local sdk_home
    for sdk_home in "${ANDROID_HOME:-}" "$HOME/Library/Android/sdk" "$HOME/Android/Sdk"; do
        if [ -d "$sdk_home/platforms" ]; then echo "$sdk_home" && return; fi
    done
    sdk_home="$cache_directory/fake-sdk-$(cksum <"$gradle_root/fake-sdk/build.gradle.kts" | cut -d' ' -f1)"
    if [ ! -d "$sdk_home" ]; then
        echo "No Android SDK is installed. Generating a fake SDK in $sdk_home" >&2
        run_with_lock "$gradle" --quiet --no-daemon --project-dir "$gradle_root/fake-sdk" "-PsdkHome=$sdk_home" install >&2 || return
    fi
    echo "$sdk_home"
}

mkdir -p "$cache_directory"
JAVA_HOME=$(find_jdk) || exit_missing_tool "a JDK from 21 to 25 in JAVA_HOME, or micromamba to install one"
export JAVA_HOME
gradle=$(find_gradle) || exit_missing_tool "Gradle 9.3 on the PATH, micromamba to install it, or network access for the Gradle wrapper"
ANDROID_HOME=$(find_android_sdk) || exit_missing_tool "an Android SDK in ANDROID_HOME, or access to Maven Central to generate a fake SDK"
export ANDROID_HOME

# The Android Gradle Plugin must not try to download SDK packages into the fake SDK.
gradle_options=()
if [[ $ANDROID_HOME == "$cache_directory"/* ]]; then gradle_options=(-Pandroid.builder.sdkDownload=false); fi
