"""The table of references against the generated API types, so that a new Kubernetes version shows what it lacks."""

import re

import pytest

from postrender.kube import field_types
from postrender.kube._generated.api_types import KINDS
from postrender.kube.references.reference_table import POD_SPEC, rows_for, selector_rows

NAMES_AN_OBJECT = re.compile(
    r"(Ref|[sS]ecrets?|[cC]onfigMap|[sS]ervice|[sS]erviceAccount|Object)\.name$"
    r"|([sS]ecret|[cC]laim|ClaimTemplate|Class|[sS]ervice|Account|node|pod|policy|lease)Name$|resourceNames$"
)
# A claim's name in a container is that of an entry in the pod, and the other is a policy of vSphere.
LOCAL_NAMES = ("resources.claims.name", "storagePolicyName")
NOT_ENTERED = ("PodSpec", "ObjectMeta", "JSONSchemaProps")


def text_paths(field, path=(), seen=()):
    type_name = re.sub(r"^(\[\]|\{\})+", "", field.type)
    if not type_name:
        yield path
    elif type_name not in seen and not (path and type_name in NOT_ENTERED):
        for key, member in field_types.Field(type_name).members.items():
            if key != "status":
                yield from text_paths(member, (*path, key), (*seen, type_name))


def all_types():
    yield "", POD_SPEC, field_types.Field("PodSpec")
    for api_version, row in KINDS.items():
        for word in row.split():
            kind = word.partition(":")[0]
            yield api_version.rpartition("/")[0], kind, field_types.of_version(api_version, kind)


@pytest.mark.slow
def test_each_field_that_is_named_like_a_reference_has_a_row():
    missing = [
        f"{kind}: {'.'.join(path)}"
        for group, kind, field in all_types()
        for path in text_paths(field)
        if NAMES_AN_OBJECT.search(".".join(path))
        and not ".".join(path).endswith(LOCAL_NAMES)
        and not rows_for(group, kind, path)
    ]
    assert missing == []


def test_each_selector_row_leads_to_a_selector():
    for group, kind, field in all_types():
        for row in selector_rows(group, kind):
            place = field
            for key in row.keys:
                place = place.child(key)
                place = place.child(0) if place.is_list else place
            assert place.type in ("LabelSelector", "{}"), (kind, row.keys)
