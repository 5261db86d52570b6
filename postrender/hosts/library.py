"""`postrender.render`: the filter as a Python function."""

import os
import re
import warnings
from collections.abc import Mapping
from typing import Any

from postrender.config.nodes import from_data
from postrender.config.reader import read_config
from postrender.engine.document import read_documents
from postrender.engine.loader import Profile
from postrender.engine.run import Run, default_namespace
from postrender.io.joining import join

_NAME = "<profile>"


def render_text(
    text: str, source: str | os.PathLike[str] | Mapping[str, Any], variables: Mapping[str, Any], namespace: str | None
) -> str:
    profile = Profile(variables)
    if isinstance(source, Mapping):
        profile.add_node(from_data(source, _NAME), _NAME)
    elif isinstance(source, str) and re.search(r"\n|:\s|^\s*\{", source):
        profile.add_node(read_config(_encode(source), _NAME), _NAME)
    else:
        profile.add_named(os.fspath(source))
    messages: list[str] = []
    run = Run(profile.close(), messages.append, default_namespace=default_namespace(namespace, "namespace"))
    output = b"".join(join(run.documents(read_documents([_encode(text)], "<text>")))).decode()
    for message in messages:
        warnings.warn(message, stacklevel=3)
    return output


def _encode(text: str) -> bytes:
    # A lone surrogate then gets the reader's own error, with its line.
    return text.encode(errors="surrogatepass")
