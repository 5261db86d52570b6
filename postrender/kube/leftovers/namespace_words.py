"""Tells which old namespaces can hardly be in a string by chance, and finds those inside longer words."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from postrender.kube import kinds
from postrender.kube.leftovers.identity_history import Former
from postrender.kube.leftovers.mentions import WORD, Mention, find_mentions
from postrender.kube.resource import Resource
from postrender.kube.texts import Text

# A namespace that is in the names or labels of this share of its resources is the name of their chart or release.
_NAMESAKE_SHARE = 0.2
# Some charts put the namespace here, so this label alone does not show that it is a name too.
_INSTANCE_LABEL = "app.kubernetes.io/instance"
_DOMAIN_END = r"\.(?!local$)[a-z]+$"
_OTHER_MEANINGS = r"namespace|group|apiversion|image|repo|registry|chart|description|summary|message"


class NamespaceWords:
    """Call `add` for every resource, then `finish`."""

    def __init__(self) -> None:
        self.distinct: set[str] = set()  # the old namespaces that the stream uses for nothing else
        self._other_words: set[str] = set(kinds.SYSTEM_NAMESPACES)
        self._moved: Counter[str] = Counter()
        self._namesakes: Counter[str] = Counter()
        self._lengths: set[int] = set()  # of those that are distinct, in parts between dashes

    def add(self, resource: Resource, former: Sequence[Former]) -> None:
        if resource.kind == "Namespace":
            return
        all_labels = [resource.labels, *(pod.labels for pod in resource.pods())]
        words = [value for labels in all_labels for key, value in labels.items() if key != _INSTANCE_LABEL]
        words += [str(container.get("name")) for pod in resource.pods() for container in pod.containers(init=True)]
        self._other_words.update(words)
        if kinds.is_built_in(resource.group):
            self._other_words.add(resource.name)
        for namespace in {earlier.old.namespace for earlier in former} - {resource.namespace}:
            if namespace:
                self._moved[namespace] += 1
                self._namesakes[namespace] += any(namespace in word for word in (resource.name, *words))

    def finish(self) -> None:
        for namespace, count in self._moved.items():
            if namespace not in self._other_words and self._namesakes[namespace] < count * _NAMESAKE_SHARE:
                self.distinct.add(namespace)
                self._lengths.add(namespace.count("-") + 1)

    def find(self, text: Text) -> Iterator[tuple[str, Mention]]:
        """Yields each value such as reader-shop or shop.csi.example.com, after the namespace that it has."""
        if not self.distinct:
            return
        namespace_in = {word: found for word in set(WORD.findall(text.value)) if (found := self._inside(word))}
        for mention in find_mentions(text, namespace_in.keys()) if namespace_in else ():
            labels = mention.word.split(".")
            is_other_host = "svc" in labels or (len(labels) == 2 and labels[1] not in self.distinct)
            ends_as_domain = re.search(_DOMAIN_END, mention.word) and labels[-1] not in self.distinct
            if not is_other_host and _is_made_up_value(mention, bool(ends_as_domain)):
                yield next(namespace_in[label] for label in labels if label in namespace_in), mention

    def _inside(self, word: str) -> str | None:
        parts = re.split("[-_]", word)
        runs = ("-".join(parts[start : start + length]) for start in range(len(parts)) for length in self._lengths)
        return next((run for run in runs if run in self.distinct), None)


def _is_made_up_value(mention: Mention, is_domain: bool) -> bool:
    """Whether a chart may have built it, unlike a key, a flag, a public host, a file's path or a sentence."""
    if mention.before.endswith(("*", "*.")):  # its hosts, or the logs of its pods as in *_shop_*.log
        return True
    if mention.word.startswith("-") or re.search(_OTHER_MEANINGS, mention.hint):
        return False
    if is_domain:
        return re.search("provisioner|driver", mention.hint) is not None
    return mention.is_value
