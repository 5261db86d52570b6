- define:
    - &input |
      {apiVersion: v1, kind: ConfigMap, metadata: {name: web}, data: {a: b}}
      ---
      {apiVersion: v1, kind: ConfigMap, metadata: {name: api}}
      ---
      {apiVersion: v1, kind: Service, metadata: {name: web}}

- name: one match serves several steps, which share the variables
  profile: |
    vars: {team: net}
    steps:
      - match: {kind: ConfigMap}
        exclude: {name: api}
        steps:
          - labels: {set: {team: "${{ vars.team }}"}}
          - fields: {set: {data.a: c}}
  input: *input
  changes:
    ConfigMap/web: {metadata.labels: {team: net}, data.a: c}

- name: groups nest, and each narrows
  step: '{match: {kind: ConfigMap}, steps: [{match: {name: web}, steps: [{labels: {set: {a: b}}}]}]}'
  input: *input
  changes:
    ConfigMap/web: {metadata.labels: {a: b}}

- name: a group that matches nothing is a miss
  step: '{match: {name: wbe}, steps: [{labels: {set: {a: b}}}]}'
  input: *input
  status: 1
  says: [step 1 (group) matched no resource, "nearest: ConfigMap web"]

- name: a step in a group has its own number and expectation
  step: '{match: {kind: Service}, steps: [{labels: {set: {a: b}}}, {labels: {set: {c: d}}, match: {name: api}}]}'
  input: *input
  status: 1
  says: [step 1.2 (labels) matched no resource]

- name: expect counts distinct resources
  step: '{expect: 2, match: {name: web}, steps: [{labels: {set: {a: b}}}, {labels: {set: {c: d}}}]}'
  input: *input
  changes:
    ConfigMap/web: {metadata.labels: {a: b, c: d}}
    Service/web: {metadata.labels: {a: b, c: d}}

- name: a step that takes a resource out of its group gets a warning
  step: '{match: {kind: ConfigMap, where: resource.data.a}, steps: [{fields: {remove: data}}, {labels: {set: {c: d}}}]}'
  input: *input
  once: true
  says: ["step 1.2 (labels): ConfigMap web: an earlier step took it out", "[edit-left-out]"]

- name: but not where the later step is about other resources
  step: '{match: {name: web}, exclude: {labels: done}, steps: [{labels: {set: {done: x}}, match: {kind: Service}}, {labels: {set: {c: d}}, match: {kind: ConfigMap}}]}'
  input: *input
  once: true
  changes:
    Service/web: {metadata.labels: {done: x}}
    ConfigMap/web: {metadata.labels: {c: d}}

- name: nor for a resource that the group has added
  step: '{match: {name: api}, steps: [{add: {resources: [{apiVersion: v1, kind: Secret, metadata: {name: new}}]}}, {labels: {set: {c: d}}}]}'
  input: *input
  prints: ["name: new"]

- name: when skips the whole group
  step: '{when: "false", match: {name: gone}, steps: [{labels: {set: {a: b}}, match: {name: gone}}]}'
  input: *input
  output: same

- name: a skipped group is still checked
  step: '{when: "false", steps: [{lables: {set: {a: b}}}]}'
  input: *input
  status: 2
  says: [step 1.1, "did you mean 'labels'"]

- name: onError undoes the whole group
  step: '{onError: warn, match: {name: api}, steps: [{labels: {set: {a: b}}}, {require: {that: "false"}}]}'
  input: *input
  output: same
  says: [step 1.2 (require)]

- name: the group's match serves drop
  step: '{match: {name: api}, steps: [{drop: {}}]}'
  input: *input
  once: true
  hides: ["name: api"]

- name: drop in a group without a match is refused
  step: '{steps: [{drop: {}}]}'
  input: *input
  status: 2
  says: ["needs a 'match'"]

- name: a group has no transform of its own
  step: '{labels: {set: {a: b}}, steps: [{labels: {set: {c: d}}}]}'
  input: *input
  status: 2
  says: [has both labels and steps]

- name: a group has no variables of its own
  step: '{vars: {a: b}, steps: []}'
  input: *input
  status: 2
  says: [at the top of the profile]

- name: steps must be a list
  step: '{steps: {labels: {set: {a: b}}}}'
  input: *input
  status: 2
  says: [must be a list]

- define:
    - &renamed |
      {apiVersion: v1, kind: Service, metadata: {name: db}}
      ---
      {apiVersion: v1, kind: Pod, metadata: {name: web-v2}, spec: {containers: [{name: web, image: web}]}}

- name: a step that misses because of its group's match is told what the group left out
  step: '{match: {name: web}, steps: [{env: {container: web, set: {A: b}}}]}'
  input: *renamed
  status: 1
  says: ["step 1.1 (env)", "nearest: Pod web-v2 (name is not 'web'), which step 1 (group) at -e leaves out"]
  hides: [container]

- name: so is one inside groups that need find nothing themselves
  step: '{match: {name: "web.*"}, expect: any, steps: [{steps: [{env: {container: web, set: {A: b}}}]}]}'
  input: *renamed
  status: 1
  says: ["nearest: Pod web-v2", "which step 1 (group)", globs]

- name: a name that a group misses is reported beside the miss of a step inside
  step: '{match: {name: [db, cache]}, steps: [{labels: {set: {a: b}}}, {labels: {set: {c: d}}, match: {kind: Job}}]}'
  input: *renamed
  status: 1
  says: ["step 1.2 (labels) matched no resource", "step 1 (group) found no resource 'cache'"]
