"""Running as a Helm 4 plugin. Helm 3 runs a post-renderer like any filter, and needs nothing of this."""

import os
import stat

PLUGIN_NAME, PLUGIN_TYPE = "postrender", "postrenderer/v1"
# Helm 4 takes no output for a fault, even where the chart is empty or the steps dropped everything.
EMPTY_OUTPUT = b"---\n"
_ROOM_FOR_HELM = b" " * 1024 + b"\n"


def is_plugin() -> bool:
    """Other plugins, such as helm-diff, pass their own variables on to a post-renderer, also under Helm 3."""
    name = os.environ.get("HELM_PLUGIN_NAME")
    if name in (None, PLUGIN_NAME):
        return name is not None
    try:
        with open(os.path.join(os.environ.get("HELM_PLUGIN_DIR", ""), "plugin.yaml"), "rb") as manifest:
            return PLUGIN_TYPE.encode() in manifest.read()
    except OSError:
        return False


def open_stderr() -> int | None:
    """Helm 4 discards our stderr. This opens Helm's own where Linux allows that, and otherwise the terminal."""
    for path in (f"/proc/{os.getppid()}/fd/2", "/dev/tty"):
        try:
            # Without O_NONBLOCK, opening a pipe whose reader has gone would wait for ever.
            descriptor = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_NOCTTY | os.O_NONBLOCK)
            if os.path.sameopenfile(descriptor, 2) or os.isatty(2):
                os.close(descriptor)
                return None
            os.set_blocking(descriptor, True)
            if stat.S_ISREG(os.fstat(descriptor).st_mode) and not _parent_appends():
                os.write(descriptor, _ROOM_FOR_HELM)
            return descriptor
        except OSError:
            continue
    return None


def _parent_appends() -> bool:
    """After `2>file`, Helm writes its own error at its own position in the file, over whatever stands there."""
    with open(f"/proc/{os.getppid()}/fdinfo/2", "rb") as info:
        return any(line.startswith(b"flags:") and int(line.split()[1], 8) & os.O_APPEND for line in info)
