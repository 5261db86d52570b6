"""Makes random edits to resources, both plausible mistakes and valid ones, without knowing which is which."""

from support import ROOT, read, shared

from postrender.data.access import peek
from postrender.data.values import copy
from postrender.edits.merge import merge_patch
from postrender.kube import field_types
from postrender.kube._generated.api_types import REQUIRED
from postrender.kube.field_types import Field
from postrender.kube.resource import resources_in

(EDITS,) = read((ROOT / "tests/helpers/mistakes.yaml").read_text(encoding="utf-8"))
WORDS = [
    *("web", "my-name", "a.example.com", "example.com/role", "/data", "data/file", "10.0.0.20", "10.1.0.0/16", "25%"),
    *("", "My_Name", "two words", "../up", "8080", "-dash", "x" * 64, "150%", "Always", "None", "*", "http://a:80"),
]
NUMBERS = [-1, 0, 1, 1, 2, 5, 30, 101, 644, 8080, 31000, 70000]
AMOUNTS = ["100m", "1", 2, "64Mi", "8Gi", "0", "-1", "512MB", "1,5", "0.5"]
OTHER_TYPES = ["3", "true", 3, 1.5, True, ["a"], {"a": "b"}, [{"name": "a"}], 2**40]
# The API server sets these, or they choose the URL.
UNTOUCHED = {"status", "namespace", "uid", "resourceVersion", "managedFields", "selfLink", "generation"}
UNTOUCHED |= {"creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds"}


def own_resources():
    return copy(EDITS["resources"])


def corpus_resources():
    """Every resource of the corpus, and as a Pod the template of each Deployment."""
    found = []
    for file in sorted(shared("corpus").rglob("*.yaml")):
        found += [resource.data for resource in resources_in(read(file.read_text(encoding="utf-8")))]
    for deployment in [data for data in found if data["kind"] == "Deployment"]:
        spec = copy(deployment["spec"]["template"]["spec"])
        for key in ("serviceAccountName", "serviceAccount", "priorityClassName"):  # they would have to exist
            spec.pop(key, None)
        found.append({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "pod"}, "spec": spec})
    return found


def make_edit(data, random):
    """An edited copy of a resource."""
    for _ in range(100):
        edited = copy(data)
        root = field_types.of_version(data["apiVersion"], data["kind"]) or field_types.CUSTOM_RESOURCE
        edit = random.choice(
            [_listed] * 5 + [_new_field] * 3 + [_new_value] * 3 + [_remove, _retype, _misspell, _repeat]
        )
        edit(list(_places(edited, root, None, None)), random)
        if edited != data and (edited["apiVersion"], edited["kind"]) == (data["apiVersion"], data["kind"]):
            return edited
    raise AssertionError(f"found no edit for {data['kind']}")


def _places(value, field, parent, key):
    """Each value with its type, its parent and its key there."""
    yield value, field, parent, key
    if isinstance(value, (dict, list)):
        for inner_key in value if isinstance(value, dict) else range(len(value)):
            if inner_key not in UNTOUCHED and not (parent is None and inner_key in ("apiVersion", "kind")):
                yield from _places(value[inner_key], field.child(inner_key), value, inner_key)


def _choose(places, random, wanted):
    """One of the wanted places, with each sort of place as likely as any other. None if there is none."""
    sorts = {}
    for place in places:
        value, field, parent, key = place
        if wanted(*place):
            is_free_key = isinstance(key, int) or "/" in str(key)
            sorts.setdefault((field.type, None if is_free_key else key), []).append(place)
    return random.choice(random.choice(list(sorts.values()))) if sorts else None


def _listed(places, random):
    """Merges in one of the edits of mistakes.yaml. A list there is appended."""
    records = [place for place in places if isinstance(place[0], dict)]
    choices = [
        (name, patch) for name in {place[1].type: 0 for place in records} for patch in EDITS["edits"].get(name, ())
    ]
    if choices:
        name, patch = random.choice(choices)
        apply_listed(random.choice([place[0] for place in records if place[1].type == name]), patch)


def apply_listed(record, patch):
    for key, value in copy(patch).items():
        if value is None:
            record.pop(key, None)
        elif value and isinstance(value, list) and isinstance(value[0], dict):
            record[key] = (record.get(key) or []) + value
        else:
            record[key] = merge_patch(record.get(key), value)


def listed_edits(resources):
    """For each edit of mistakes.yaml, the resources that it fits, each paired with its edited copy."""
    for name, patches in EDITS["edits"].items():
        fitting = [data for data in resources if _first_record(data, name) is not None]
        for patch in patches:
            pairs = [(data, copy(data)) for data in fitting]
            for _, edited in pairs:
                apply_listed(_first_record(edited, name), patch)
            yield pairs


def _first_record(data, name):
    root = field_types.of_version(data["apiVersion"], data["kind"])
    return next((value for value, field, _, _ in _places(data, root, None, None) if field.type == name), None)


def _new_field(places, random):
    if place := _choose(places, random, lambda value, field, *_: isinstance(value, dict) and field.members):
        record, field = place[:2]
        key = random.choice([key for key in field.members if key not in UNTOUCHED])
        record[key] = _invent(field.members[key], random)


def _new_value(places, random):
    if place := _choose(places, random, lambda value, field, parent, _: parent and not isinstance(value, (dict, list))):
        value, field, parent, key = place
        if field in (field_types.ANY, field_types.CUSTOM):
            field = Field({bool: "bool", int: "int"}.get(type(value), ""))
        parent[key] = _invent(field, random)


def _remove(places, random):
    if place := _choose(places, random, lambda value, field, parent, _: parent):
        del place[2][place[3]]


def _retype(places, random):
    if place := _choose(places, random, lambda value, field, parent, _: parent):
        place[2][place[3]] = copy(random.choice(OTHER_TYPES))


def _misspell(places, random):
    if place := _choose(places, random, lambda value, field, parent, _: isinstance(parent, dict)):
        _, _, parent, key = place
        parent[random.choice([key + "s", key[:-1], key.lower(), key.capitalize()])] = parent.pop(key)


def _repeat(places, random):
    if place := _choose(places, random, lambda value, *_: value and isinstance(value, list)):
        entry = copy(random.choice(place[0]))
        if isinstance(peek(entry, "name"), str) and random.random() < 0.5:
            entry["name"] = "second"
        place[0].append(entry)


def _invent(field, random, depth=0):
    """A value of the right type, which may break any other rule."""
    if field.is_list:
        return [_invent(field.child(0), random, depth) for _ in range(random.choice([1, 1, 2]))]
    if field.members:
        keys = [key for key in REQUIRED.get(field.type, "").split() if random.random() < 0.95]
        optional = [key for key in field.members if key not in UNTOUCHED]
        keys += random.sample(optional, min(len(optional), 2 if depth < 3 else 0))
        return {key: _invent(field.members[key], random, depth + 1) for key in keys}
    if field.is_map:
        keys = ["cpu", "memory", "storage", "example.com/gpu"] if field.type == "{}quantity" else WORDS
        return {random.choice(keys): _invent(field.child(""), random)}
    if field.choices:
        return random.choice([*field.choices, *field.choices, field.choices[0].swapcase()])
    pools = {"int": NUMBERS, "int64": NUMBERS, "bool": [True, False], "quantity": AMOUNTS, "base64": ["YQ==", "a b"]}
    pools["int-or-string"] = NUMBERS + WORDS
    # Inside a new record most words are harmless, or hardly any such record would be valid.
    return random.choice(pools.get(field.type, WORDS[:2] * 12 * min(depth, 1) + WORDS))
