- name: the short forms
  step: "tolerations: {add: [a, b=1, 'c:NoExecute', 'd=:NoSchedule', 'any-taint:PreferNoSchedule', {key: e, value: 1.10}]}"
  input: &pod "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: c}]}}"
  changes:
    Pod/a:
      spec.tolerations:
      - {key: a, operator: Exists}
      - {key: b, operator: Equal, value: "1"}
      - {key: c, operator: Exists, effect: NoExecute}
      - {key: d, operator: Equal, value: "", effect: NoSchedule}
      - {operator: Exists, effect: PreferNoSchedule}
      - {key: e, operator: Equal, value: "1.10"}

- name: a broader toleration covers a new one
  step: "tolerations: {add: ['a=1:NoSchedule', 'b:NoExecute', c=x]}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {tolerations: [{key: a, operator: Exists}, {operator: Exists, effect: NoExecute}, {key: c, value: x}]}}"
  output: same

- name: a narrower one does not
  step: "tolerations: {add: [a]}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {tolerations: [{key: a}]}}"
  changes: {Pod/a: {spec.tolerations: [{key: a}, {key: a, operator: Exists}]}}

- name: a new one goes ahead of an overlapping time limit
  step: "tolerations: {add: [any-taint]}"
  input: &limited |
    apiVersion: v1
    kind: Pod
    metadata: {name: a}
    spec:
      tolerations:
      - key: first
        operator: Exists
      # five minutes
      - key: down
        operator: Exists
        effect: NoExecute
        tolerationSeconds: 300
  diff: |
    +  - operator: Exists
  prints: ["  - operator: Exists\n  # five minutes\n"]

- name: one behind a time limit has no effect, so it moves
  step: "tolerations: {add: [any-taint]}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {tolerations: [{key: a, operator: Exists, effect: NoExecute, tolerationSeconds: 1}, {operator: Exists}]}}"
  changes: {Pod/a: {spec.tolerations: [{operator: Exists}, {key: a, operator: Exists, effect: NoExecute, tolerationSeconds: 1}]}}

- name: within one step the narrower goes first
  step: "tolerations: {add: [{effect: NoExecute, tolerationSeconds: 5}, a]}"
  input: *pod
  changes: {Pod/a: {spec.tolerations: [{key: a, operator: Exists}, {operator: Exists, effect: NoExecute, tolerationSeconds: 5}]}}

- name: other seconds are updated in place
  step: "tolerations: {add: [{key: down, effect: NoExecute, tolerationSeconds: 30}]}"
  input: *limited
  diff: |
    -    tolerationSeconds: 300
    +    tolerationSeconds: 30

- name: the same one without seconds lifts the limit
  step: "tolerations: {add: ['down:NoExecute']}"
  input: *limited
  diff: |
    -    tolerationSeconds: 300

- name: removal is by glob, narrowed by value and effect
  step: "tolerations: {remove: ['node.io/*:NoExecute', a=1, any-taint]}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {tolerations: [{key: node.io/x, effect: NoExecute}, {key: node.io/x, effect: NoSchedule}, {key: a, value: '1'}, {key: a, value: '2'}, {operator: Exists}]}}"
  changes: {Pod/a: {spec.tolerations: [{key: node.io/x, effect: NoSchedule}, {key: a, value: "2"}]}}

- name: a removal creates and prunes nothing that it did not empty
  step: "tolerations: {remove: [a]}"
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {tolerations: []}}
    ---
    {apiVersion: apps/v1, kind: Deployment, metadata: {name: b}, spec: {template: null}}
    ---
    {apiVersion: monitoring.coreos.com/v1, kind: Prometheus, metadata: {name: c}}
  output: same

- name: every kind with pods is found, and no other
  profile: |
    podPaths:
      - {kind: ScaledJob, path: spec.jobTargetRef.template}
      - {kind: Job, path: "spec.tasks[*].template"}
    steps:
      - tolerations: {add: a}
        expect: 6
  input: |
    {apiVersion: v1, kind: PodTemplate, metadata: {name: a}, template: {spec: {}}}
    ---
    {apiVersion: serving.knative.dev/v1, kind: Service, metadata: {name: knative}, spec: {template: {spec: {containers: []}}}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: plain}}
    ---
    {apiVersion: cluster.x-k8s.io/v1beta1, kind: MachineDeployment, metadata: {name: a}, spec: {template: {spec: {version: v1}}}}
    ---
    {apiVersion: monitoring.coreos.com/v1, kind: ThanosRuler, metadata: {name: a}, spec: null}
    ---
    {apiVersion: keda.sh/v1alpha1, kind: ScaledJob, metadata: {name: a}, spec: {jobTargetRef: {template: {spec: {}}}}}
    ---
    {apiVersion: batch.volcano.sh/v1alpha1, kind: Job, metadata: {name: volcano}, spec: {tasks: [{template: {}}, {template: {}}]}}
    ---
    {apiVersion: batch/v1, kind: Job, metadata: {name: plain}, spec: {template: {}}}
  changes:
    PodTemplate/a: {template.spec.tolerations: &a [{key: a, operator: Exists}]}
    Service/knative: {$pod.tolerations: *a}
    ThanosRuler/a: {spec.tolerations: *a}
    ScaledJob/a: {spec.jobTargetRef.template.spec.tolerations: *a}
    Job/volcano: {"spec.tasks[0].template.spec.tolerations": *a, "spec.tasks[1].template.spec.tolerations": *a}
    Job/plain: {$pod.tolerations: *a}

- name: a field of the wrong type is named with its resource and line
  step: "tolerations: {add: [a]}"
  input: |
    # Source: chart/templates/web.yaml
    {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {template: {spec: {tolerations: 5}}}}
  status: 1
  says: ["Deployment web: spec.template.spec.tolerations is a number, but must be a list", "<stdin>:2 (chart/templates/web.yaml)"]

- {name: an unknown effect, step: "tolerations: {add: ['a:NoSchedul']}", input: *pod, status: 2, says: ["did you mean 'NoSchedule'"]}
- {name: a bad key, step: "tolerations: {add: ['a b']}", input: *pod, status: 2, says: [not a valid key]}
- {name: a keyless value, step: "tolerations: {add: [any-taint=x]}", input: *pod, status: 2, says: [without a key]}
- {name: Exists with a value, step: "tolerations: {add: [{key: a, operator: Exists, value: b}]}", input: *pod, status: 2, says: [Exists]}
- {name: seconds without NoExecute, step: "tolerations: {add: [{key: a, tolerationSeconds: 5}]}", input: *pod, status: 2, says: [NoExecute]}
- {name: nothing to do, step: "tolerations: {}", input: *pod, status: 2, says: ["at least one of: add, remove"]}
- {name: options of the wrong type, step: "tolerations: 5", input: *pod, status: 2, says: ["tolerations is a number, but must be a map"]}
- {name: an effect after a space, step: "tolerations: {add: [a: NoSchedule]}", input: *pod, status: 2, says: ["has no key 'a'"]}

- name: podPaths create a missing template or pod spec, but no list entry
  profile: |
    podPaths:
      - {kind: Search, path: "spec.sets[*].podTemplate"}
      - {kind: Search, path: "spec.extra[*].podTemplate"}
      - {kind: Agent, path: spec.podSpec}
      - {kind: Service, path: spec.template}
    steps:
      - pod: {merge: {hostname: h}}
      - labels: {remove: old}
  input: |
    {apiVersion: example.com/v1, kind: Search, metadata: {name: s}, spec: {sets: [{name: a}, {name: b, podTemplate: null}]}}
    ---
    {apiVersion: example.com/v1, kind: Agent, metadata: {name: a}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: plain}}
  changes:
    Search/s: {"spec.sets[0].podTemplate.spec.hostname": h, "spec.sets[1].podTemplate": {spec: {hostname: h}}}
    Agent/a: {spec.podSpec: {hostname: h}}
