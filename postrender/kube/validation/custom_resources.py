"""Judges a changed custom resource by the schema of its CRD."""

from collections.abc import Iterator
from typing import Any

from postrender.data.access import Map, peek
from postrender.data.values import Path, freeze, same
from postrender.errors import nearest, suggest
from postrender.kube.resource import Resource, type_of
from postrender.kube.validation.changed_fields import find_new_problems
from postrender.kube.validation.cursor import Cursor
from postrender.kube.validation.differences import counterparts
from postrender.kube.validation.problem import MISSING, REPEATED, UNKNOWN, Problem, without_old
from postrender.kube.validation.rule import check_range, repeats
from postrender.kube.validation.schema_values import check_bounds, check_type

_OBJECT_FIELDS = ("apiVersion", "kind", "metadata")  # every resource has them, whatever its schema says
_FORMATS_WITH_CEL_TYPES = ("byte", "date", "date-time", "duration")
_OPAQUE = object()  # no operator of the evaluator takes it


def find_schema_problems(resource: Resource, before: Map | None, crd: Map) -> list[Problem]:
    """What the schema refuses now and did not in `before`, which is None if the resource was added."""
    current_type = (resource.api_version, resource.kind)
    old_type = type_of(before, current_type) or current_type
    is_comparable = before is not None and old_type == current_type
    problems = list(_in_resource(resource.data, before if is_comparable else None, resource.api_version, Cursor(crd)))
    if problems and before is not None and old_type[1] == resource.kind:
        old_problems = _in_resource(before, resource.data if is_comparable else None, old_type[0], Cursor(crd))
        problems = without_old(problems, resource.data, old_problems, before)
    if not problems:
        return []
    # The rules for pods and metadata have had their say.
    reported = {problem.path for problem in find_new_problems(resource, before)}
    return [problem for problem in problems if problem.path not in reported]


def _in_resource(data: Map, other: Map | None, api_version: str, crd: Cursor) -> Iterator[Problem]:
    name = api_version.rpartition("/")[2]
    served = {entry["name"].text: entry for entry in crd["spec.versions"] if entry["served"].value is not False}
    if crd["spec.version"].text:  # this and `validation` are of the CRDs of v1beta1
        served.setdefault(crd["spec.version"].text, Cursor(None))
    if name not in served:
        if served:
            yield Problem(("apiVersion",), "its CRD does not serve {value}", suggest(name, served), value=name)
        return
    version = served[name]
    schema = version["schema.openAPIV3Schema"] or crd["spec.validation.openAPIV3Schema"]
    keeps_unknown = crd["spec.preserveUnknownFields"].value
    if keeps_unknown is None:
        keeps_unknown = crd["apiVersion"].text.endswith("v1beta1")
    replicas = Cursor(data)[version["subresources.scale.specReplicasPath"].text.removeprefix(".")]
    yield from check_range(replicas, 0)
    ignores_status = version["subresources.status"].is_set
    for problem in _in_value(data, other, schema, ()):
        if problem.cause == UNKNOWN:
            if not keeps_unknown:
                yield problem
        elif not (ignores_status and problem.path[:1] == ("status",)):
            yield problem


def _in_value(value: Any, other: Any, schema: Cursor, path: Path) -> Iterator[Problem]:
    """What `other`, another version of the value, shares with it is passed over."""
    if not schema or (value is None and (schema["nullable"] or schema["default"].is_set)):
        return
    if problem := check_type(value, schema, path):
        yield problem
        return
    if isinstance(value, dict):
        value = _as_stored(value, schema)
        yield from _in_map(value, other if isinstance(other, dict) else {}, schema, path)
    elif isinstance(value, list):
        yield from _in_list(value, other if isinstance(other, list) else [], schema, path)
    yield from check_bounds(value, schema, path)
    yield from _in_alternatives(value, schema, path)
    if schema["x-kubernetes-validations"]:
        yield from _broken_cel_rules(value, schema, path)


def _as_stored(value: Map, schema: Cursor) -> Map:
    """The map without its nulls and with its defaults, as the API server validates it."""
    properties = schema["properties"]
    defaults = {str(member.key): member["default"].value for member in properties.members() if member["default"].is_set}
    is_closed = schema["type"] and not schema["additionalProperties"].is_set

    def keeps_null(member: Cursor) -> bool:
        return bool(member["nullable"] if member.is_set else is_closed)  # an unknown field is refused even so

    stated = {key: inner for key, inner in value.items() if inner is not None or keeps_null(properties.child(key))}
    return defaults | stated


def _in_map(value: Map, other: Map, schema: Cursor, path: Path) -> Iterator[Problem]:
    properties, additional = schema["properties"], schema["additionalProperties"]
    is_resource = not path or schema["x-kubernetes-embedded-resource"]
    is_open = additional or additional.value == {} or schema["x-kubernetes-preserve-unknown-fields"]
    for key in [entry.text for entry in schema["required"]]:
        if key not in value and not (is_resource and key in _OBJECT_FIELDS):
            yield Problem((*path, key), "{path} is required", cause=MISSING)
    for key, inner in value.items():
        if key in other and same(inner, other[key]):
            continue
        member = properties.child(key)
        if is_resource and key in _OBJECT_FIELDS:
            if key == "metadata" and peek(inner, "name") is not None:
                yield from _in_value(inner["name"], None, member["properties.name"], (*path, key, "name"))
        elif member.is_set or isinstance(additional.value, dict):
            yield from _in_value(inner, other.get(key), member if member.is_set else additional, (*path, key))
        elif not is_open and schema["type"]:  # an alternative has no type, and lists only the fields that it limits
            close = nearest(key, [str(known.key) for known in properties.members()], cutoff=0.75)
            yield Problem(
                (*path, key), "its CRD has no field {path}", f"did you mean {close!r}?" if close else "", UNKNOWN
            )


def _in_list(entries: list[Any], others: list[Any], schema: Cursor, path: Path) -> Iterator[Problem]:
    items = schema["items"]
    for index, other_index in enumerate(counterparts(entries, others)):
        other = None if other_index is None else others[other_index]
        if other_index is None or not same(entries[index], other):
            yield from _in_value(entries[index], other, items, (*path, index))

    list_type = schema["x-kubernetes-list-type"].text
    keys = [key.text for key in schema["x-kubernetes-list-map-keys"]]

    def identify(entry: Cursor) -> bytes:
        if not isinstance(entry.value, dict):
            return freeze(entry.value)
        stored = _as_stored(entry.value, items)
        return freeze([(key, stored.get(key)) for key in keys or sorted(stored)])

    if list_type in ("map", "set"):
        reason = f"has the {' and '.join(keys)} of an earlier entry" if keys else "repeats an earlier entry"
        for entry in repeats(Cursor(entries), identify):
            yield Problem((*path, entry.key), f"{{path}} {reason}", cause=REPEATED)


def _in_alternatives(value: Any, schema: Cursor, path: Path) -> Iterator[Problem]:
    def fits(alternative: Cursor) -> bool:
        return not any(_in_value(value, None, alternative, path))

    for part in schema["allOf"]:
        yield from _in_value(value, None, part, path)
    if schema["anyOf"] and not any(map(fits, schema["anyOf"])):
        yield Problem(path, "{path} has none of the forms that its CRD allows")
    if schema["oneOf"] and sum(map(fits, schema["oneOf"])) != 1:
        yield Problem(path, "{path} must have exactly one of the forms that its CRD allows")
    if schema["not"] and fits(schema["not"]):
        yield Problem(path, "{path} has a form that its CRD forbids")


def _broken_cel_rules(value: Any, schema: Cursor, path: Path) -> Iterator[Problem]:
    """Only a rule that is certainly false counts."""
    from postrender.kube.cel.cel_evaluation import decide

    variables = {"self": _as_cel_sees_it(value, schema)}
    for validation in schema["x-kubernetes-validations"]:
        rule = validation["rule"].text
        # A rule with oldSelf is for updates, and "__" escapes a field's name, which the evaluator cannot read.
        if "oldSelf" not in rule and "__" not in rule and decide(rule, variables) is False:
            message = " ".join((validation["message"].text or rule).split())
            yield Problem(path, f"{{path}} breaks a rule of its CRD: {message}")


def _as_cel_sees_it(value: Any, schema: Cursor) -> Any:
    """With defaults and without nulls at every depth. What CEL does not compare as it is written decides nothing."""
    if isinstance(value, dict):
        properties, additional = schema["properties"], schema["additionalProperties"]
        return {
            key: _as_cel_sees_it(inner, properties.child(key) or additional)
            for key, inner in _as_stored(value, schema).items()
            if inner is not None
        }
    if isinstance(value, list):
        if schema["x-kubernetes-list-type"].text == "set" and len(value) > 1:
            return _OPAQUE
        return [_as_cel_sees_it(entry, schema["items"]) for entry in value]
    return _OPAQUE if schema["format"].text in _FORMATS_WITH_CEL_TYPES else value
