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

_PROFILE_NAME = "<profile>"


def render_text(
    text: str, source: str | os.PathLike[str] | Mapping[str, Any], variables: Mapping[str, Any], namespace: str | None
) -> str:
    """See `postrender.render`."""
    profile = Profile(variables)
    if isinstance(source, Mapping):
        profile.add_node(from_data(source, _PROFILE_NAME), _PROFILE_NAME)
    elif isinstance(source, str) and _looks_like_yaml(source):
        profile.add_node(read_config(_encode(source), _PROFILE_NAME), _PROFILE_NAME)
    else:
        profile.add_named(os.fspath(source))
    messages: list[str] = []
    run = Run(profile.close(), messages.append, default_namespace=default_namespace(namespace, "namespace"))
    documents = read_documents([_encode(text)], "<text>")
    edited = run.documents(documents)
    output = b"".join(join(edited)).decode()
    for message in messages:
        warnings.warn(message, stacklevel=3)  # the line that called render()
    return output


def _looks_like_yaml(source: str) -> bool:
    """Tells a profile's text from its path or name, by a line break, a colon before a space, or an opening brace."""
    return re.search(r"\n|:\s|^\s*\{", source) is not None


def _encode(text: str) -> bytes:
    # A lone surrogate then gets the reader's own error, with its line.
    return text.encode(errors="surrogatepass")
