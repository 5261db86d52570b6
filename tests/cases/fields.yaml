- define:
  - &role |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata:
      name: a
      labels: {app.kubernetes.io/name: a}
    rules:
    - resources: [pods]
      verbs: [get, delete]
  - &service "{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{name: http, port: 80}, {name: admin, port: 81}]}}"
  - &secret |
    apiVersion: v1
    kind: Secret
    metadata: {name: a}
    data:
      app.yaml: dXNlcjogYWRtaW4gICMgd2hvCg==  # user: admin  # who
    stringData:
      broken: "password: hunter2\nkey: *hunter3"
      Corefile: "# it's no YAML\n.:53 { forward . hunter4 }"

- name: remove runs first, and append skips equal entries
  step: "fields: {remove: 'rules[*].verbs[=delete]', append: {'rules[0].verbs': [get, list], metadata.finalizers: example.com/keep}}"
  input: *role
  changes: {Role/a: {"rules[0].verbs": [get, list], metadata.finalizers: [example.com/keep]}}

- name: labels that removal empties go, and other lists stay
  step: "fields: {remove: ['metadata.labels[\"app.kubernetes.io/name\"]', 'rules[*]', spec.absent.too]}"
  input: *role
  changes: {Role/a: {metadata.labels: absent, rules: []}}

- name: parents are created, and text is as typed
  step: "fields: {set: {metadata.annotations.v: 1.10, spec.selector.canary: no, spec.publishNotReadyAddresses: no}}"
  input: *service
  changes: {Service/a: {metadata.annotations: {v: "1.10"}, spec.selector: {canary: "no"}, spec.publishNotReadyAddresses: false}}

- name: all places are found before one is changed
  step: "fields: {set: {'spec.ports[name=http].name': web, 'spec.ports[name=http].port': 8080}}"
  once: true
  input: *service
  changes: {Service/a: {"spec.ports[0]": {name: web, port: 8080}}}

- name: setting a member of a union removes the others
  step: "fields: {set: {spec.strategy.type: Recreate, 'spec.template.spec.volumes[name=v].secret.secretName': s}}"
  input: "{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {strategy: {rollingUpdate: {maxSurge: 1}}, template: {spec: {volumes: [{name: v, emptyDir: {}}]}}}}"
  changes: {Deployment/a: {spec.strategy: {type: Recreate}, $pod.volumes: [{name: v, secret: {secretName: s}}]}}

- name: each named entry must be found
  step: "fields: {set: {'spec.ports[name=htp].port': 1, spec.type: NodePort}}"
  input: *service
  status: 1
  says: ["found no path 'spec.ports[name=htp].port'", "nearest: path 'spec.ports[name=http].port'"]

- name: paths that meet in the data overlap
  step: "fields: {set: {'spec.ports[0]': {port: 1}, 'spec.ports[name=http].port': 2}}"
  input: *service
  status: 1
  says: [overlap]

- name: a path through a scalar names the step, the resource and the path
  step: "fields: {set: {'spec.ports[0].port.x': 1}}"
  input: *service
  status: 1
  says: [step 1 (fields), Service a, "spec.ports[0].port is a number"]

- name: a field that the kind lacks gets a warning
  step: "fields: {set: {spec.tpye: NodePort}}"
  input: *service
  says: [has no field spec.tpye]

- name: a Secret's data is edited inside its base64
  step: "fields: {within: 'data[\"app.yaml\"]', set: {user: root}}"
  input: *secret
  changes: {Secret/a: {'data["app.yaml"]': dXNlcjogcm9vdCAgIyB3aG8K}}

- name: broken text in a Secret is not quoted
  step: "fields: {within: stringData.broken, set: {a: b}}"
  input: *secret
  status: 1
  says: ["stringData.broken, line 2"]
  hides: [hunter]

- name: plain text is not taken for YAML
  step: "fields: {within: stringData.Corefile, set: {a: b}}"
  input: *secret
  status: 1
  says: [plain text]
  hides: [hunter]

- name: a missing string is a miss
  step: "fields: {within: 'data[\"app.yml\"]', set: {a: b}}"
  input: *secret
  status: 1
  says: [matched no resource, app.yaml]

- name: replacing all annotations keeps the host's tracking
  step: "fields: {set: {metadata.annotations: {a: b}}}"
  input: "{apiVersion: v1, kind: Service, metadata: {name: a, annotations: {old: x, postrenderer.helm.sh/postrender-filename: f}}}"
  changes: {Service/a: {metadata.annotations: {a: b, postrenderer.helm.sh/postrender-filename: f}}}

- {name: overlapping paths, step: "fields: {set: {'a[*].b': 1, 'a[0]': 2}}", status: 2, says: [overlap], output: ""}
- {name: a malformed path, step: "fields: {remove: 'a[b'}", status: 2, says: [malformed at character 2], output: ""}
- {name: a JSON pointer, step: "fields: {set: {/spec/replicas: 2}}", status: 2, says: [JSON pointers], output: ""}
- {name: a dotted label, step: "fields: {remove: metadata.labels.example.com/a}", status: 2, says: ['labels["example.com/a"]'], output: ""}
- {name: a wrong label value, step: "fields: {set: {metadata.labels.a: b c}}", status: 2, says: [label value], output: ""}

- name: in a custom resource, text is written where Kubernetes' own kinds want it
  step: "fields: {set: {spec.template: {metadata: {labels: {a.io/v: 1.10}}, spec: {containers: [{args: [1], env: [{value: no}], stdin: no}]}}}}"
  input: "{apiVersion: example.com/v1, kind: Thing, metadata: {name: t}}"
  changes:
    Thing/t:
      spec.template: {metadata: {labels: {a.io/v: "1.10"}}, spec: {containers: [{args: ["1"], env: [{value: "no"}], stdin: false}]}}

- name: a miss inside a Secret's string names nothing that stands there
  step: "fields: {within: stringData.a, set: {'users[password=hunter].role': x, 'hunter[0]': x}}"
  input: "{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {a: '{users: [{password: hunter2}], hunter3: []}'}}"
  status: 1
  says: [Secret a]
  hides: [hunter2, hunter3]

- name: an emptied list stays in a chart's values, or the chart's default would come back
  step: "fields: {remove: ['spec.values.tolerations[key=a]', 'spec.source.helm.valuesObject.env[*]']}"
  input: "{apiVersion: example.com/v1, kind: Release, metadata: {name: a}, spec: {values: {tolerations: [{key: a}]}, source: {helm: {valuesObject: {env: [a]}}}}}"
  changes: {Release/a: {spec.values.tolerations: [], spec.source.helm.valuesObject.env: []}}

- name: a flag whose value is skipped gets a warning
  step: "fields: {append: {'spec.containers[*].args': [--retries, 3]}}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, args: [--workers, '3']}]}}"
  says: ["spec.containers[0].args already has", use args]

- name: broken YAML in a Secret is reported by its line alone
  input: '{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {c: "a: 1\nb: *hunter2"}}'
  step: "fields: {within: stringData.c, set: {x: 1}}"
  status: 1
  says: ["stringData.c, line 2: it is not one document of YAML or JSON"]

- name: a nested key beside its dotted twin gets a warning
  step: "fields: {within: data.f, set: {a.b.c: 2}}"
  input: "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {f: \"a:\\n  b.c: 1\\n\"}}"
  says: ["a[\"b.c\"] stays", "dotted-key"]

- name: so does a dotted key that a patch puts beside nested ones
  step: "patch: {within: data.f, merge: {a.b: 2}}"
  input: "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {f: \"a:\\n  b: 1\\n\"}}"
  says: ["[\"a.b\"] is new"]

- name: a removal that misses a dotted key gets a warning
  step: "fields: {within: data.f, remove: a.b}"
  input: "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {f: \"a.b: 1\\n\"}}"
  output: "same"
  says: ["write [\"a.b\"]"]

- name: a step may move a setting to its other spelling
  step: "fields: {within: data.f, remove: a.b, set: {'[\"a.b\"]': 2}}"
  input: "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {f: \"a:\\n  b: 1\\n\"}}"
  prints: ["a.b: 2"]

- name: INI is plain text
  step: "fields: {within: data.f, set: {a: 2}}"
  input: "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {f: \"; top\\n[server]\\n\\nport = 1\\n\"}}"
  status: 1
  says: ["plain text", "replace"]
