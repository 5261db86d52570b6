- name: only the line with the text changes
  step: "replace: {from: cache 30, to: cache 300, in: data.Corefile}"
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: dns, annotations: {note: cache 30}}
    data:
      Corefile: |
        .:53 {
            cache 30
        }
  diff: |
    -        cache 30
    +        cache 300

- name: identities, labels, selectors, bookkeeping and CRDs are spared
  step: "replace: {from: old, to: new}"
  input: &all |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: old, namespace: old, labels: {app: old}, annotations: {url: old.example, meta.helm.sh/release-name: old}}
    spec:
      selector: {matchLabels: {app: old}}
      template:
        metadata: {labels: {app: old}}
        spec: {nodeSelector: {pool: old}, containers: [{name: c, args: [--peer=old]}]}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {selector: old, old: x}}
    ---
    {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: d}, spec: {group: old.example}}
  changes:
    Deployment/old: {metadata.annotations.url: new.example, "$pod.containers[0].args": [--peer=new]}
    ConfigMap/c: {data.selector: new}
  once: true

- name: a path reaches what is spared otherwise, and skips data of another shape
  step: "replace: {from: old, to: new, in: [spec.group, spec.template.spec.nodeSelector, data.selector.deeper]}"
  input: *all
  changes:
    Deployment/old: {$pod.nodeSelector.pool: new}
    CustomResourceDefinition/d: {spec.group: new.example}

- name: a Secret is edited through its base64, and binary data stays
  step: "replace: {from: db, to: pg, in: [data, stringData]}"
  input: "{apiVersion: v1, kind: Secret, metadata: {name: s}, data: {url: ZGI6NTQzMg==, key: //db}, stringData: {host: db}}"
  changes: {Secret/s: {data.url: cGc6NTQzMg==, stringData.host: pg}}

- name: text that is found nowhere is a miss
  step: "replace: {from: nowhere, to: old}"
  input: *all
  status: 1
  says: ["no such text"]

- name: with a path, the new text counts as found
  step: "replace: {from: nowhere, to: old, in: data}"
  input: *all
  output: "same"

- name: an empty text does not
  step: "replace: {from: nowhere, to: '', in: data}"
  input: *all
  status: 1
  says: ["matched no resource"]

- name: a match inside the new text stays beside one that changes
  step: "replace: {from: db, to: my-db-1}"
  input: "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {f: \"my-db-1 db\"}}"
  prints: ["my-db-1 my-db-1"]

- name: a result that would change again is refused, without showing a Secret
  step: "replace: {from: ab, to: a}"
  input: "{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {k: xyzabb}}"
  status: 1
  says: ["stringData.k", "each run"]
  hides: ["xyz"]

- name: without regex, all characters stand for themselves
  step: "replace: {from: a.c, to: '\\1$1'}"
  input: "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {f: \"abc a.c\"}}"
  changes: {"ConfigMap/a": {"data.f": "abc \\1$1"}}
  once: true

- name: a pattern has groups, and matches at each line
  step: "replace: {regex: true, from: '^(?P<host>\\w+)\\.(svc)', to: '\\g<host>.\\2.local'}"
  input: "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {f: \"a.svc\\nb.svc\\n\"}}"
  changes: {"ConfigMap/a": {"data.f": "a.svc.local\nb.svc.local\n"}}

- name: an empty match adds a line once
  step: "replace: {regex: true, from: '\\Z', to: 'last\\n', in: data.f}"
  input: "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {f: \"first\\n\"}}"
  changes: {"ConfigMap/a": {"data.f": "first\nlast\n"}}

- name: with a path, the result of a pattern counts as found
  step: "replace: {regex: true, from: 'http://(\\w+)', to: 'https://\\1', in: data}"
  input: "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {f: \"http://a\"}}"
  prints: ["https://a"]

- name: an empty text to find
  step: "replace: {from: '', to: a}"
  status: 2
  says: ["is empty"]

- name: a broken pattern
  step: "replace: {regex: true, from: '(', to: a}"
  status: 2
  says: ["not a regular expression"]

- name: a group that is not there
  step: "replace: {regex: true, from: a, to: '\\1'}"
  status: 2
  says: ["the group 1"]

- name: an unknown escape
  step: "replace: {regex: true, from: a, to: '\\d'}"
  status: 2
  says: ["unknown escape"]

- name: a pattern too large to compile
  step: "replace: {regex: true, from: '((a{999}){999}){999}', to: a}"
  status: 2
  says: ["repeats"]

- name: a pattern for everything matches once
  step: "replace: {regex: true, from: '.*', to: new, in: data.f}"
  input: "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {f: old}}"
  changes: {ConfigMap/a: {data.f: new}}

- name: a group in Go's spelling is not written as text
  step: "replace: {regex: true, from: '(a)b', to: '${1}c'}"
  status: 2
  says: ['write \1']
