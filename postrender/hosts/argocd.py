"""Running as Argo CD's plugin: an Application's settings, and its chart, rendered as Argo CD itself would."""

import csv
import glob
import io
import os
import re
import subprocess
from collections.abc import Mapping, Sequence

from postrender.config import confinement
from postrender.errors import Error, UsageError, suggest

_PREFIX = "ARGOCD_ENV_"  # Argo CD puts it before each name in spec.source.plugin.env
_VARIABLE = "POSTRENDER_VAR_"
_SETTINGS = ("POSTRENDER_PROFILE", "POSTRENDER_VARS_FILES", "HELM_RELEASE_NAME", "HELM_VALUE_FILES", "HELM_VALUES")
_DEFAULT_PROFILE = "postrender.yaml"


class Application:
    """The Application that Argo CD has started this process for, in the directory of its chart."""

    def __init__(self) -> None:
        if "ARGOCD_APP_NAME" not in os.environ:
            raise UsageError("this command is for Argo CD to run", "'postrender setup argocd' prints the plugin")
        if confinement.repository_root() is None:
            os.environ[confinement.SOURCE_PATH] = "."  # then nothing above the chart can be read
        self._root = confinement.repository_root() or "."
        self._settings = _read_settings()
        self.namespace = os.environ.get("ARGOCD_APP_NAMESPACE") or "default"
        self._check_links()

    def profiles(self) -> list[str]:
        setting = "POSTRENDER_PROFILE"
        # A bare name may be a built-in profile's.
        named = [self._path(name, setting) if "/" in name else name for name in self._list(setting)]
        return named or [os.environ.get("POSTRENDER_PROFILE") or _DEFAULT_PROFILE]

    def variables(self) -> list[str]:
        """Each as NAME=VALUE."""
        names = [name for name in self._settings if name.startswith(_VARIABLE)]
        return [f"{name.removeprefix(_VARIABLE)}={self._settings[name]}" for name in names]

    def variable_files(self) -> list[str]:
        return [self._path(name, "POSTRENDER_VARS_FILES") for name in self._list("POSTRENDER_VARS_FILES")]

    def render(self) -> bytes:
        """Runs `helm template`."""
        flags = [f"--namespace={self.namespace}", "--include-crds"]
        for flag, variable in (("--kube-version", "KUBE_VERSION"), ("--api-versions", "KUBE_API_VERSIONS")):
            if os.environ.get(variable):
                flags.append(f"{flag}={os.environ[variable]}")
        for file in self._values_files():
            # Helm reads this flag as CSV, so a comma in a directory's name would start another path.
            quoted = file.replace('"', '""')
            flags.append(f'--values="{quoted}"')
        # An Application outside Argo CD's own namespace is called NAMESPACE_NAME here.
        release = self._settings.get("HELM_RELEASE_NAME") or os.environ["ARGOCD_APP_NAME"].split("_", 1)[-1]
        values = self._settings.get("HELM_VALUES", "") + "\n"
        return run_helm(["template", *flags, "--values=-", "--", release, "."], stdin=os.fsencode(values))

    def _values_files(self) -> list[str]:
        """Weakest first. A file counts once, and where it is named by itself, no glob brings it in earlier."""
        setting = "HELM_VALUE_FILES"
        entries = [name if _is_url(name) else self._path(name, setting) for name in self._list(setting)]
        files = []
        for entry in entries:
            if _is_url(entry) or os.path.exists(entry) or not re.search(r"[*?[]", entry):
                files.append(entry)
                continue
            matches = sorted(glob.glob(entry, recursive=True), key=_glob_order)
            if not matches:
                raise UsageError(f"no file matches {entry}", where=setting)
            files += [path for match in matches if (path := self._path(match, setting)) not in entries]
        return list(dict.fromkeys(files))

    def _list(self, setting: str) -> list[str]:
        """The entries of a setting, between commas or on lines of their own. Double quotes protect a comma."""
        rows = csv.reader(self._settings.get(setting, "").splitlines(), skipinitialspace=True)
        return [entry.strip() for row in rows for entry in row if entry.strip()]

    def _path(self, name: str, setting: str) -> str:
        """The path from the chart to a file of the repository. A leading / stands for the repository's root."""
        path = os.path.relpath(self._from_root(name) if name.startswith("/") else name)
        confinement.check_in_repository(path, setting)
        return os.path.join(".", path)  # so that it is no URL, built-in profile or "-"

    def _from_root(self, name: str) -> str:
        source = os.environ[confinement.SOURCE_PATH]
        if os.path.realpath(os.path.join(self._root, source)) == os.getcwd():
            return self._root + name
        # With manifest-generate-paths, Argo CD sends only a directory below the root.
        return os.path.relpath(name, f"/{source}")

    def _check_links(self) -> None:
        """Helm follows the symbolic links in a chart, wherever they lead."""
        for directory, directories, files in os.walk(self._root):
            for name in directories + files:
                path = os.path.join(directory, name)
                if os.path.islink(path):
                    confinement.check_in_repository(os.path.relpath(path), "a symbolic link")


def check_shell_plugin() -> None:
    """Guards the released plugin, a shell script that pipes Helm to the filter and checks none of the settings."""
    if confinement.repository_root() is None:
        return
    for name in os.environ:
        if name.startswith(confinement.APPLICATION_VARIABLES):
            message = f"this sidecar's plugin.yaml does not pass {name.removeprefix(_PREFIX)} on"
            raise UsageError(message, "replace it with the one that 'postrender setup argocd' prints")
    # Helm has read these already, but their content need not reach the cluster.
    for row in csv.reader(io.StringIO(os.environ.get(f"{_PREFIX}HELM_VALUE_FILES", ""))):
        for file in row:
            if not _is_url(file):
                confinement.check_in_repository(file, "HELM_VALUE_FILES")


def run_helm(words: Sequence[str], stdin: bytes = b"", env: Mapping[str, str] | None = None) -> bytes:
    """Returns what Helm prints. Its messages go to our stderr."""
    try:
        done = subprocess.run(["helm", *words], input=stdin, stdout=subprocess.PIPE, env={**os.environ, **(env or {})})
    except FileNotFoundError:
        raise Error("there is no helm on PATH", "add it to the sidecar's image") from None
    if done.returncode:
        raise Error(f"'helm {words[0]}' failed")
    return done.stdout


def _read_settings() -> dict[str, str]:
    """Refuses what looks like a setting and is none, since the Application would sync without it."""
    if os.environ.get("ARGOCD_APP_PARAMETERS", "") not in ("", "null", "[]"):
        raise UsageError("the plugin takes no parameters", "give its settings under spec.source.plugin.env")
    settings = {name.removeprefix(_PREFIX): value for name, value in os.environ.items() if name.startswith(_PREFIX)}
    for name in settings:
        if name.startswith(("POSTRENDER_", "HELM_")) and name not in _SETTINGS and not name.startswith(_VARIABLE):
            hint = suggest(name, [*_SETTINGS, f"{_VARIABLE}name"])
            raise UsageError(f"there is no setting {name}", hint, where="spec.source.plugin.env")
    return settings


def _is_url(name: str) -> bool:
    return name.startswith(("http://", "https://"))


def _glob_order(path: str) -> tuple[list[str], str]:
    """As in Argo CD: by name, and a directory's own files before those of its subdirectories."""
    *directories, name = path.split("/")
    return directories, name
