"""Runs the Dart programs of `dart/programs` on the real Dart VM, in a sandbox."""

import json
import shutil
from pathlib import Path

from tests.support.sandbox import Program, Sandbox
from tests.support.toolchains import install_conda_package

DART_SOURCES = Path(__file__).parent / "dart"
NO_AUTH_CODES, NO_DDS = "--disable-service-auth-codes", "--no-dds"
_PUBSPEC_TEMPLATE = "name: {name}\ndependencies:\n  flutter:\n    sdk: flutter\n"


class DartProgram(Program):
    @property
    def uri(self):
        return self.search_output(r"listening on (\S+)")

    @property
    def origin(self):
        return self.search_output(r"listening on (http://[^/]+)")

    @property
    def auth_code(self):
        return self.search_output(r"listening on http://[^/]+/(\S+)/")


def edit_main_source(project_directory, old_text, new_text):
    path = project_directory / "lib/main.dart"
    source = path.read_text()
    assert old_text in source
    path.write_text(source.replace(old_text, new_text))


class DartSandbox(Sandbox):
    def __init__(self, home):
        self.dart_executable = install_conda_package("dart-sdk=3.12") / "bin/dart"
        # Dart stores its daemons' files and its analytics settings under the home directory.
        super().__init__(home, HOME=str(home), XDG_STATE_HOME=str(home / "state"), DART_DATA_HOME=str(home / "dart"))

    def create_project(self, relative_path, program_name):
        """Create a project whose `lib/main.dart` is `program_name`, and return its directory."""
        directory = self.home / relative_path
        shutil.copytree(DART_SOURCES / "packages", directory / "packages")
        (directory / "lib").mkdir()
        (directory / ".dart_tool").mkdir()
        shutil.copy(DART_SOURCES / "programs" / program_name, directory / "lib/main.dart")
        (directory / "pubspec.yaml").write_text(_PUBSPEC_TEMPLATE.format(name=directory.name))
        roots = {directory.name: "..", "flutter": "../packages/flutter", "flutter_skill": "../packages/flutter_skill"}
        packages = [{"name": name, "rootUri": root, "packageUri": "lib/"} for name, root in roots.items()]
        package_config = json.dumps({"configVersion": 2, "packages": packages})
        (directory / ".dart_tool/package_config.json").write_text(package_config)
        return directory

    def start_project(self, directory, *vm_options, port=0, arguments=(), until="ready"):
        command = [self.dart_executable, "run", f"--enable-vm-service={port}", *vm_options, "lib/main.dart", *arguments]
        return DartProgram(**vars(self.start(command, directory, until)))

    def start_worker(self, relative_path, *vm_options, port=0):
        return self.start_project(self.create_project(relative_path, "worker.dart"), *vm_options, port=port)
