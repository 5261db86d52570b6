- define:
  - &pod |
    apiVersion: v1
    kind: Pod
    metadata: {name: a}
    spec:
      initContainers:
      - name: setup
      containers:
      - name: app
        env:
        - name: URL
          value: $(HOST)/$$(LITERAL)
        - name: TOKEN  # from the chart
          value: old

- name: values are strings as typed, and a variable keeps its place
  step: "env: {set: {TOKEN: 1.10, LITERAL: yes}}"
  input: *pod
  diff: |
    -      value: old
    +      value: "1.10"
    +    - name: LITERAL
    +      value: "yes"

- name: valueFrom replaces value
  step: "env: {set: {TOKEN: {valueFrom: {secretKeyRef: {name: s, key: 1}}}}}"
  input: *pod
  changes: {Pod/a: {"spec.containers[0].env[1]": {name: TOKEN, valueFrom: {secretKeyRef: {name: s, key: "1"}}}}}

- name: new variables stand ahead of their users, whatever the order of the map
  step: "env: {set: {DOMAIN: example.com, HOST: db.$(DOMAIN)}}"
  input: *pod
  changes:
    Pod/a:
      spec.containers[0].env:
      - {name: DOMAIN, value: example.com}
      - {name: HOST, value: db.$(DOMAIN)}
      - {name: URL, value: $(HOST)/$$(LITERAL)}
      - {name: TOKEN, value: old}

- name: a reference that cannot be expanded gets a warning
  step: "env: {set: {URL: $(TOKEN)}}"
  input: *pod
  says: [$(TOKEN) in URL will not be expanded]

- name: a list that removal empties goes, and none is made
  step: "env: {remove: '*', init: true}"
  input: *pod
  changes: {Pod/a: {"spec.containers[0].env": absent}}

- name: a named container may be an init container
  step: "env: {set: {A: ''}, container: 'set*'}"
  input: *pod
  changes: {Pod/a: {"spec.initContainers[0].env": [{name: A, value: ""}]}}

- name: of several copies the last stays
  step: "env: {set: {A: new}}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: c, env: [{name: A, value: x}, {name: B}, {name: A, value: z}]}]}}"
  changes: {Pod/a: {"spec.containers[0].env": [{name: B}, {name: A, value: new}]}}

- {name: a wrong name, step: "env: {set: {A=B: c}}", status: 2, says: [not a valid name], output: ""}
- {name: a wrong source, step: "env: {set: {A: {valueFrom: {secretRef: {name: s}}}}}", status: 2, says: [secretKeyRef], output: ""}

- name: the copy that stays is ahead of an entry that uses it
  step: "env: {set: {A: new}}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{env: [{name: A, value: x}, {name: B, value: $(A)}, {name: A, value: z}]}]}}"
  prints: ["[{name: A, value: new}, {name: B, value: $(A)}]"]

- name: a removed variable that is still used gets a warning
  step: "env: {remove: [A, B]}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{args: [--a=$(A), $$(B)], env: [{name: A, value: x}, {name: B, value: z}]}]}}"
  says: ["still uses $(A)", dangling-reference]
  once: true

- name: a new variable goes ahead of a value to which it is appended
  step: "env: {set: {HEAP: 1g}, append: {OPTS: -Xmx$(HEAP)}}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{env: [{name: OPTS, value: -ea}]}]}}"
  prints: ["[{name: HEAP, value: 1g}, {name: OPTS"]

- name: append follows the separator that a value has
  step: "env: {append: {FEATURES: b c, NO_PROXY: [b, c], OPTS: -ea}}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{env: [{name: FEATURES, value: 'a,b'}, {name: NO_PROXY, value: 'a b'}, {name: OPTS, value: '-Dx=a,b'}]}]}}"
  prints: ["'a,b,c'", "'a b c'", "'-Dx=a,b -ea'"]

- name: a new PATH hides the image's, with a warning
  step: "env: {append: {PATH: /opt/bin}}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{name: c}]}}"
  says: ["PATH from the image"]
  once: true

- name: variables that use each other are all added
  step: "env: {set: {A: $(B), B: $(A)}}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{name: c}]}}"
  prints: ["name: A", "name: B"]
  says: ["env-order"]

- name: append adds only the words that are missing
  step: "env: {append: {OPTS: -Da=1 -Db='x y' -Dc=3}}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{env: [{name: OPTS, value: '-Da=1 -Dc=30'}]}]}}"
  prints: ["-Da=1 -Dc=30 -Db=''x y'' -Dc=3'"]

- name: append keeps a flag with its value
  step: "env: {append: {OPTS: [--add-opens a, --add-opens b]}}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{env: [{name: OPTS, value: --add-opens a}]}]}}"
  prints: ["--add-opens a --add-opens b}"]

- name: append joins hosts by commas and paths by colons
  step: "env: {append: {no_proxy: [.svc, localhost], PATH: /opt/bin}}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{env: [{name: no_proxy, value: 'localhost,'}, {name: PATH, value: '/bin'}]}]}}"
  prints: ["'localhost,.svc'", "'/bin:/opt/bin'"]

- name: append edits the last copy, which may build on the first
  step: "env: {append: {A: z}}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{env: [{name: A, value: x}, {name: A, value: $(A) w}]}]}}"
  prints: ["[{name: A, value: x}, {name: A, value: $(A) w z}]"]

- name: append adds a missing variable, and says what that may hide
  step: "env: {append: {A: z}}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{envFrom: [{configMapRef: {name: c}}]}]}}"
  prints: ["{name: A, value: z}"]
  says: ["overridden-value"]

- name: nothing can be appended to valueFrom
  step: "env: {append: {A: z}}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{env: [{name: A, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]}]}}"
  status: 1
  says: ["comes from valueFrom"]

- name: a merged variable goes ahead of its user too
  step: "containers: {merge: {env: [{name: HOST, value: h}, {name: Z, value: z}]}}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{name: c, env: [{name: URL, value: $(HOST)}]}]}}"
  prints: ["[{name: HOST, value: h}, {name: URL, value: $(HOST)}, {name: Z, value: z}]"]

- name: a new init container goes ahead of all that are listed after it
  step: "pod: {merge: {initContainers: [{name: x, image: x}, {name: c}, {name: b}, {name: z, image: z}]}}"
  input: "{apiVersion: v1, kind: Pod, spec: {initContainers: [{name: a}, {name: b}, {name: c}]}}"
  prints: ["[{name: a}, {name: x, image: x}, {name: b}, {name: c}, {name: z, image: z}]"]
