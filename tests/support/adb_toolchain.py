"""Debian's adb and adbd, unpacked into the cache.

They are not installed: adbd's package starts a service that gives a shell to anyone on the network.
"""

import os
import platform
import subprocess
import tempfile
from pathlib import Path

from tests.support.reference_apps import NoToolchainError
from tests.support.toolchains import install_cached, run_checked

KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"


def install_adb_programs():
    """Return the directory of `adb` and `adbd`, and the environment variables that they need."""
    if not Path("/etc/debian_version").exists() or os.geteuid() != 0:
        raise NoToolchainError("This needs Debian's adb and adbd in a network namespace: root on Debian 12 or later.")
    root = install_cached("adb", _unpack_packages)
    libraries = [*root.glob("usr/lib/*-linux-*"), *root.glob("usr/lib/*-linux-*/android")]
    return root / "usr/lib/android-sdk/platform-tools", {"LD_LIBRARY_PATH": os.pathsep.join(map(str, libraries))}


def _unpack_packages(directory):
    release = platform.freedesktop_os_release()["VERSION_CODENAME"]
    suites = [release, "bookworm-backports"] if release == "bookworm" else [release]
    mirror = subprocess.check_output(
        ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)", f"Release: {release}"], text=True
    ).split()[0]
    with tempfile.TemporaryDirectory() as work_directory:
        sources, lists = Path(work_directory, "sources.list"), Path(work_directory, "lists")
        lists.mkdir()
        sources.write_text("".join(f"deb [signed-by={KEYRING}] {mirror} {suite} main\n" for suite in suites))
        settings = {
            "Dir::Etc::SourceList": sources,
            "Dir::Etc::SourceParts": "-",
            "Dir::State::Lists": lists,
            "Dir::Cache": work_directory,
            "Dir::Cache::Archives": work_directory,
            "Debug::NoLocking": "true",
        }
        apt = ["apt-get", "-qq", *(f"-o{name}={value}" for name, value in settings.items())]
        run_checked(*apt, "update")
        options = ["--download-only", "--reinstall", "--no-install-recommends", "--yes", "-t", suites[-1]]
        run_checked(*apt, "install", *options, "adb", "adbd")
        for package in Path(work_directory).glob("*.deb"):
            run_checked("dpkg", "--extract", package, directory)
