"""What a transform is written against. These names stay stable from release to release."""

from postrender.config.expressions import Condition
from postrender.config.options import File, Options, Parsed
from postrender.config.profile_keys import PathOption
from postrender.config.raw_values import Draft
from postrender.data.access import ensure_map, get_list, get_map, get_maps, get_text
from postrender.engine.transform import Sought, Stream, Transform, sought
from postrender.errors import StepError
from postrender.kube.pod_templates import Pod
from postrender.kube.resource import Resource

__all__ = [
    "Condition",
    "Draft",
    "File",
    "Options",
    "Parsed",
    "PathOption",
    "Pod",
    "Resource",
    "Sought",
    "StepError",
    "Stream",
    "Transform",
    "ensure_map",
    "get_list",
    "get_map",
    "get_maps",
    "get_text",
    "sought",
]
