"""`match` and `exclude`: which resources a step is about."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any

from postrender.config.expressions import Condition
from postrender.config.options import Options, Parsed
from postrender.data import globs
from postrender.errors import StepError
from postrender.kube.resource import Resource

if TYPE_CHECKING:
    from postrender.kube.selectors import Term
else:
    Term = Any

_NAMES_SHOWN = 5
_ALWAYS_TRIED = 20  # of the alternatives, so that a short list needs no parse for the name where its kinds decide
# Parts of regular expressions and of shell patterns that no name has. `web.*` may be a glob for web.example.
_REGEX_SIGNS = ("|", "(", "\\", "{", ".+", "]+", "-.*")
GLOB_HINT = "names are globs, not regular expressions: write web-* for a prefix, and a list for alternatives"


def _terms(selector: str | Mapping[str, str]) -> list[Term]:
    from postrender.kube.selectors import equalities, parse_selector

    if isinstance(selector, str):
        return parse_selector(selector)
    if not selector:
        raise StepError("it is empty, and would match everything", "remove the key, or fill it")
    return equalities(selector)


Selector = Annotated[Sequence[Term], Parsed(str | Mapping[str, str], _terms)]


class Match(Options):
    """Selects resources. A resource must match all the keys that are given.

    Options:
        kind: Globs on the kind, in any letter case.
        group: Globs on the API group. The core group is "".
        apiVersion: Globs on the group and version, such as apps/v1.
        name: Globs on metadata.name.
        namespace: Globs on the namespace. A cluster-scoped resource is in none, which "" names.
        labels: The object's own labels: a map, or a selector as kubectl spells it.
        annotations: The object's own annotations: a map, or a selector as kubectl spells it.
        hook: Whether the resource is a Helm hook or test.
        where: An expression on `resource` and `pod`, in which a missing field is false.
    """

    needs_any = ("kind", "group", "apiVersion", "name", "namespace", "labels", "annotations", "hook", "where")

    kind: Sequence[str] | None = None
    group: Sequence[str] | None = None
    api_version: Sequence[str] | None = None
    name: Sequence[str] | None = None
    namespace: Sequence[str] | None = None
    labels: Selector | None = None
    annotations: Selector | None = None
    hook: bool | None = None
    where: Condition | None = None

    def holds(self, resource: Resource) -> bool | None:
        """Whether the resource matches, or None if that depends on a namespace which is not known."""
        if next(self.failures(resource), None):
            return False
        if self.namespace and "*" not in self.namespace and resource.namespace is None:
            return None
        return True

    def failures(self, resource: Resource) -> Iterator[str]:
        """The keys that do not match. Those that need no parse come first, and `where` only if all others match."""
        failed = False
        for key, matches in self._tests(resource):
            if not matches:
                failed = True
                yield key
        if self.where and not failed and not self.where.holds(resource):
            yield "where"

    def explain(self, key: str, resource: Resource) -> str:
        """Why a resource fails on `key`."""
        wanted = self.given()[key]
        if key == "labels":
            name = _first_mismatch(wanted, resource.labels)
            if name not in resource.labels:
                return f"it lacks the label {name}"
            return f"its label {name} is {resource.labels[name]!r}"
        if key == "annotations":
            name = _first_mismatch(wanted, resource.annotations)
            if name not in resource.annotations:
                return f"it lacks the annotation {name}"
            return f"its annotation {name} does not match"  # its value may be a Secret's
        if key == "where":
            return "'where' is false"
        if key == "hook":
            return "it is not a hook" if wanted else "it is a hook"
        if not wanted:
            return f"{key} is not in an empty list"
        shown = [repr(glob) for glob in wanted[:_NAMES_SHOWN]]
        if len(wanted) > _NAMES_SHOWN:
            shown.append("...")
        return f"{key} is not {' or '.join(shown)}"

    def regular_expressions(self) -> Iterator[tuple[str, str]]:
        """Yields each key and pattern that cannot be meant as a glob."""
        for key, patterns in self.given().items():
            if key in ("kind", "group", "apiVersion", "name", "namespace"):
                has_no_dots = key in ("kind", "namespace")
                for pattern in patterns:
                    if is_regular_expression(pattern) or (has_no_dots and ".*" in pattern):
                        yield key, pattern

    @cached_property
    def _kinds(self) -> globs.GlobSet:
        return globs.GlobSet(kind.lower() for kind in self.kind or ())

    @cached_property
    def _names(self) -> globs.GlobSet:
        return globs.GlobSet(self.name or ())  # a generated profile may list thousands

    def _tests(self, resource: Resource) -> Iterator[tuple[str, bool]]:
        """Yields each key that is given, but `where`, and whether the resource matches it."""
        if self.kind is not None:
            yield "kind", resource.kind.lower() in self._kinds
        if self.group is not None:
            yield "group", globs.matches(self.group, resource.group)
        if self.api_version is not None:
            yield "apiVersion", globs.matches(self.api_version, resource.api_version)
        if self.name is not None:
            yield "name", resource.name in self._names
        if self.namespace is not None:
            yield "namespace", _may_be_in(self.namespace, resource.namespace)
        if self.labels is not None:
            yield "labels", all(term.holds(resource.labels) for term in self.labels)
        if self.annotations is not None:
            yield "annotations", all(term.holds(resource.annotations) for term in self.annotations)
        if self.hook is not None:
            yield "hook", resource.is_hook == self.hook


def is_regular_expression(pattern: str) -> bool:
    if "," in pattern and "[" not in pattern:  # several names in one string
        return True
    return pattern.startswith(("^", ".*")) or pattern.endswith("$") or any(sign in pattern for sign in _REGEX_SIGNS)


def _first_mismatch(terms: Sequence[Term], found: Mapping[str, Any]) -> str:
    """The key of the first term of a selector that the labels or annotations do not satisfy."""
    return next(term.key for term in terms if not term.holds(found))


def _may_be_in(patterns: Sequence[str], namespace: str | None) -> bool:
    if namespace is None:  # not known, so any namespace may be the one
        return any(pattern != "" for pattern in patterns)
    if namespace == "":  # cluster-scoped, which no glob matches
        return "" in patterns
    return globs.matches(patterns, namespace)


def _alternatives(given: Match | list[Match]) -> list[Match]:
    if given == []:
        raise StepError("it is empty", "remove the key, or fill it")
    return given if isinstance(given, list) else [given]


Matches = Annotated[Sequence[Match], Parsed(Match | list[Match], _alternatives)]


class Alternatives:
    """A list of matches. A long one is searched by name."""

    def __init__(self, matches: Sequence[Match]) -> None:
        self._matches = matches
        self._for_all: list[int] = []
        self._by_name: dict[str, list[int]] = {}
        for index, match in enumerate(matches):
            if index < _ALWAYS_TRIED or not match.name or not all(map(globs.is_literal, match.name)):
                self._for_all.append(index)
                continue
            for name in match.name:
                self._by_name.setdefault(name, []).append(index)

    def any_holds(self, resource: Resource) -> bool | None:
        """Whether one of them matches, or None if that depends on a namespace which is not known."""
        result: bool | None = False
        for match in self.candidates(resource):
            verdict = match.holds(resource)
            if verdict:
                return True
            if verdict is None:
                result = None
        return result

    def candidates(self, resource: Resource) -> Sequence[Match]:
        """In order, at least those that can have the resource's name."""
        if not self._by_name:
            return self._matches
        return [self._matches[index] for index in sorted(self._for_all + self._by_name.get(resource.name, []))]
