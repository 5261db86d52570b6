"""namespace against a chart that Helm renders there, and rename against kustomize's namePrefix."""

import re
from pathlib import Path

import pytest
from support import ROOT, call, postrender, read, shared, tool

from postrender.data.access import peek
from postrender.data.paths import format_path
from postrender.data.values import changed_paths
from postrender.kube.references.reference_search import find_references
from postrender.kube.resource import resources_in

CHART = Path(__file__).parent / "chart"
CORPUS = ROOT.parent / "shared/corpus"
CORPUS_FILES = sorted(str(file.relative_to(CORPUS)) for file in CORPUS.rglob("*.yaml")) or ["(missing)"]
PREFIX = "zz-"
pytestmark = pytest.mark.slow


def render(namespace, *flags):
    return call(tool("helm4"), "template", "gate", CHART, "--namespace", namespace, *flags).stdout


def differences(ours, theirs):
    """Yields our resource, theirs and the path of each difference."""

    def by_identity(text):
        return {resource.id: resource for resource in resources_in(read(text))}

    mine, others = by_identity(ours), by_identity(theirs)
    assert mine.keys() == others.keys()
    for identity, resource in mine.items():
        for path in changed_paths(others[identity].data, resource.data):
            yield resource, others[identity], path


def places_in(warnings):
    places = set()
    for line in warnings.splitlines():
        resource, paths = re.search(r"\(namespace\): (.*?): .* stands in (.*) \[leftover\]", line).groups()
        places.update((resource, path) for path in paths.split(", "))
    return places


def test_a_moved_chart_equals_the_chart_rendered_there():
    done = postrender("-e", "namespace: {set: blue}", stdin=render("gate"))
    assert read(done.stdout) == read(render("blue"))
    assert done.stderr == ""


@pytest.mark.parametrize("origin", ["gate", "edge-system"])
def test_the_warnings_name_exactly_the_places_that_differ(origin):
    done = postrender("-e", "namespace: {set: blue}", stdin=render(origin, "--set", "freeText=true"))
    differing = differences(done.stdout, render("blue", "--set", "freeText=true"))
    assert places_in(done.stderr) == {(str(resource), format_path(path)) for resource, _, path in differing}
    assert "hunter2" not in done.stderr


@pytest.mark.parametrize("name", CORPUS_FILES)
def test_a_prefix_gives_what_kustomize_gives(name, tmp_path):
    # Both leave the names of CRDs alone, and their schemas are most of the bytes.
    documents = shared(f"corpus/{name}").read_text(encoding="utf-8").split("\n---\n")
    text = "\n---\n".join(part for part in documents if "openAPIV3Schema" not in part or "clientConfig" in part)
    (tmp_path / "all.yaml").write_text(text, encoding="utf-8")
    (tmp_path / "kustomization.yaml").write_text(f"resources: [all.yaml]\nnamePrefix: {PREFIX}\n")
    theirs = call(tool("kustomize"), "build", tmp_path).stdout
    namespace = re.search(r'(?m)^  namespace: "?([a-z-]+)', text)[1]
    done = postrender("-n", namespace, "-e", f"rename: {{prefix: {PREFIX}}}", stdin=text)

    before = {(resource.kind, resource.name) for resource in resources_in(read(text))}
    for resource, other, path in differences(done.stdout, theirs):
        ours, kustomizes = peek(resource.data, *path), peek(other.data, *path)
        if not ours and not kustomizes:
            continue  # kustomize drops empty annotations
        if path[0] == "subjects" and (ours, kustomizes) == (None, resource.namespace):
            continue  # it states the namespace that a subject has anyway
        place = f"{resource}: {format_path(path)}: {ours} against {kustomizes}"
        (reference,) = [found for found in find_references(resource) if found.path == path] or [None]
        assert reference, place
        if PREFIX in ours:
            # kustomize does not know the field, and leaves it dangling.
            assert ours.replace(PREFIX, "") == kustomizes, place
            assert any(name == reference.name.removeprefix(PREFIX) for _, name in before), place
        else:
            # kustomize takes every resourceName for a ConfigMap or Secret, also in a rule on Leases.
            assert reference.plurals and {"configmaps", "secrets"}.isdisjoint(reference.plurals), place
