"""The API server judges edits, and the warnings must agree with it. docs/validation.md has the figures.

SEED and COUNT in the environment choose other edits, and `pytest -s` prints each disagreement.
"""

import json
import os
from functools import cache
from random import Random

import pytest
from controlplane import eventually
from mistakes import corpus_resources, listed_edits, make_edit, own_resources
from support import postrender

from postrender.data.values import changed_paths
from postrender.kube.field_types import of_version

# These have no pods, whose faults the API server would find only once an operator creates them.
CUSTOM_KINDS = ("ServiceMonitor", "PrometheusRule")
# A CRD's own schema is not validated, and an APIService must not be created here.
LEFT_OUT = ("CustomResourceDefinition", "APIService")
CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
REFUSALS = (400, 422, 500)  # other codes depend on what else the cluster has, such as a ServiceAccount


class Oracle:
    def __init__(self, cluster, crds=()):
        self.cluster = cluster
        self.crds = {crd["spec"]["names"]["kind"]: crd for crd in crds}
        self.refused = self.accepted = 0
        self.missed, self.false_alarms = [], []
        self.url = cache(self._url)

    def _url(self, api_version, kind):
        base = f"/apis/{api_version}" if "/" in api_version else "/api/v1"

        def find():
            try:
                resources = self.cluster.request("GET", base).get("resources", ())
            except ValueError:  # a new group answers in plain text at first
                return []
            return [entry for entry in resources if entry["kind"] == kind and "/" not in entry["name"]]

        (resource,) = eventually(find, kind)
        scope = "/namespaces/default" if resource["namespaced"] else ""
        return f"{base}{scope}/{resource['name']}?dryRun=All&fieldValidation=Strict"

    def refusal(self, data):
        """The Status with which the API server answers, or None if it accepts."""
        answer = self.cluster.request("POST", self.url(data["apiVersion"], data["kind"]), data)
        return answer if answer["kind"] == "Status" else None

    def run(self, before, after):
        """The result and the warnings when a JSON patch makes the edit. An error counts as a warning."""
        patch = [{"op": "remove", "path": f"/{key}"} for key in before if key not in after]
        patch += [
            {"op": "add", "path": f"/{key}", "value": after[key]} for key in after if after[key] != before.get(key)
        ]
        step = {"match": {"kind": before["kind"]}, "patch": {"json": patch}}
        documents = [before, *filter(None, [self.crds.get(before["kind"])])]
        done = postrender("-e", json.dumps(step), stdin="\n".join(map(json.dumps, documents)), status=None)
        if done.returncode:
            return after, done.stderr
        warnings = [line for line in done.stderr.splitlines() if line.endswith(("[invalid-field]", "[unknown-field]"))]
        return json.JSONDecoder().raw_decode(done.stdout)[0], warnings

    def judge(self, before, after):
        after, warnings = self.run(before, after)
        refusal = self.refusal(after)
        if refusal and refusal["code"] not in REFUSALS:
            return
        title = f"{before['kind']} {changed_paths(before, after)}"
        if refusal:
            self.refused += 1
            if not warnings:
                self.missed.append(f"{title}: {refusal['message'][:400]}")
        else:
            self.accepted += 1
            if warnings:
                self.false_alarms.append(f"{title}: {warnings}")

    def conclude(self, share):
        print(*(f"\nmissed: {line}" for line in self.missed), *(f"\nfalse: {line}" for line in self.false_alarms))
        print(f"warned of {self.refused - len(self.missed)} of {self.refused} refused edits,", end=" ")
        print(f"and of {len(self.false_alarms)} of {self.accepted} accepted ones")
        assert min(self.refused, self.accepted) >= 100
        assert not self.false_alarms
        assert len(self.missed) <= self.refused * (1 - share)


@pytest.fixture(scope="module")
def corpus():
    return corpus_resources()


@pytest.fixture
def crds(cluster, corpus):
    definitions = [data for data in corpus if data["kind"] == "CustomResourceDefinition"]
    wanted = [crd for crd in definitions if crd["spec"]["names"]["kind"] in CUSTOM_KINDS]
    for crd in wanted:
        cluster.create(CRDS, crd)
    yield wanted
    for crd in wanted:
        cluster.request("DELETE", f"{CRDS}/{crd['metadata']['name']}")


def test_random_edits_of_real_charts(cluster, corpus, crds):
    oracle, random = Oracle(cluster, crds), Random(int(os.environ.get("SEED", 1)))
    by_kind = {}
    for data in corpus + own_resources():
        is_served = of_version(data["apiVersion"], data["kind"]) or data["kind"] in CUSTOM_KINDS
        if is_served and data["kind"] not in LEFT_OUT:
            data["metadata"].pop("namespace", None)
            by_kind.setdefault(data["kind"], []).append(data)
    # Most edits in practice are to pods.
    kinds = [*by_kind, *["Deployment", "DaemonSet", "StatefulSet", "Pod", "Service", "Job", "CronJob"] * 3]
    is_valid = {}
    for _ in range(int(os.environ.get("COUNT", 350))):
        before = random.choice(by_kind[random.choice(kinds)])
        after = make_edit(before, random)
        if id(before) not in is_valid:
            is_valid[id(before)] = not oracle.refusal(before)
        if is_valid[id(before)]:
            oracle.judge(before, after)
    oracle.conclude(share=0.95)


def test_each_listed_edit(cluster):
    oracle = Oracle(cluster)
    for data in own_resources():
        assert not oracle.refusal(data)
    # Most edits fit many of the resources. Each is tried on a few, or with EVERY=1 on all.
    random = Random(int(os.environ.get("SEED", 1)))
    for pairs in listed_edits(own_resources()):
        for before, after in pairs if "EVERY" in os.environ else random.sample(pairs, min(len(pairs), 2)):
            oracle.judge(before, after)
    oracle.conclude(share=0.99)
