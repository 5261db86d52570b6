# The cases of growth.py's table of directions. Each runs at `size` and at ten times that. Text between << and >> is
# repeated that often, with a running number for each @. `shows` is a word of the right output.
- title: Lines of a block scalar, all replaced
  size: 8000
  step: "replace: {from: old, to: new}"
  input: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  text: |\n<<    line @ old\n>>"
  shows: line 0 new
- title: Custom kinds under `namespace`
  size: 50
  step: "namespace: {set: new}"
  input: |
    <<---
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: k@s.example.com}
    spec: {group: example.com, scope: Namespaced, names: {kind: K@, plural: k@s}}
    ---
    {apiVersion: example.com/v1, kind: K@, metadata: {name: a}}
    >>
  shows: "namespace: new"
- title: Flags in `args`
  size: 1000
  step: "args: {remove: [<<--old@, >>], set: [<<--new@=b, >>]}"
  input: &pod |
    apiVersion: v1
    kind: Pod
    metadata: {name: a}
    spec:
      tolerations:
    <<  - {key: old@, operator: Exists}
    >>  containers:
      - name: a
        args:
    <<    - --old@=a
    >>    env:
    <<    - {name: V@, value: old}
    >>
  shows: --new0=b
- title: Variables in `env`
  size: 500
  step: "env: {set: {<<V@: new, W@: new, >>}}"
  input: *pod
  shows: W0
- title: Entries in `containers.merge`
  size: 500
  step: "containers: {merge: {env: [<<{name: V@, value: new}, >>]}}"
  input: *pod
  shows: "value: new"
- title: Paths in `fields`
  size: 400
  step: "fields: {set: {<<'spec.containers[0].env[name=V@].value': new, >>}}"
  input: *pod
  shows: "value: new"
- title: Tolerations
  size: 500
  step: "tolerations: {add: [<<new@, >>]}"
  input: *pod
  shows: "key: new0"
- title: Changed entries in the Flux export
  size: 400
  arguments: [diff, --format, flux]
  step: "env: {set: {<<V@: new, >>}}"
  input: *pod
  shows: new
- title: Commented keys of a Secret in `diff`
  size: 500
  arguments: [diff]
  step: "replace: {from: old, to: new}"
  input: "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData:\n<<  key@: old-value-@  # note @\n>>"
  shows: key0
- title: Patches, each for one document
  size: 150
  step: 'patch: {strategic: "<<---\n{kind: ConfigMap, metadata: {name: a@}, data: {a: new}}\n>>"}'
  input: "<<---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: a@}\ndata: {a: old}\n>>"
  shows: "a: new"
- title: Mirrors, each for one container
  size: 200
  step: "images: {mirror: {<<old.example.com/a@: new.example.com/a@, >>}}"
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: a}
    spec:
      containers:
    <<  - {name: a@, image: old.example.com/a@}
    >>
  shows: new.example.com/a0
- title: Webhooks under `avoidWebhook`
  size: 300
  step: "avoidWebhook: {name: '*'}"
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}]}}
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata: {name: a}
    webhooks:
    <<- name: w@.example.com
      rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
      objectSelector: {matchExpressions: [{key: skip@, operator: DoesNotExist}]}
    >>
  shows: "skip0:"
