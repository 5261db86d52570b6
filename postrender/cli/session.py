"""Turns the options into a Run and its input. The filter, `diff` and `check` all start here."""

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
    """Loads the profile and finds the input. Wrong options are refused before any input is waited for."""

    def __init__(self, options: CliOptions, needs_profile: bool = True, legacy_config: str | None = None) -> None:
        messages.open_log(options.log_file)
        self._options = options
        self._needs_profile = needs_profile
        self._legacy_config = legacy_config
        self._namespace = default_namespace(options.default_namespace, "-n")
        self._profile = _load_profile(options)
        self.is_helm_plugin = helm.is_plugin()
        self.resource_list: kustomize.ResourceList | None = None
        self.files = list_files(options.paths or ["-"], options.output_file or options.output_dir)
        self._incoming = self._read_input()
        if "-" in self.files and os.isatty(0):
            self._refuse_terminal_input()
        if self.files == ["-"]:
            self.resource_list, self._incoming = kustomize.ResourceList.find(self._incoming)

    @cached_property
    def run(self) -> Run:
        """Made on first use, so that the filter can answer a ResourceList whose profile is wrong."""
        if not self._options.profiles and not self._options.steps:
            self._add_fallback_profile()
        # These hosts stop by themselves when rendering fails, so an empty input is intended.
        host_allows_empty = self.is_helm_plugin or self.resource_list is not None or self._legacy_config is not None
        return Run(
            self._profile.close(),
            messages.warn,
            default_namespace=self._namespace,
            allow_empty=self._options.allow_empty or host_allows_empty,
            is_hosted=self.is_helm_plugin or self._is_under_kustomize,
            is_exempt=kustomize.is_internal if self._is_under_kustomize else None,
            may_fork=not self._options.stream,
            warnings_as_errors=self._options.warnings_as_errors,
        )

    def documents(self) -> Iterator[Document]:
        """Returns the edited documents, which are read and edited as they are iterated over."""
        run = self.run
        if len(self.files) > 1 and not self._options.stream and os.isatty(2):
            from postrender.cli.progress import Progress

            documents = Progress(self.files).track(run.documents, self._incoming)
        else:
            documents = run.documents(self._incoming)
        if self._options.verbose:
            from postrender.cli.step_report import report_steps

            documents = report_steps(documents, run.profile)
        return documents

    @property
    def _is_under_kustomize(self) -> bool:
        return self.resource_list is not None or kustomize.is_legacy_plugin()

    def _add_fallback_profile(self) -> None:
        """Without -p and -e, takes the profile from kustomize or else from the environment."""
        name = os.environ.get("POSTRENDER_PROFILE")
        if name and "ARGOCD_APP_NAME" in os.environ:  # first, since a chart can render a ResourceList
            from postrender.hosts.argocd import check_shell_plugin

            check_shell_plugin()
        if self.resource_list and self.resource_list.config:
            self.resource_list.add_config(self._profile)
        elif self._legacy_config is not None:
            kustomize.add_legacy_config(self._profile, self._legacy_config)
        elif name:
            self._profile.add_named(name)
        elif self._needs_profile:
            hints = ["name one with -p or $POSTRENDER_PROFILE, or give a step with -e; see 'postrender --help'"]
            if self.is_helm_plugin:
                hints.append("under Helm, pass it as --post-renderer-args=--profile=FILE")
            raise UsageError("no profile is given", *hints)

    def _read_input(self) -> Iterator[Document]:
        paths = self._options.paths
        is_empty = True
        for document in read_files(self.files, named=paths or ["-"]):
            is_empty = False
            yield document
        for path in paths:
            if is_empty and os.path.isfile(os.path.join(path, "Chart.yaml")):
                message = f"{path} is a chart, whose templates are not read\n  pipe in 'helm template {path}' instead"
                self.run.warnings.report("not-a-resource", message)

    def _refuse_terminal_input(self) -> None:
        _ = self.run  # raises if the profile is missing, which is the first thing to tell
        raise UsageError(
            "there is no input: stdin is a terminal",
            "pipe manifests in, as in 'helm template ... | postrender ...', or name them with -f",
        )


def _load_profile(options: CliOptions) -> Profile:
    from_files = {}
    if options.variable_files:
        from postrender.config.variable_files import read_variable_files

        from_files = read_variable_files(options.variable_files)
    profile = Profile(parse_variables(options.variables), from_files)
    for name in options.profiles:
        profile.add_named(name)
    for step in options.steps:
        profile.add_step(step)
    return profile


def parse_variables(assignments: Sequence[str]) -> dict[str, str]:
    variables = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not (name and equals):
            raise UsageError(f"{name!r} is not NAME=VALUE", where="--var")
        variables[name] = value
    return variables
