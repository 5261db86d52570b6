- name: a warning says where, why and what fixes it
  args: [check]
  input: &agent |
    # Source: chart/templates/agent.yaml
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent, namespace: ops}
  output: |
    <stdin>:2 (chart/templates/agent.yaml): warning: DaemonSet ops/agent [daemonset-taints]
      a new NoSchedule taint would leave its pod misscheduled, and a new NoExecute taint would evict its pod
      fix: {tolerations: {add: [any-taint]}, match: {kind: DaemonSet, name: agent}}

- {name: --strict fails on a warning, args: [check, --strict], input: *agent, status: 1, prints: [daemonset-taints]}
- {name: no finding is no output, args: [check, --strict, -p, daemonsets-tolerate-all], input: *agent, output: ""}
- {name: a dropped resource is not checked, args: [check, --strict], step: "{drop: {}, match: {kind: DaemonSet}}", input: *agent, output: ""}

- name: JSON has fixed keys
  args: [check, --format, json]
  input: *agent
  data: |
    - rule: daemonset-taints
      severity: warning
      kind: DaemonSet
      name: agent
      namespace: ops
      line: 2
      message: a new NoSchedule taint would leave its pod misscheduled, and a new NoExecute taint would evict its pod
      fix: {tolerations: {add: [any-taint]}, match: {kind: DaemonSet, name: agent}}

- name: resources share a fix, and items of a List have their own lines
  args: [check, --fix, --strict]
  input: &list |
    apiVersion: v1
    kind: List
    items:
    - {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: a}}
    - {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: b}}
  data: "steps: [{name: daemonset-taints, tolerations: {add: [any-taint]}, match: {kind: DaemonSet, name: [a, b]}}]"

- name: namespaces share a renaming, since each one is a pass over the stream
  args: [check, --fix, --context, c.yaml]
  files: {c.yaml: "{apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, metadata: {name: w}, webhooks: [{name: w, rules: [{apiGroups: [''], apiVersions: [v1], resources: [pods], operations: [CREATE]}], objectSelector: {matchLabels: {app: m}}}]}"}
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: p, namespace: a, labels: {app: m}}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: p, namespace: b, labels: {app: m}}}
  data: "steps: [{name: webhook-capture, relabel: {from: app=m, to: app=m-own}, match: {namespace: [a, b]}}]"

- {name: items of a List have their own lines, args: [check], input: *list, prints: ["<stdin>:4: ", "<stdin>:5: "]}

- name: a finding without a fix is not lost
  args: [check, --fix, --context, old.yaml]
  files: {old.yaml: "{apiVersion: batch/v1, kind: Job, metadata: {name: j}}"}
  input: "{apiVersion: batch/v1, kind: Job, metadata: {name: j}, spec: {template: {spec: {hostPID: true}}}}"
  output: "steps: []\n"
  says: [no step fixes immutable-change, kubectl delete job j]

- name: an unknown rule in an opt-out is a warning like any other
  args: [check, --warnings-as-errors]
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a, annotations: {postrender.dev/ignore: cold-starts}}}"
  status: 1
  says: ["[lock-out]"]

- name: an unknown rule in an opt-out is mentioned
  args: [check]
  input: "{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: a, annotations: {postrender.dev/ignore: daemonset-taint}}}"
  prints: [daemonset-taints]
  says: ["did you mean 'daemonset-taints'"]

- {name: a missing context, args: [check, --context, none.yaml], input: *agent, status: 2, output: "", says: [none.yaml, --context]}
- {name: a broken context, args: [check, --context, c.yaml], files: {c.yaml: "a: 1\nb: c: d\n"}, input: *agent, status: 1, output: "", says: ["c.yaml:2"]}
- {name: an empty context, args: [check, --context, c.yaml], files: {c.yaml: ""}, input: *agent, status: 1, output: "", says: [contains no resources]}
- {name: an error saved as a context, args: [check, --context, c.yaml], files: {c.yaml: "error: not logged in\n"}, input: *agent, status: 1, output: "", says: ["c.yaml:1", no apiVersion]}
- {name: an empty List is a context, args: [check, --context, c.yaml], files: {c.yaml: "{apiVersion: v1, kind: List, items: []}"}, input: *agent, prints: [daemonset-taints]}
- {name: stdin cannot be both, args: [check, --context, "-"], input: *agent, status: 2, output: "", says: [-f]}
- {name: a taint with an unknown effect, args: [check, --taint, "a:NoSchedul"], status: 2, output: "", says: [--taint, "did you mean 'NoSchedule'"]}
- {name: a taint without a key, args: [check, --taint, ":NoSchedule"], status: 2, output: "", says: [is not a taint]}
- {name: a taint with a bad key, args: [check, --taint, "a b"], status: 2, output: "", says: [not a valid key]}
- {name: an empty input, args: [check], status: 1, output: "", says: [contains no resources]}

- name: a malformed selector in the context
  args: [check, --context, c.yaml]
  files: {c.yaml: "{apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, metadata: {name: w}, webhooks: [{objectSelector: {matchExpressions: [{key: a, operator: Is}]}}]}"}
  input: *agent
  status: 1
  output: ""
  says: ["c.yaml:1: MutatingWebhookConfiguration w", unknown operator]

- name: a field of the wrong type is named
  args: [check]
  input: "{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: a}, spec: {template: {spec: {tolerations: [all]}}}}"
  status: 1
  output: ""
  says: ["<stdin>:1: DaemonSet a: spec.template.spec.tolerations[0] is a string"]

- name: a custom kind in the context is read after a step that starts a second pass
  args: [check, --strict, --context, live.yaml]
  step: "checksum: {}"
  files: {live.yaml: "{apiVersion: monitoring.coreos.com/v1, kind: PodMonitor, metadata: {name: scrape, namespace: ops}}"}
  input: "{apiVersion: v1, kind: Secret, metadata: {name: token, namespace: ops}}"
  output: ""

- name: a CRD in the context gives a kind of the stream its scope
  args: [check, --format, json, -n, shop, --context, crd.yaml]
  files:
    crd.yaml: |
      {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: fleets.example.com},
       spec: {group: example.com, scope: Cluster, names: {kind: Fleet, plural: fleets}}}
  input: |
    apiVersion: example.com/v1
    kind: Fleet
    metadata: {name: edge, annotations: {scheduler.alpha.kubernetes.io/critical-pod: ""}}
    spec: {template: {spec: {containers: []}}}
  prints: ['"namespace": null']
