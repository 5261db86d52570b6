"""Turns a call into a run and its input. The filter, `diff` and `check` all start here."""

import os
from collections.abc import Iterator, Sequence
from functools import cached_property

from postrender.cli import messages
from postrender.cli.cli_options import CliOptions
from postrender.engine.document import Document
from postrender.engine.loader import Profile
from postrender.engine.run import Run, default_namespace
from postrender.errors import UsageError
from postrender.hosts import helm, kustomize
from postrender.io.reading import list_files, read_files


class Session:
    def __init__(self, call: CliOptions, needs_profile: bool = True, legacy_config: str | None = None) -> None:
        messages.open_log(call.log_file)
        self._call, self._needs_profile, self._legacy_config = call, needs_profile, legacy_config
        self._namespace = default_namespace(call.default_namespace, "-n")
        # A wrong call is refused before any input is awaited.
        self._profile = Profile(dict(map(_variable, call.variables)))
        for name in call.profiles:
            self._profile.add_named(name)
        for step in call.steps:
            self._profile.add_step(step)
        self.is_helm_plugin = helm.is_plugin()
        self.resource_list: kustomize.ResourceList | None = None
        self.files = _input_files(call)
        self._incoming = _read(self.files, call.paths or ["-"])
        if "-" in self.files and os.isatty(0):
            self.run  # noqa: B018 (a missing profile is the first thing to tell)
            raise UsageError(
                "there is no input: stdin is a terminal",
                "pipe manifests in, as in 'helm template ... | postrender ...', or name them with -f",
            )
        if self.files == ["-"]:
            self.resource_list, self._incoming = kustomize.ResourceList.find(self._incoming)

    @cached_property
    def run(self) -> Run:
        """Made on first use, so that the filter can answer a ResourceList whose profile is wrong."""
        if not self._call.profiles and not self._call.steps:
            self._add_hosts_profile()
        # These hosts stop by themselves when rendering fails, so no input is no accident.
        hosted = self.is_helm_plugin or self.resource_list is not None or self._legacy_config is not None
        return Run(
            self._profile.close(),
            messages.warn,
            default_namespace=self._namespace,
            allow_empty=self._call.allow_empty or hosted,
            is_hosted=self.is_helm_plugin or self._is_under_kustomize,
            is_exempt=kustomize.is_own if self._is_under_kustomize else None,
            may_fork=not self._call.stream,
        )

    def documents(self) -> Iterator[Document]:
        run = self.run
        if len(self.files) > 1 and not self._call.stream and os.isatty(2):
            from postrender.cli.progress import Progress

            documents = Progress(self.files).around(run.documents, self._incoming)
        else:
            documents = run.documents(self._incoming)
        if self._call.verbose:
            from postrender.cli.progress import report_steps

            documents = report_steps(documents, run.profile)
        return documents

    @property
    def _is_under_kustomize(self) -> bool:
        return self.resource_list is not None or kustomize.is_legacy_plugin()

    def _add_hosts_profile(self) -> None:
        if self.resource_list and self.resource_list.config:
            self.resource_list.add_config(self._profile)
        elif self._legacy_config is not None:
            kustomize.add_legacy_config(self._profile, self._legacy_config)
        elif name := os.environ.get("POSTRENDER_PROFILE"):
            self._profile.add_named(name)
        elif self._needs_profile:
            raise UsageError(
                "no profile is given",
                "name one with -p or $POSTRENDER_PROFILE, or give a step with -e; see 'postrender --help'",
                "under Helm, pass it as --post-renderer-args=--profile=FILE" * self.is_helm_plugin,
            )


def _input_files(call: CliOptions) -> list[str]:
    files = list_files(call.paths or ["-"])
    if call.output_file is None:
        return files
    # The last run's output may lie in a directory that is read.
    own = os.path.realpath(call.output_file)
    return [file for file in files if file in (*call.paths, "-") or os.path.realpath(file) != own]


def _read(files: Sequence[str], paths: Sequence[str]) -> Iterator[Document]:
    last = None
    for last in read_files(files, named=paths):
        yield last
    for path in paths if last is None else ():
        if os.path.isfile(os.path.join(path, "Chart.yaml")):
            messages.warn(f"{path} is a chart, whose templates are not read\n  pipe in 'helm template {path}' instead")


def _variable(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (name and equals):
        raise UsageError(f"{name!r} is not NAME=VALUE", where="--var")
    return name, value
