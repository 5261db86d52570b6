"""Under Argo CD, keeps the paths that a repository or an Application names inside that repository.

The sidecar serves every Application, so its own files and the other checkouts are none of their business. The
environment decides, so that this holds for any plugin's command.
"""

import os
from importlib import import_module

from postrender.errors import UsageError

SOURCE_PATH = "ARGOCD_APP_SOURCE_PATH"
APPLICATION_VARIABLES = ("ARGOCD_ENV_POSTRENDER_VAR_", "ARGOCD_ENV_POSTRENDER_VARS_")
_CHECKOUTS = "_cmp_server"  # Argo CD unpacks the files of each request into a new directory under this one


def repository_root() -> str | None:
    """The real path of the files that Argo CD has sent, or None if it did not start this process among them."""
    if SOURCE_PATH not in os.environ:
        return None
    here = os.getcwd()
    before, checkouts, after = here.rpartition(f"/{_CHECKOUTS}/")
    if checkouts:
        return before + checkouts + after.partition("/")[0]
    source = os.path.normpath(os.environ[SOURCE_PATH])
    if source == ".":
        return here
    return here.removesuffix(f"/{source}") if here.endswith(f"/{source}") else None


def check_in_repository(path: str, where: str) -> None:
    """Raises UsageError if the path leads out of the repository. It does not tell whether the file exists."""
    root = repository_root()
    if root is not None and not is_within(path, root):
        raise UsageError(
            f"{path} leads outside the repository",
            "under Argo CD, only the repository's own files can be named: commit it there, and give a relative path",
            where=where,
        )


def check_named_file(path: str, named_at: str, directory: str) -> None:
    """Raises UsageError unless the file is the repository's or the sidecar names it. The arguments are read_file's."""
    root = repository_root()
    if root is not None and not _is_sidecars_choice(path, named_at, directory, root):
        check_in_repository(path, named_at)


def _is_sidecars_choice(path: str, named_at: str, directory: str, root: str) -> bool:
    if is_within(path, import_module("postrender.profiles").__path__[0]):
        return True
    if not named_at:
        is_in_repository = os.path.abspath(path).startswith(f"{root}/")  # it may still be a link that leads out
        return not is_in_repository and not _is_applications_profile(path)
    if is_within(directory, root):
        return False
    # The sidecar's profile may build the path from a variable.
    if any(name.startswith(APPLICATION_VARIABLES) for name in os.environ):
        return is_within(path, directory)
    return True


def _is_applications_profile(path: str) -> bool:
    """A plugin's command may hand the Application's setting on unchecked, in $POSTRENDER_PROFILE or after -p."""
    named = os.environ.get("ARGOCD_ENV_POSTRENDER_PROFILE")
    if not named:
        return False
    return named == os.environ.get("POSTRENDER_PROFILE") or os.path.realpath(path) == os.path.realpath(named)


def is_within(path: str, directory: str) -> bool:
    """Whether `path` is `directory` or lies under it, once links have been followed."""
    directory = os.path.realpath(directory)
    return os.path.commonpath([os.path.realpath(path), directory]) == directory
