- name: an error stops the run, and says how to fix it
  step: "check: {}"
  input: &stalled |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: proxy}
    spec:
      updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
      template:
        spec:
          tolerations: [{operator: Exists}]
          containers: [{name: c, ports: [{containerPort: 80, hostPort: 80}]}]
  status: 1
  says: ["<stdin>:1: error: DaemonSet proxy [rollout-stall]", "fix: {fields:"]

- name: it sees what the steps before it did
  profile: |
    steps:
    - fields: {remove: [spec.updateStrategy]}
    - check: {}
  input: *stalled
  changes: {DaemonSet/proxy: {spec.updateStrategy: absent}}

- {name: an excluded resource is not reported on, step: "{check: {}, exclude: {name: proxy}}", input: *stalled, output: same}
- {name: onError lets the run go on, step: "{check: {}, onError: warn}", input: *stalled, output: same, says: [rollout-stall]}

- name: a warning has the code lock-out
  step: "check: {}"
  input: &budget |
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {maxUnavailable: 0, selector: {}}
  output: same
  says: ["[lock-out]", drain-block]

- {name: a step can accept that code, step: "{check: {}, ignoreWarnings: lock-out}", input: *budget, output: same}
- {name: strict fails on a warning, step: "check: {strict: true}", input: *budget, status: 1, says: [drain-block]}

- name: a context is read
  step: "check: {context: live.yaml}"
  files: {live.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {a: hunter2}}"}
  input: &secret "{apiVersion: v1, kind: Secret, metadata: {name: s}, type: kubernetes.io/tls}\n"
  status: 1
  says: [immutable-change, "live.yaml:1"]
  hides: [hunter2]

- {name: an empty context is refused, step: "check: {context: live.yaml}", files: {live.yaml: ""}, input: *secret, status: 1, says: [contains no resources]}
- {name: a broken context names its line, step: "check: {context: live.yaml}", files: {live.yaml: "a: b\nc: ["}, input: *secret, status: 1, says: ["live.yaml:"]}
- {name: a missing context is a wrong profile, step: "check: {context: live.yaml}", input: *secret, status: 2, says: [cannot read]}
- {name: a bad taint is a wrong profile, step: "check: {taints: 'a:Never'}", input: *secret, status: 2, says: [not a taint effect]}

- name: taints are given
  step: "check: {taints: [example.com/booting]}"
  input: "{apiVersion: batch/v1, kind: Job, metadata: {name: j}, spec: {template: {spec: {hostNetwork: true}}}}\n"
  status: 1
  says: [bootstrap-taint]

- name: a malformed object is named with its place
  step: "check: {}"
  input: "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {strategy: Recreate}}\n"
  status: 1
  says: ["<stdin>:1", spec.strategy]

- {name: a profile of fixes has no other format, args: [check, --fix, --format, sarif], input: *budget, status: 2, says: [--fix]}
- {name: Markdown says that nothing was found, args: [check, --format, markdown], input: *secret, output: "## postrender check: no findings\n"}
