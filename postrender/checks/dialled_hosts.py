"""The names of Services that a container seems to dial, going by its command and its variables."""

import re
from collections.abc import Iterable, Iterator

from postrender.data.access import Map, get_maps, get_text, get_texts, peek

_HOST = r"(?P<name>[a-z][a-z0-9-]{0,62})(?:\.(?P<namespace>[a-z0-9-]{1,63})(?:\.svc[a-z.]{0,63})?)?"
# A host in a URL, before a port, or after the flag by which clients take one.
_DIALLED = (
    rf"(?:://|@){_HOST}(?![\w.@-]|:[^0-9])",
    rf"(?<![\w./-]){_HOST}:[0-9]{{2,5}}(?![\w.])",
    rf"(?:\s-h|\snc -[a-z]{{1,4}})\s{_HOST}(?![\w.-])",
)


def command_line(container: Map) -> str:
    return " ".join(get_texts(container, "command") + get_texts(container, "args"))


def dialled_hosts(containers: Iterable[Map]) -> Iterator[tuple[str, str | None]]:
    """The name and any namespace of each host."""
    for container in containers:
        texts = [command_line(container)]
        for variable in get_maps(container, "env"):
            value = str(peek(variable, "value") or "")
            texts.append(f"://{value}" if get_text(variable, "name").upper().endswith("HOST") else value)
        for text in texts:
            for pattern in _DIALLED:
                yield from ((found["name"], found["namespace"]) for found in re.finditer(pattern, text))
