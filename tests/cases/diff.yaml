- define:
  - &chart |
    # Source: shop/templates/web.yaml
    apiVersion: v1
    kind: Service
    metadata:
      name: web
      namespace: shop
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
      labels:
        team: net
  - &label "labels: {set: {team: net}}"
  - &list |
    apiVersion: v1
    kind: List
    items:
    - apiVersion: v1
      kind: Service
      metadata:
        name: a
    - apiVersion: v1
      kind: Service
      metadata:
        name: b
    - apiVersion: v1
      kind: Service
      metadata:
        name: c  # last

- name: heads each change with its resource, template and steps
  args: [diff]
  profile: |
    steps:
      - name: tag the team
        labels: {set: {team: net}}
      - annotations: {remove: [absent]}
  input: *chart
  output: |
    # Service shop/web (shop/templates/web.yaml)
    # changed by step 1 (tag the team) at profile.yaml:2
    --- <stdin>
    +++ <stdin>
    @@ -4,3 +4,5 @@
     metadata:
       name: web
       namespace: shop
    +  labels:
    +    team: net

    1 resource changed, 1 unchanged

- name: gives a patch for each resource as JSON
  args: [diff, --format, json]
  step: "{name: tag, labels: {set: {team: ops}}}"
  input: *chart
  data: |
    - {apiVersion: v1, kind: Service, name: web, namespace: shop, file: <stdin>, line: 2, change: changed,
       template: shop/templates/web.yaml, steps: [tag], patch: [{op: add, path: /metadata/labels, value: {team: ops}}]}
    - {apiVersion: v1, kind: ConfigMap, name: settings, namespace: null, file: <stdin>, line: 8, change: changed,
       template: null, steps: [tag], patch: [{op: replace, path: /metadata/labels/team, value: ops}]}

- name: --exit-code gives 1 for a change
  args: [diff, --exit-code]
  step: *label
  input: *chart
  status: 1
  prints: ["+    team: net"]

- name: --exit-code gives 0 without one
  args: [diff, --exit-code]
  step: "labels: {remove: [absent]}"
  input: *chart
  output: "0 resources changed, 2 unchanged\n"

- name: JSON without a change is an empty list
  args: [diff, --format=json, --exit-code]
  step: "labels: {remove: [absent]}"
  input: *chart
  output: "[]\n"

- name: steps that undo each other are no change
  args: [diff, --exit-code, -e, "labels: {set: {a: b}}"]
  step: "labels: {remove: [a]}"
  input: *chart
  prints: [0 resources changed]

- name: a failure after a change prints no diff
  args: [diff, -e, *label]
  step: "{labels: {set: {a: b}}, match: {name: absent}}"
  input: *chart
  status: 1
  output: ""

- name: each item of a List has its own diff
  args: [diff, -e, "{drop: {}, match: {name: a}}"]
  step: "{labels: {set: {team: net}}, match: {name: c}}"
  input: *list
  output: |
    # Service a
    # dropped by step 1 (drop) at -e
    --- <stdin>
    +++ /dev/null
    @@ -4,4 +0,0 @@
    -- apiVersion: v1
    -  kind: Service
    -  metadata:
    -    name: a

    # Service c
    # changed by step 2 (labels) at -e
    --- <stdin>
    +++ <stdin>
    @@ -13,3 +9,5 @@
       kind: Service
       metadata:
         name: c  # last
    +    labels:
    +      team: net

    1 resource changed, 1 dropped, 1 unchanged

- name: an item of a List on one line of JSON is shown alone
  args: [diff]
  step: "{labels: {set: {team: net}}, match: {name: b}}"
  input: '{"apiVersion":"v1","kind":"ServiceList","items":[{"metadata":{"name":"a"}},{"metadata":{"name":"b"}}]}'
  prints: ["# Service b\n", "\n-{\"metadata\":{\"name\":\"b\"}}\n+{"]
  hides: ['"a"']

- name: added and dropped resources have patches of the whole
  args: [diff, --format, json, -e, "{drop: {}, match: {name: web}}"]
  step: "add: {resources: [{apiVersion: v1, kind: Namespace, metadata: {name: shop}}]}"
  input: *chart
  data: |
    - {apiVersion: v1, kind: Service, name: web, namespace: shop, file: <stdin>, line: 2, change: dropped,
       template: shop/templates/web.yaml, steps: [drop], patch: [{op: remove, path: ""}]}
    - {apiVersion: v1, kind: Namespace, name: shop, namespace: null, file: null, line: null, change: added,
       template: null, steps: [add],
       patch: [{op: add, path: "", value: {apiVersion: v1, kind: Namespace, metadata: {name: shop}}}]}

- name: carriage returns and control characters do not reach the terminal
  args: [diff]
  step: *label
  input: "apiVersion: v1\r\nkind: Service\r\nmetadata:\r\n  name: \"a\\e[2J\"\r\n"
  prints: ['# Service a\x1b[2J', "+    team: net\n"]
  hides: ["\r", "\e"]

- name: an export refuses to contain a Secret's value
  args: [diff, --format, flux]
  step: "fields: {set: {stringData.password: hunter3-value}}"
  input: &secret |
    apiVersion: v1
    kind: Secret
    metadata: {name: db}
    stringData: {password: hunter2-value}
  status: 1
  output: ""
  says: [the patch for Secret db would contain a value of a Secret]
  hides: [hunter]

- name: an export may change the rest of a Secret
  args: [diff, --format, kustomize]
  step: *label
  input: *secret
  prints: [team]
  hides: [hunter, "***"]

- name: -v reports each step
  args: [-v]
  profile: |
    steps:
      - labels: {set: {team: net}}
      - name: not here
        annotations: {set: {a: b}}
        when: resource.kind == 'Pod'
      - require: {that: "resource.kind == 'Service'"}
        onError: warn
  input: *chart
  says:
    - "profile.yaml:2: step 1 (labels): 2 matched, 1 changed, 1 already right\n"
    - "profile.yaml:3: step 2 (not here): 0 matched, 0 changed, 0 already right, 2 skipped by 'when'\n"
    - "profile.yaml:6: step 3 (require): 2 matched, 0 changed, 1 already right, 1 left after a failure\n"

- name: -v counts the selectors that follow a relabel apart
  args: [-v]
  step: "relabel: {from: app=a, to: app=b}"
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: p, labels: {app: a}}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: s}, spec: {selector: {app: a}}}
  says: ["1 matched, 1 changed, 0 already right, 1 with updated references"]

- name: a comment above a JSON Secret is masked too
  args: [diff]
  step: "labels: {set: {team: net}}"
  input: |
    # Source: shop/templates/db.yaml
    # The password is hunter2-value.
    {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "db"}, "data": {"password": "aHVudGVyMi12YWx1ZQ=="}}
  prints: [shop/templates/db.yaml, "The password is ***."]
  hides: [hunter2, aHVudGVy]

- name: a Secret whose kind is misspelt in lower case is masked
  args: [diff]
  step: "labels: {set: {team: net}}"
  input: "{apiVersion: v1, kind: secret, metadata: {name: db}, stringData: {password: hunter2}}"
  prints: [team]
  hides: [hunter2]
