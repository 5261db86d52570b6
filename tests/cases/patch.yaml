- define:
  - &two |
    {apiVersion: v1, kind: Service, metadata: {name: a, namespace: x}, spec: {ports: [{name: http, port: 80}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: b, namespace: x}, spec: {type: NodePort}}
  - &custom |
    apiVersion: example.com/v1
    kind: Thing
    metadata: {name: a}
    spec:
      parts: [{name: a, size: 1}, {name: b, size: 2}]
      hosts: [one]
      rules: [{host: one}]
  - &secret "{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {password: hunter2, app.json: '{\"token\": \"hunter3\"}'}}"

- name: add creates missing annotations, whose values are text
  step: "{patch: {json: [{op: add, path: /metadata/annotations/a.io~1v, value: 1.10, note: ignored}]}, match: {name: a}}"
  input: *two
  changes: {Service/a: {metadata.annotations: {a.io/v: "1.10"}}}

- name: add creates no other parent
  step: "patch: {json: [{op: add, path: /metadata/labels/a, value: b}]}"
  input: *two
  status: 1
  says: [step 1 (patch), Service x/a, /metadata/labels does not exist]

- name: a patch may be a string
  profile: |
    steps:
    - match: {name: b}
      patch:
        json: |
          - {op: replace, path: /spec/type, value: ClusterIP}
  input: *two
  changes: {Service/b: {spec.type: ClusterIP}}

- name: a failed test shows neither value
  step: "patch: {json: [{op: test, path: /stringData/password, value: hunter9}]}"
  input: *secret
  status: 1
  says: [/stringData/password]
  hides: [hunter]

- name: a missing target inside a Secret's string shows no value
  step: "patch: {within: 'stringData[\"app.json\"]', json: [{op: remove, path: /token/0}]}"
  input: *secret
  status: 1
  says: ['stringData["app.json"]', /token is a string]
  hides: [hunter]

- name: embedded JSON stays JSON, and its numbers stay numbers
  step: "patch: {within: 'stringData[\"app.json\"]', merge: {kind: 1, labels: {a: 2}, token: null}}"
  input: *secret
  changes: {Secret/a: {'stringData["app.json"]': '{"kind": 1, "labels": {"a": 2}}'}}

- name: a merge patch replaces lists, and is its own match
  step: "patch: {merge: {kind: Service, metadata: {name: a}, spec: {ports: [{port: 81}], type: null}}}"
  input: *two
  changes: {Service/a: {spec.ports: [{port: 81}]}}

- name: the step's match wins over the patch's identity
  step: "{patch: {strategic: {apiVersion: apps/v1, kind: Any, metadata: {name: all, namespace: z, labels: {v: 1.10}}}}, match: {name: b}}"
  input: *two
  changes: {Service/b: {metadata.labels: {v: "1.10"}}}

- name: a patch whose target is gone is a miss
  step: "patch: {strategic: {kind: Service, metadata: {name: c}, spec: {type: NodePort}}}"
  input: *two
  status: 1
  says: [matched no resource]

- name: a patch that reads the resource is still its own match
  step: "patch: {strategic: {metadata: {name: a, labels: {of: '${{ resource.metadata.name }}'}}}}"
  input: *two
  changes: {Service/a: {metadata.labels: {of: a}}}

- name: each document of a file patches its own resource
  step: "patch: {file: patches.yaml}"
  once: true
  files:
    patches.yaml: |
      {apiVersion: v1, kind: Service, metadata: {name: a, namespace: x, labels: {v: 1.10}}}
      ---
      {apiVersion: v1, kind: Service, metadata: {name: b}, $patch: delete}
  input: *two
  data: "{apiVersion: v1, kind: Service, metadata: {name: a, namespace: x, labels: {v: '1.10'}}, spec: {ports: [{name: http, port: 80}]}}"

- name: each document of a file must find its resource
  step: "patch: {file: patches.yaml}"
  files: {patches.yaml: "{kind: Service, metadata: {name: a}}\n---\n{kind: Secret, metadata: {name: b}}\n"}
  input: *two
  status: 1
  says: [Secret b]

- name: a file may hold operations
  step: "{patch: {file: ops.json}, match: {name: b}}"
  files: {ops.json: '[{"op": "add", "path": "/spec/type", "value": "ClusterIP"}]'}
  input: *two
  changes: {Service/b: {spec.type: ClusterIP}}

- name: in a custom resource, named entries merge and other lists are replaced
  step: "patch: {strategic: {spec: {parts: [{name: a, $patch: delete}, {name: b, color: red}, {name: c}], hosts: [two], rules: [{host: two}]}}}"
  input: *custom
  changes: {Thing/a: {spec: {parts: [{name: b, size: 2, color: red}, {name: c}], hosts: [two], rules: [{host: two}]}}}

- name: a deletion from a list without a merge key fails
  step: "patch: {strategic: {spec: {rules: [{host: one, $patch: delete}]}}}"
  input: *custom
  status: 1
  says: [spec.rules has no merge key]

- name: an entry without its merge key fails
  step: "patch: {strategic: {metadata: {name: a}, spec: {ports: [{name: http, nodePort: 30000}]}}}"
  input: *two
  status: 1
  says: [spec.ports in the patch has no port]

- name: a likely slip gets a warning
  step: "patch: {strategic: {spec: {containers: [{name: ap, tty: true}], volumes: [{name: v, secret: {secretName: s}}]}}}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: app}], volumes: [{name: v, emptyDir: {}}]}}"
  says: ["'ap' without an image", emptyDir]

- {name: a deletion of everything, step: "patch: {strategic: {$patch: delete}}", status: 2, says: [every resource], output: ""}
- {name: an unknown directive, step: "patch: {strategic: {spec: {$patch: drop}}}", status: 2, says: [spec.$patch], output: ""}
- {name: an unknown operation, step: "patch: {json: [{op: append, path: /a, value: b}]}", status: 2, says: [operation 1], output: ""}
- {name: a malformed pointer, step: "patch: {json: [{op: remove, path: spec.a}]}", status: 2, says: [not a JSON pointer], output: ""}
- {name: operations as a merge patch, step: "patch: {merge: [{op: remove, path: /a}]}", status: 2, says: [under 'json'], output: ""}
- {name: broken text, step: "patch: {strategic: 'a: [b'}", status: 2, says: [the patch, line], output: ""}
- {name: two sorts, step: "patch: {json: [], merge: {}}", status: 2, says: [exactly one], output: ""}

- name: a miss inside a Secret's string suggests none of its keys
  step: "patch: {within: stringData.a, json: [{op: remove, path: /hunter}]}"
  input: "{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {a: 'hunter2: admin'}}"
  status: 1
  says: [Secret a, /hunter does not exist]
  hides: [hunter2]

- name: a deleted selector never comes to select every pod
  step: "patch: {strategic: {spec: {selector: {$patch: delete}}}}"
  input: "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: a}, spec: {minAvailable: 1, selector: {matchLabels: {a: b}}}}"
  changes: {PodDisruptionBudget/a: {spec.selector: absent}}

- name: a port that takes the place of another protocol gets a warning
  step: "patch: {strategic: {spec: {ports: [{name: udp, port: 53, protocol: UDP}]}}}"
  input: "{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{name: tcp, port: 53}]}}"
  says: ["from TCP into UDP"]
  once: true

- name: a named port may change its protocol
  step: "patch: {strategic: {spec: {ports: [{name: dns, port: 53, protocol: UDP}]}}}"
  input: "{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{name: dns, port: 53}]}}"
  prints: ["UDP"]

- name: a deletion that takes both protocols gets a warning
  step: "patch: {strategic: {spec: {ports: [{port: 53, protocol: UDP, $patch: delete}]}}}"
  input: "{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{name: a, port: 53}, {name: b, port: 53, protocol: UDP}, {name: c, port: 80}]}}"
  says: ["deletes more of spec.ports than UDP"]

- name: a variable that lands ahead of one that it uses gets a warning
  step: "patch: {strategic: {spec: {containers: [{name: c, env: [{name: URL, value: $(HOST)}]}]}}}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: c, env: [{name: HOST, value: h}]}]}}"
  says: ["$(HOST) in URL", "env-order"]

- name: an edit of a copy that a later one outranks gets a warning
  step: "patch: {strategic: {spec: {containers: [{name: c, env: [{name: A, value: new}]}]}}}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: c, env: [{name: A, value: x}, {name: A, value: z}]}]}}"
  says: ["the last overrides"]

- name: a part of an entry without a merge key loses the rest, with a warning
  step: "patch: {strategic: {spec: {volumeClaimTemplates: [{metadata: {name: d}, spec: {storageClassName: s}}]}}}"
  input: "{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a}, spec: {volumeClaimTemplates: [{metadata: {name: d}, spec: {accessModes: [ReadWriteOnce]}}]}}"
  says: ["loses volumeClaimTemplates[0].spec.accessModes"]

- name: a toleration that replaces the others gets a warning
  step: "patch: {strategic: {spec: {tolerations: [{key: b, operator: Exists}]}}}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {tolerations: [{key: a, operator: Exists}]}}"
  says: ["keeps none of its entries"]

- name: a rule that replaces a role's only one gets a warning
  step: "patch: {strategic: {rules: [{apiGroups: [''], resources: [pods], verbs: [get]}]}}"
  input: "{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: a}, rules: [{apiGroups: [''], resources: [events], verbs: [create]}]}"
  says: ["keeps none of its entries"]

- name: a list that is restated in part is meant so
  step: "patch: {strategic: {spec: {tolerations: [{key: b, operator: Exists}]}}}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {tolerations: [{key: a, operator: Exists}, {key: b, operator: Exists}]}}"
  hides: ["key: a"]

- name: a list that is replaced by request gets no warning
  step: "patch: {strategic: {spec: {tolerations: [{$patch: replace}, {key: b, operator: Exists}]}}}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {tolerations: [{key: a, operator: Exists}]}}"
  hides: ["key: a"]

- name: entries are deleted from a list of strings by value
  step: "patch: {strategic: {metadata: {$deleteFromPrimitiveList/finalizers: [a.io/c, a.io/a, a.io/z]}}}"
  input: "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, finalizers: [a.io/a, a.io/b, a.io/c]}}"
  changes: {ConfigMap/a: {metadata.finalizers: [a.io/b]}}
