"""A patch's `target` as a step's `match`."""

import re
from functools import cache

from postrender.config.nodes import ConfigNode, located
from postrender.data import globs
from postrender.data.access import Map
from postrender.edits.text_replacement import matches_whole
from postrender.errors import StepError
from postrender.importer.draft import Draft
from postrender.importer.flux_variables import has_mark
from postrender.importer.source_nodes import Record
from postrender.importer.target_patterns import as_globs
from postrender.kube._generated.api_types import KINDS
from postrender.kube.selectors import parse_selector

TARGET_KEYS = ("group", "version", "kind", "name", "namespace", "labelSelector", "annotationSelector")
_SUBJECTS = {
    "group": "resource.apiVersion.rpartition('/')[0]",
    "version": "resource.apiVersion.rpartition('/')[2]",
    "kind": "resource.kind",
    "name": "resource.metadata.name",
    "namespace": "(resource.metadata.namespace or 'default')",
}


class FormerNames:
    """The renames so far. A target matches a resource's first name as well as its present one."""

    def __init__(self) -> None:
        self.affixes = [("", "")]  # each prefix and suffix that a name may have by now
        self.by_patches: list[tuple[Map, str]] = []  # the match of a patch, and the name that it gave
        self.has_moved = False

    def add_affixes(self, prefix: str, suffix: str) -> None:
        self.affixes = [(prefix + before, after + suffix) for before, after in self.affixes]

    def with_present(self, names: list[str], kinds: list[str]) -> list[str]:
        """The names, and those that the resources of these names and kinds may have now."""
        given = [new for match, new in self.by_patches if _was_for(match, names, kinds)]
        affixed = [prefix + name + suffix for prefix, suffix in self.affixes for name in (*names, *given)]
        return list(dict.fromkeys([*names, *given, *affixed]))


def _was_for(match: Map, names: list[str], kinds: list[str]) -> bool:
    if "name" not in match and {"labels", "annotations", "where"} & set(match):
        return False  # only the manifests could tell
    return _overlap(as_list(match.get("name", "*")), names) and _overlap(as_list(match.get("kind", "*")), kinds)


def _overlap(one: list[str], other: list[str]) -> bool:
    return any(globs.matches(one, text) for text in other) or any(globs.matches(other, text) for text in one)


def one_or_list(values: list[str]) -> str | list[str]:
    return values[0] if len(values) == 1 else values


def as_list(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value


@cache
def built_in_kinds() -> set[tuple[str, str]]:
    """Each group and kind."""
    return {
        (version.rpartition("/")[0], word.partition(":")[0]) for version in KINDS for word in KINDS[version].split()
    }


def check_pattern(node: ConfigNode, what: str) -> None:
    try:
        matches_whole(node.as_text(), "")
    except StepError:
        hint = "kustomize reads it as one: write .* for any text"
        raise node.error(f"{what} is not a regular expression", hint) from None


def read_target(target: Record, former: FormerNames, draft: Draft) -> Map:
    found: dict[str, list[str]] = {}
    conditions = []
    for key, subject in _SUBJECTS.items():
        node = target.get(key)
        pattern = target.text(key)
        if node is None or not pattern:
            continue
        check_pattern(node, f"the target's {key}")
        patterns = as_globs(pattern, dots_are_literal=key == "group")
        if patterns == ["*"]:
            continue
        if key == "namespace" and former.has_moved:
            draft.note(node.where, "the target's namespace now means the one that an earlier 'namespace' has set")
        if key == "kind" and patterns and any(map(_has_wrong_case, patterns)):
            draft.note(node.where, f"kustomize minds letter case, so the kind {pattern!r} may match nothing")
            patterns = None
        if patterns is None:
            if key == "name":
                affixed = [
                    f"{re.escape(one)}(?:{pattern}){re.escape(other)}" for one, other in former.affixes if one or other
                ]
                pattern = "|".join([pattern, *affixed])
            conditions.append(f"{subject} is regex({draft.variables.text_expression(pattern)})")
        elif key == "namespace":
            conditions.append(_namespace_condition(patterns, draft))
            if globs.matches(patterns, "default"):
                found[key] = ["*"]  # which leaves out the kinds that have no namespace
        else:
            found[key] = former.with_present(patterns, found.get("kind", ["*"])) if key == "name" else patterns

    if versions := found.pop("version", None):
        groups = [f"{group}/" for group in found["group"]] if "group" in found else ["", "*/"]
        found.pop("group", None)
        found["apiVersion"] = [group + version for group in groups for version in versions]
    match: Map = {
        key: one_or_list(found[key]) for key in ("kind", "group", "apiVersion", "name", "namespace") if key in found
    }
    for key, option in (("labelSelector", "labels"), ("annotationSelector", "annotations")):
        if (node := target.get(key)) and (selector := target.text(key).strip()):
            if not has_mark(selector):
                with located(node):
                    parse_selector(selector)
            match[option] = selector
    if conditions:
        match["where"] = " and ".join(conditions)
    return match or {"kind": "*"}


def _namespace_condition(patterns: list[str], draft: Draft) -> str:
    """`match.namespace` would fail on a resource that states none, which to kustomize is in `default`."""
    subject = _SUBJECTS["namespace"] if globs.matches(patterns, "default") else "resource.metadata.namespace"
    texts = [draft.variables.text_expression(pattern) for pattern in patterns]
    if len(patterns) == 1 and globs.is_literal(patterns[0]):
        return f"{subject} == {texts[0]}"
    return f"{subject} is glob({', '.join(texts)})"


def _has_wrong_case(kind: str) -> bool:
    """Whether `match`, which ignores letter case, would find a kind that kustomize does not."""
    known = {kind for _, kind in built_in_kinds()}
    return kind[:1].islower() or (kind not in known and kind.lower() in map(str.lower, known))
