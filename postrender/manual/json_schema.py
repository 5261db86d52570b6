"""The JSON Schema of a profile, made from the same declarations that the loader checks against."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Literal, get_args, get_origin

from postrender.config.match import Matches, Selector
from postrender.config.options import Options, shape_of, takes_scalar
from postrender.config.profile_keys import EXPECT_PATTERN, Count, ProfileKeys, StepKeys
from postrender.engine.misplaced_keys import NESTING_KEYS
from postrender.engine.transform import Transform, TransformType
from postrender.manual.declarations import input_types, is_record, keys_of, read_docstring

Schema = dict[str, Any]

_PLUGIN_NAME = "^[A-Za-z0-9_.-]+/[A-Za-z0-9_.-]+$"
_RESERVED_NAMES = ("expression", "step", "anyStep")  # definitions that belong to no class
_SCALAR = {"type": ["string", "number", "boolean"]}  # any scalar will do for a string
_EXPRESSION = {"$ref": "#/definitions/expression"}
# What the parsers of these types require beyond the types themselves.
_LIMITS: list[tuple[Any, Schema]] = [
    (Count | None, {"type": ["string", "integer"], "minimum": 0, "pattern": rf"^({EXPECT_PATTERN})$|\$\{{\{{"}),
    (Matches | None, {"minItems": 1}),
    (Selector | None, {"minProperties": 1}),
]


def schema_text(transforms: Mapping[str, type[Transform]]) -> str:
    """The schema of a profile whose steps may use these transforms."""
    return json.dumps(_SchemaBuilder().profile_schema(transforms), indent=2) + "\n"


class _SchemaBuilder:
    """Collects the definitions that the parts of the schema refer to."""

    def __init__(self) -> None:
        expression = {"description": "A value computed by ${{ }}.", "type": "string", "pattern": r"\$\{\{"}
        self._definitions: dict[str, Schema] = {"expression": expression}
        self._definition_names: dict[type[Options], str] = {}

    def profile_schema(self, transforms: Mapping[str, type[Transform]]) -> Schema:
        schema = self._record_schema(ProfileKeys, literal_keys=("apiVersion", "kind", "metadata", "vars", "steps"))
        properties = schema["properties"]
        properties["steps"]["items"] = {"$ref": "#/definitions/step"}
        properties["vars"]["type"] = ["object", "null"]
        properties["metadata"]["type"] = ["object", "null"]
        self._definitions["step"] = _outer_step_schema(transforms)
        self._definitions["anyStep"] = self._step_schema(transforms)
        return {
            "$schema": "http://json-schema.org/draft-07/schema#",  # the draft that yaml-language-server knows best
            "title": "postrender profile",
            **schema,
            "definitions": self._definitions,
        }

    def _step_schema(self, transforms: Mapping[str, type[Transform]]) -> Schema:
        schema = self._record_schema(StepKeys, literal_keys=("vars", "steps"))
        schema["properties"]["steps"]["items"] = {"$ref": "#/definitions/anyStep"}
        schema["properties"]["when"] |= _SCALAR
        schema["dependencies"] = {"vars": ["profile"]}
        for name, cls in transforms.items():
            schema["properties"][name] = self._transform_schema(cls)
        schema["patternProperties"] = {_PLUGIN_NAME: {"description": "A transform from an installed package."}}

        # A step does exactly one thing. Draft 7 can say "some key matches" only as "not all keys fail to match".
        has_plugin_key = {"not": {"propertyNames": {"not": {"pattern": _PLUGIN_NAME}}}}
        built_in_names = [name for name in transforms if "/" not in name]
        schema["oneOf"] = [
            *_key_choices([*built_in_names, *NESTING_KEYS], "a transform, profile or steps"),
            has_plugin_key,
        ]
        return schema

    def _transform_schema(self, cls: type[Transform]) -> Schema:
        choices = [self._type_schema(cls), _EXPRESSION]
        needs_options = cls.needs_any or cls.needs_one or any(key.required for key in keys_of(cls))
        if not needs_options:
            choices.append({"type": "null"})
        return {"description": _description(cls), "anyOf": choices}

    def _record_schema(self, cls: type[Options], literal_keys: tuple[str, ...] = ()) -> Schema:
        """The schema of a map with fixed keys. Those in `literal_keys` take no expression."""
        properties: dict[str, Schema] = {}
        required = []
        for key in keys_of(cls):
            value = self._value_schema(key.type, allows_expression=key.name not in literal_keys)
            properties[key.name] = {"description": key.description, **value}
            if key.default is not None:
                properties[key.name]["default"] = key.default
            if key.required:
                required.append(key.name)

        schema: Schema = {
            "description": _description(cls),
            "type": "object",
            "properties": properties,
            "additionalProperties": False,
        }
        if required:
            schema["required"] = required
        if cls.needs_any:
            schema["anyOf"] = _key_choices(cls.needs_any, f"one of: {', '.join(cls.needs_any)}")
        if cls.needs_one:
            schema["oneOf"] = _key_choices(cls.needs_one, f"one of: {', '.join(cls.needs_one)}")
        return schema

    def _value_schema(self, annotation: Any, allows_expression: bool = True) -> Schema:
        """The schema of all the ways in which a profile may write a value of this type."""
        types = input_types(annotation)
        choices = [self._type_schema(input_type) for input_type in types]
        for input_type in types:
            if shape_of(input_type) is list:
                choices += self._single_item_schemas(input_type)
        if allows_expression and _SCALAR not in choices:
            choices.append(_EXPRESSION)

        if {} in choices:  # the empty schema allows anything
            return {}
        schema = dict(choices[0]) if len(choices) == 1 else {"anyOf": choices}
        for limited_type, limits in _LIMITS:
            if annotation == limited_type:
                return schema | limits
        return schema

    def _single_item_schemas(self, list_type: Any) -> list[Schema]:
        """One scalar may stand for a list of them."""
        (item_annotation,) = get_args(list_type)
        schemas = []
        for item_type in input_types(item_annotation):
            if takes_scalar(item_type):
                schemas.append(self._type_schema(item_type) or _SCALAR)
        return schemas

    def _type_schema(self, input_type: Any) -> Schema:
        """The schema of one type that is no union."""
        if is_record(input_type):
            return self._reference(input_type)
        shape = shape_of(input_type)
        if shape is list:
            (item_annotation,) = get_args(input_type)
            return {"type": "array", "items": self._value_schema(item_annotation)}
        if shape is dict:
            _, value_annotation = get_args(input_type)
            return {"type": "object", "additionalProperties": self._value_schema(value_annotation)}
        if get_origin(input_type) is Literal:
            return {"enum": list(get_args(input_type))}
        if input_type is bool:
            return {"type": "boolean"}
        if input_type is int:
            return {"type": "integer"}
        return _SCALAR if shape else {}

    def _reference(self, cls: type[Options]) -> Schema:
        """A $ref to the class's definition, which the first call adds."""
        if cls not in self._definition_names:
            name = self._unused_name(cls)
            self._definition_names[cls] = name  # first, since the class may contain itself
            self._definitions[name] = {}  # keeps it ahead of the classes that it contains
            self._definitions[name] = self._record_schema(cls)
        return {"$ref": f"#/definitions/{self._definition_names[cls]}"}

    def _unused_name(self, cls: type[Options]) -> str:
        """The class's name, which no move of its module changes. A second class of that name gets a number."""
        name = cls.__name__
        number = 1
        while name in self._definitions or name in _RESERVED_NAMES:
            number += 1
            name = f"{cls.__name__}-{number}"
        return name


def _outer_step_schema(transforms: Mapping[str, type[Transform]]) -> Schema:
    """The schema of a step that no group with a `match` stands around, so that some transforms need their own."""
    need_match = [name for name, cls in transforms.items() if cls.needs_match and not TransformType(cls).implies_match]
    return {
        "allOf": [{"$ref": "#/definitions/anyStep"}],
        "dependencies": {name: ["match"] for name in need_match},
        "if": {"not": {"required": ["match"]}},
        "then": {"properties": {"steps": {"items": {"$ref": "#/definitions/step"}}}},
    }


def _key_choices(keys: Sequence[str], wanted: str) -> list[Schema]:
    """For each key, a schema that requires it. `wanted` says in words what is missing if none is there."""
    choices: list[Schema] = [{"required": [key]} for key in keys]
    # Where all fail, an editor shows the first one's message, which would otherwise ask for that key alone.
    choices[0]["errorMessage"] = f"This needs {wanted}."
    return choices


def _description(cls: type[Options]) -> str:
    docstring = read_docstring(cls.__doc__)
    return "\n\n".join([docstring.summary, *docstring.paragraphs])
