"""Writes the tables in postrender/kube/_generated/ from a real API server's discovery and OpenAPI documents.

Run it with the development environment after the pinned Kubernetes changes: python scripts/generate-kube-tables.py
"""

import sys
import textwrap
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests" / "helpers"))

from controlplane import ControlPlane  # noqa: E402

HEADER = '"""{what} Written by scripts/generate-kube-tables.py; do not edit."""\n\n# fmt: off\n'
SCALARS = {"string": "", "integer": "int", "number": "number", "boolean": "bool"}
FORMATS = {"byte": "base64", "int64": "int64", "int-or-string": "int-or-string", "date-time": "time"}
LONGEST_ENUM = 120  # in characters; this leaves out the signals and the uses of a certificate


class EveryApi(ControlPlane):
    """Serves the alpha and beta kinds too, since manifests may use them."""

    def _run(self, name, *flags):
        everything = ("--runtime-config=api/all=true", "--feature-gates=AllAlpha=true,AllBeta=true")
        super()._run(name, *flags, *(everything if name == "kube-apiserver" else ()))


def discover(cluster):
    """The schemas by name, and for each group, kind and version its schema's name and whether it has a namespace."""
    groups = cluster.request("GET", "/apis")["groups"]
    paths = ["api/v1", *(f"apis/{version['groupVersion']}" for group in groups for version in group["versions"])]
    schemas, kinds = {}, {}
    for path in paths:  # a group's preferred version comes first
        group, _, version = path.partition("/")[2].rpartition("/")
        served = cluster.request("GET", f"/openapi/v3/{path}")["components"]["schemas"]
        schemas |= served
        for resource in cluster.request("GET", f"/{path}")["resources"]:
            wanted = {"group": group, "version": version, "kind": resource["kind"]}
            names = [name for name in served if wanted in served[name].get("x-kubernetes-group-version-kind", ())]
            if "/" not in resource["name"]:
                kinds.setdefault((group, resource["kind"]), {})[version] = (names[0], resource["namespaced"])
    return schemas, dict(sorted(kinds.items()))


def target(schema):
    return schema.get("allOf", [schema])[0].get("$ref", "").rpartition("/")[2]


def inner(schema):
    return schema.get("items") or schema.get("additionalProperties")


def short_names(schemas, roots):
    """A name for each record that `roots` reach: its last word where that is unique."""
    found, pending = set(), list(roots)
    while pending:
        if (name := pending.pop()) not in found and "properties" in schemas.get(name, ()):
            found.add(name)
            for field in schemas[name]["properties"].values():
                while inner(field):
                    field = inner(field)
                pending.append(target(field))
    uses = Counter(name.rpartition(".")[2] for name in found)
    return {name: ".".join(name.split(".")[-1 if uses[name.rpartition(".")[2]] == 1 else -3 :]) for name in found}


def spell_type(schema, schemas, names):
    if name := target(schema):
        if name in names:
            return names[name]
        return "quantity" if name.endswith(".Quantity") else spell_type(schemas[name], schemas, names)
    if inner(schema):
        return ("[]" if "items" in schema else "{}") + spell_type(inner(schema), schemas, names)
    if "enum" in schema and len("".join(schema["enum"])) <= LONGEST_ENUM:
        return "|" + "|".join(schema["enum"])
    return FORMATS.get(schema.get("format")) or SCALARS.get(schema.get("type"), "any")


def spell_field(name, schema, schemas, names):
    strategies = schema.get("x-kubernetes-patch-strategy", "").split(",")
    merging = "=" + schema.get("x-kubernetes-patch-merge-key", "") if "merge" in strategies else ""
    return f"{name}:{spell_type(schema, schemas, names)}{merging}{'!' * ('replace' in strategies)}".removesuffix(":")


def spell_table(name, rows):
    lines = []
    for key, words in sorted(rows.items()):
        start = f'    "{key}": "'
        indents = {"initial_indent": start, "subsequent_indent": '    "'}
        wrapped = textwrap.wrap(" ".join(words), 117, break_long_words=False, break_on_hyphens=False, **indents)
        lines.append(' "\n'.join(wrapped or [start]) + '",\n')
    return f"{name} = {{\n{''.join(lines)}}}\n"


def tables(cluster):
    """The text of each file."""
    schemas, kinds = discover(cluster)
    version = "{major}.{minor}".format(**cluster.request("GET", "/version"))
    scopes = {group: [] for group, _ in kinds}
    described, served = [], {}
    for (group, kind), versions in kinds.items():
        for rank, (api_version, (name, has_namespace)) in enumerate(versions.items()):
            if rank == 0 and not has_namespace:
                scopes[group].append(kind)
            # Of the other versions, only the stable ones are worth their records.
            has_records = rank == 0 or api_version[1:].isdigit()
            if has_records:
                described.append((group, api_version, kind, name))
            served.setdefault(f"{group}/{api_version}".lstrip("/"), []).append((kind, name if has_records else None))
    names = short_names(schemas, [name for *_, name in described])
    roots = {
        api_version: [f"{kind}:{names.get(name, 'any')}" for kind, name in entries]
        for api_version, entries in served.items()
    }
    preferred = {group: {} for group, _ in kinds}
    for group, api_version, _, _ in described:
        preferred[group][api_version] = None
    required = {short: schemas[name]["required"] for name, short in names.items() if schemas[name].get("required")}
    records = {
        short: [spell_field(*field, schemas, names) for field in sorted(schemas[name]["properties"].items())]
        for name, short in names.items()
    }
    return {
        "cluster_scoped.py": HEADER.format(what="Each built-in group's cluster-scoped kinds.")
        + spell_table("CLUSTER_SCOPED", scopes),
        "api_types.py": HEADER.format(what="The built-in types, as field_types.py reads them.")
        + "\n".join(
            [
                f'# ruff: noqa: E501\nVERSION = "{version}"\n',
                spell_table("VERSIONS", preferred),
                spell_table("KINDS", roots),
                spell_table("RECORDS", records),
                spell_table("REQUIRED", required),
            ]
        ),
    }


if __name__ == "__main__":
    with EveryApi() as running:
        for file, text in tables(running).items():
            (ROOT / "postrender" / "kube" / "_generated" / file).write_text(text, encoding="utf-8")
