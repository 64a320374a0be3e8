"""Finds the programs that tests need, and installs those that are missing where that is allowed."""

import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.support.reference_apps import NoToolchainError

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "mobile-bridge"


@contextmanager
def _hold_install_lock():
    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / "install.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def run_checked(*command):
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    done = subprocess.run(command, capture_output=True, text=True, env=environment, check=False)
    assert done.returncode == 0, f"{command} failed:\n{done.stdout}{done.stderr}"


def install_debian_program(program, *packages):
    """Return the path of `program`. As root on Debian, install `packages` if it is missing."""
    with _hold_install_lock():
        if not shutil.which(program):
            if os.geteuid() != 0 or not Path("/etc/debian_version").exists():
                raise NoToolchainError(f"This needs {program} (Debian's {' '.join(packages)}).")
            apt = ["apt-get", "-qq", "-o", "DPkg::Lock::Timeout=600"]
            run_checked(*apt, "update")
            run_checked(*apt, "install", "--yes", "--no-install-recommends", *packages)
    return shutil.which(program)


def install_cached(name, install):
    directory = CACHE / name.replace("/", "+")
    with _hold_install_lock():
        if not (directory / ".complete").exists():
            shutil.rmtree(directory, ignore_errors=True)
            install(directory)
            (directory / ".complete").touch()
    return directory


def install_conda_package(spec):
    """Return the prefix of an environment that contains one package from conda-forge, such as `dart-sdk=3.9`."""
    if not shutil.which("micromamba"):
        raise NoToolchainError(f"This needs micromamba, to install {spec} from conda-forge.")
    return install_cached(
        spec, lambda prefix: run_checked("micromamba", "create", "--yes", "--prefix", prefix, "-c", "conda-forge", spec)
    )


def install_npm_package(spec):
    """Return a directory whose `node_modules` contains one package, such as `left-pad@1.3.0`."""
    npm = install_debian_program("npm", "npm")
    return install_cached(
        spec, lambda prefix: run_checked(npm, "install", "--prefix", prefix, "--ignore-scripts", "--no-audit", spec)
    )


def create_virtual_environment(*requirements):
    """Return the directory of a cached virtual environment in which pip has installed `requirements`."""

    def install_requirements(directory):
        run_checked(sys.executable, "-m", "venv", "--without-pip", directory)
        pip = [sys.executable, "-m", "pip", "--python", directory / "bin/python"]
        run_checked(*pip, "install", "--no-compile", *requirements)

    digest = hashlib.sha256(repr((sys.base_prefix, sys.version, requirements)).encode()).hexdigest()[:16]
    return install_cached(f"venv-{digest}", install_requirements)
