"""Running as a Helm 4 plugin. Helm 3 runs a post-renderer like any filter, and needs nothing of this."""

import os
import stat

PLUGIN_NAME = "postrender"
PLUGIN_TYPE = "postrenderer/v1"
# Helm 4 treats empty output as an error, even where the chart is empty or the steps dropped everything.
EMPTY_OUTPUT = b"---\n"
# Written before our messages, for Helm's own error to overwrite.
_PADDING = b" " * 1024 + b"\n"


def is_plugin() -> bool:
    """Returns whether Helm 4 started this process as a post-renderer plugin."""
    name = os.environ.get("HELM_PLUGIN_NAME")
    if name is None:
        return False
    if name == PLUGIN_NAME:
        return True
    # Other plugins, such as helm-diff, pass their own variables on to a post-renderer, also under Helm 3.
    try:
        with open(os.path.join(os.environ.get("HELM_PLUGIN_DIR", ""), "plugin.yaml"), "rb") as manifest:
            return PLUGIN_TYPE.encode() in manifest.read()
    except OSError:
        return False


def open_stderr() -> int | None:
    """Opens Helm's own stderr where Linux allows that, and otherwise the terminal, since Helm 4 discards ours.

    Returns None if neither can be opened, or if our stderr is visible anyway.
    """
    for path in (f"/proc/{os.getppid()}/fd/2", "/dev/tty"):
        try:
            # Without O_NONBLOCK, opening a pipe whose reader has gone would wait for ever.
            descriptor = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_NOCTTY | os.O_NONBLOCK)
            if os.path.sameopenfile(descriptor, 2) or os.isatty(2):
                os.close(descriptor)
                return None
            os.set_blocking(descriptor, True)
            if stat.S_ISREG(os.fstat(descriptor).st_mode) and not _parent_appends():
                os.write(descriptor, _PADDING)
            return descriptor
        except OSError:
            continue
    return None


def _parent_appends() -> bool:
    """Returns whether Helm's stderr is in append mode. After `2>file` it is not, and Helm overwrites what we add."""
    with open(f"/proc/{os.getppid()}/fdinfo/2", "rb") as info:
        for line in info:
            if line.startswith(b"flags:"):
                flags = int(line.removeprefix(b"flags:"), 8)
                return bool(flags & os.O_APPEND)
    return False
