"""The JSON Schema of a profile, made from the same declarations that the loader checks against."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Literal, get_args, get_origin

from postrender.config.match import Matches, Selector
from postrender.config.options import Options, shape_of, takes_scalar
from postrender.config.profile_keys import EXPECT_PATTERN, Count, ProfileKeys, StepKeys
from postrender.engine.transform import Transform, TransformType
from postrender.manual.declarations import forms, is_record, keys_of, read_docstring

Schema = dict[str, Any]

_PREFIXED = "^[A-Za-z0-9_.-]+/[A-Za-z0-9_.-]+$"
_RESERVED_NAMES = ("expression", "step")
_TEXT = {"type": ["string", "number", "boolean"]}  # a scalar is read as typed
_EXPRESSION = {"$ref": "#/definitions/expression"}
# What the parsers of these types demand of the structure.
_LIMITS: list[tuple[Any, Schema]] = [
    (Count | None, {"type": ["string", "integer"], "minimum": 0, "pattern": rf"^({EXPECT_PATTERN})$|\$\{{\{{"}),
    (Matches | None, {"minItems": 1}),
    (Selector | None, {"minProperties": 1}),
]


def schema_text(transforms: Mapping[str, type[Transform]]) -> str:
    return json.dumps(_Builder().profile(transforms), indent=2) + "\n"


class _Builder:
    def __init__(self) -> None:
        expression = {"description": "A value computed by ${{ }}.", "type": "string", "pattern": r"\$\{\{"}
        self.definitions: dict[str, Schema] = {"expression": expression}
        self.names: dict[type[Options], str] = {}

    def profile(self, transforms: Mapping[str, type[Transform]]) -> Schema:
        schema = self.record(ProfileKeys, literal=("apiVersion", "kind", "metadata", "vars", "steps"))
        keys = schema["properties"]
        keys["steps"]["items"] = {"$ref": "#/definitions/step"}
        keys["vars"]["type"] = keys["metadata"]["type"] = ["object", "null"]
        self.definitions["step"] = self.step(transforms)
        # yaml-language-server knows draft 7 best.
        head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "postrender profile"}
        return {**head, **schema, "definitions": self.definitions}

    def step(self, transforms: Mapping[str, type[Transform]]) -> Schema:
        schema = self.record(StepKeys, literal=("vars",))
        schema["properties"]["when"] |= _TEXT
        schema["dependencies"] = {"vars": ["profile"]}
        for name, cls in transforms.items():
            choices = [self.form(cls), _EXPRESSION]
            if not (cls.needs_any or cls.needs_one or any(key.required for key in keys_of(cls))):
                choices.append({"type": "null"})
            schema["properties"][name] = {"description": _about(cls), "anyOf": choices}
            if cls.needs_match and not TransformType(cls).implies_match:
                schema["dependencies"][name] = ["match"]
        schema["patternProperties"] = {_PREFIXED: {"description": "A transform from an installed package."}}
        has_prefixed_key = {"not": {"propertyNames": {"not": {"pattern": _PREFIXED}}}}
        actions = _choices([name for name in (*transforms, "profile") if "/" not in name], "a transform, or profile")
        return {**schema, "oneOf": [*actions, has_prefixed_key]}

    def record(self, cls: type[Options], literal: tuple[str, ...] = ()) -> Schema:
        """The keys in `literal` take no expression."""
        schema: Schema = {"description": _about(cls), "type": "object", "properties": {}, "additionalProperties": False}
        for key in keys_of(cls):
            default = {} if key.default is None else {"default": key.default}
            value = self.value(key.type, computed=key.name not in literal)
            schema["properties"][key.name] = {"description": key.text, **value, **default}
            if key.required:
                schema.setdefault("required", []).append(key.name)
        for keyword, names in (("anyOf", cls.needs_any), ("oneOf", cls.needs_one)):
            if names:
                schema[keyword] = _choices(names, f"one of: {', '.join(names)}")
        return schema

    def value(self, kind: Any, computed: bool = True) -> Schema:
        choices = [self.form(form) for form in forms(kind)]
        for entry in [get_args(form)[0] for form in forms(kind) if shape_of(form) is list]:
            # One scalar may stand for a list of them.
            choices += [self.form(form) or _TEXT for form in forms(entry) if takes_scalar(form)]
        if computed and _TEXT not in choices:
            choices.append(_EXPRESSION)
        limits = next((limits for limited, limits in _LIMITS if limited == kind), {})
        if {} in choices:
            return {}
        return {**(choices[0] if len(choices) == 1 else {"anyOf": choices}), **limits}

    def definition_name(self, cls: type[Options]) -> str:
        """The class's name, which no move of its module changes. A second class of that name gets a number."""
        if cls not in self.names:
            taken = sum(other.__name__ == cls.__name__ for other in self.names) + (cls.__name__ in _RESERVED_NAMES)
            self.names[cls] = f"{cls.__name__}-{taken + 1}" if taken else cls.__name__
        return self.names[cls]

    def form(self, form: Any) -> Schema:
        shape = shape_of(form)
        if is_record(form):
            name = self.definition_name(form)
            if name not in self.definitions:
                self.definitions[name] = {}  # it may contain itself
                self.definitions[name] = self.record(form)
            return {"$ref": f"#/definitions/{name}"}
        if shape is list:
            return {"type": "array", "items": self.value(get_args(form)[0])}
        if shape is dict:
            return {"type": "object", "additionalProperties": self.value(get_args(form)[1])}
        if get_origin(form) is Literal:
            return {"enum": list(get_args(form))}
        if form in (bool, int):
            return {"type": "boolean" if form is bool else "integer"}
        return _TEXT if shape else {}


def _choices(keys: Sequence[str], wanted: str) -> list[Schema]:
    """Where all fail, an editor shows the first one's complaint, which would ask for that key alone."""
    first, *others = [{"required": [key]} for key in keys]
    return [{**first, "errorMessage": f"This needs {wanted}."}, *others]


def _about(cls: type[Options]) -> str:
    docstring = read_docstring(cls.__doc__)
    return "\n\n".join([docstring.summary, *docstring.paragraphs])
