- define:
    - &label 'labels: {set: {team: net}}'
    - &against [diff, --against, old.yaml]
    - &same [diff, --against, old.yaml, --exit-code]
    - &stat [diff, --against, old.yaml, --stat]
    - &map "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {key: x}}\n"

- name: order, layout, comments and wrappers do not count
  args: *same
  files:
    old.yaml: "\uFEFF# old\r\nkind: List\r\napiVersion: v1\r\nitems:\r\n- {kind: A, apiVersion: a.io/v1, metadata: {name: b}, one: 1.0, two: yes}\r\n- {data: {key: 'x'}, apiVersion: v1, kind: ConfigMap, metadata: {name: a}}"
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {key: x}}
    ---
    {"apiVersion": "a.io/v1", "kind": "A", "metadata": {"name": "b"}, "two": true, "one": 1}
  output: "0 resources changed, 2 unchanged\n"

- name: a type, a list's order and a last newline count
  args: *against
  files:
    old.yaml: '{apiVersion: a.io/v1, kind: A, metadata: {name: a}, flag: true, list: [a, b], port: 80, text: "a\nb\n"}'
  input: '{apiVersion: a.io/v1, kind: A, metadata: {name: a}, flag: 1, list: [b, a], port: "80", text: "a\nb"}'
  prints: ["-flag: true\n+flag: 1\n", "+  - ", "+port: \"80\"\n+text: |-\n   a\n"]

- name: resources are paired by group, kind, namespace and name
  args: [diff, --against, old, --stat, -n, shop]
  files:
    old/a.yaml: "{apiVersion: a.io/v1, kind: A, metadata: {name: version}}"
    old/b/c.json: '{"apiVersion": "v1", "kind": "Service", "metadata": {"name": "moved", "namespace": "one"}}'
    old/d.yaml: "{apiVersion: v1, kind: Service, metadata: {name: stated}}"
    old/kustomization.yaml: "resources: [a.yaml]"
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: stated, namespace: shop}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: moved, namespace: two}}
    ---
    {apiVersion: a.io/v2, kind: A, metadata: {name: version}}
  output: |
    changed  Service stated     1 field
    added    Service two/moved
    changed  A version          1 field
    dropped  Service one/moved
    2 resources changed, 1 added, 1 dropped, 0 unchanged

- name: resources of one identity are paired by their data, and hooks with hooks
  args: *stat
  files:
    old.yaml: |
      {apiVersion: v1, kind: Pod, metadata: {generateName: run-}, step: 1}
      ---
      {apiVersion: v1, kind: Pod, metadata: {generateName: run-}, step: 2}
      ---
      {apiVersion: v1, kind: Pod, metadata: {name: a, annotations: {helm.sh/hook: test}}, step: 1}
      ---
      {apiVersion: v1, kind: Pod, metadata: {name: a}, step: 1}
  input: |
    {apiVersion: v1, kind: Pod, metadata: {generateName: run-}, step: 2}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: a}, step: 2}
    ---
    {apiVersion: v1, kind: Pod, metadata: {generateName: run-}, step: 1}
  output: |
    changed  Pod a  1 field
    dropped  Pod a
    1 resource changed, 1 dropped, 2 unchanged

- name: the steps run on the input alone
  args: [diff, --against, old.yaml, --format, json, --exit-code]
  step: *label
  files: {old.yaml: *map}
  input: *map
  status: 1
  prints: ['"file": "old.yaml"', '"path": "/metadata/labels"', '"steps": []']

- name: a Secret of either render is masked, also in a List and under an anchor
  args: *against
  files:
    old.yaml: |
      apiVersion: v1
      kind: SecretList
      items:
      - {metadata: {name: gone}, data: {key: hush1}}
      - {metadata: {name: db}, stringData: {key: hush2, same: hush3, map: {hush4}}}
  input: |
    apiVersion: v1
    kind: Secret
    metadata: {name: db, labels: {copy: &a hush5}}
    stringData: {key: *a, same: hush3, map: {hush6}}
  prints: ['-  key: "*** (before)"', '+  key: "*** (after)"', '   same: "***"', Secret gone]
  hides: [hush]

- name: a value starts no workflow command in a log
  args: [diff]
  step: *label
  input: "apiVersion: v1\nkind: ConfigMap\ndata:\n  a: |\n    ::1 localhost ##[error]x\n    ::error file=a::x\nmetadata: {name: a}\n"
  prints: ["     ::1 localhost ##\\x5berror]x\n     \\x3a:error file=a::x\n"]

- {name: a missing earlier render, args: *against, input: *map, status: 2, says: [cannot read old.yaml, /dev/null]}
- {name: an empty earlier render, args: *against, files: {old.yaml: "# none"}, input: *map, status: 1, says: [--allow-empty], output: ""}
- {name: a new release, args: [diff, --against, /dev/null, --allow-empty], input: *map, prints: ["+  key: x", 1 added]}
- {name: an empty input is still an error, args: *against, files: {old.yaml: *map}, status: 1, says: [the input contains no], output: ""}
- name: a broken earlier render
  args: *against
  files: {old.yaml: "apiVersion: v1\nkind: Secret\nmetadata:\n  name: a\ndata:\n  key: 'hush\n"}
  input: *map
  status: 1
  says: ["old.yaml:"]
  hides: [hush]
- {name: stdin twice, args: [diff, --against, "-"], status: 2, says: [name the input with -f]}
- {name: an export against a render, args: [diff, --against, a, --format, flux], status: 2, says: [exclude each other]}
- {name: an overview in JSON, args: [diff, --stat, --format, json], status: 2, says: [text or markdown]}
- {name: text into a file, args: [diff, --into, a, --format, text], status: 2, says: [the file decides]}
- {name: into a missing file, args: [diff, --into, a.yaml], step: *label, status: 2, says: [cannot read a.yaml]}
- {name: pruning without a directory, args: [--prune], step: *label, status: 2, says: [needs --output-dir]}
- {name: stdout as the directory, args: [--output-dir, '-'], step: *label, status: 2, says: [needs a directory]}
- {name: a file as the directory, args: [--output-dir, a], files: {a: ""}, step: *label, status: 2, says: [needs a directory]}

- name: an overview says what each step did to each resource
  args: [diff, --stat]
  profile: |
    steps:
      - add: {resources: [{apiVersion: v1, kind: Namespace, metadata: {name: b}}]}
      - fields: {set: {metadata.labels.a: b}}
      - {drop: {}, match: {name: a}}
      - labels: {remove: [absent]}
  input: *map
  output: |
    profile.yaml:2: step 1 (add)     added    Namespace b
    profile.yaml:3: step 2 (fields)  changed  ConfigMap a  1 field
    profile.yaml:3: step 2 (fields)  changed  Namespace b  1 field
    profile.yaml:4: step 3 (drop)    dropped  ConfigMap a
    profile.yaml:5: step 4 (labels)  changed  nothing
    0 resources changed, 1 added, 1 dropped, 0 unchanged

- name: a warning of an export can fail it
  args: [diff, --format, flux, --warnings-as-errors]
  step: "fields: {set: {data.key: '${HOME}'}}"
  input: *map
  status: 1
  says: ["[flux-substitution]", "substitute: disabled", "$${HOME}"]
  output: ""

- name: a step accepts a warning of an export
  args: [diff, --format, flux, --warnings-as-errors]
  step: "{fields: {set: {data.key: '${cluster}'}}, ignoreWarnings: [flux-substitution]}"
  input: *map
  prints: ["${cluster}"]

- name: the values beside a last block scalar are still tested
  args: [diff, --format, flux]
  step: "fields: {remove: [data]}"
  input: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  a: |\n    one\n  b: |\n    two\n"
  prints: ['{op: test, path: /data/a, value: "one\n"}']
  hides: [two]

- name: a directory's resources are known by their content
  args: [diff, --stat, -f, repo]
  step: *label
  files:
    repo/flux/kustomization.yaml: "{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux}}"
    repo/group.yaml: "apiVersion: builtin.example.com/v1\nkind: A\nmetadata: {name: group}\n"
    repo/Chart.yaml: "{apiVersion: a.io/v1, kind: Chart, metadata: {name: chart}}"
    repo/templates/a.yaml: "{apiVersion: a.io/v1, kind: Template, metadata: {name: template}}"
    repo/kustomization.yaml: "resources: [both.yaml]\nconfigMapGenerator: [{files: [both.yaml]}]\n"
    repo/both.yaml: *map
    repo/transformer.yaml: "apiVersion: builtin\nkind: LabelTransformer\nmetadata: {name: tool}\n"
  prints: ["5 resources changed, 0 unchanged"]
  hides: [tool]

- name: a namespace that only one render states is a change, where that leaves no doubt
  args: *stat
  files:
    old.yaml: |
      {apiVersion: v1, kind: Service, metadata: {name: gains}}
      ---
      {apiVersion: v1, kind: Service, metadata: {name: loses, namespace: shop}}
      ---
      {apiVersion: v1, kind: Service, metadata: {name: two}}
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: gains, namespace: shop}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: loses}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: two, namespace: a}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: two, namespace: b}}
  output: |
    changed  Service gains       1 field
    changed  Service shop/loses  1 field
    added    Service a/two
    added    Service b/two
    dropped  Service two
    2 resources changed, 2 added, 1 dropped, 0 unchanged

- name: the earlier render is no part of the input's directory
  args: [diff, -f, repo, --against, repo/rendered]
  files: {repo/a.yaml: *map, repo/rendered/configmap-a.yaml: *map}
  output: "0 resources changed, 1 unchanged\n"

- name: a directory's sources are not split again along with their copies
  args: [-f, out, --output-dir, out]
  step: *label
  files: {out/all.yaml: *map, out/configmap-a.yaml: *map, out/.postrender-files: configmap-a.yaml}
  status: 1
  says: [out/all.yaml, separate directories]

- name: a name starts no workflow command in an error
  step: "require: {that: 'false'}"
  input: '{apiVersion: v1, kind: ConfigMap, metadata: {name: "a\n::error::b\e[2J"}}'
  status: 1
  says: ['\x3a:error::b\x1b[2J']
