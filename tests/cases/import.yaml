- name: a missing file
  args: [import, absent.yaml]
  status: 2
  says: [cannot read absent.yaml]
- name: a directory without a kustomization
  args: [import, .]
  status: 2
  says: [no kustomization.yaml]
- name: broken YAML
  args: [import, k.yaml]
  files: {k.yaml: "namespace: a\npatches: [\n"}
  status: 2
  says: ["k.yaml:"]
- name: a manifest in place of a kustomization
  args: [import, k.yaml]
  files: {k.yaml: "{apiVersion: v1, kind: Service}"}
  status: 2
  says: [Service, -f]
- name: a misspelt key
  args: [import, k.yaml]
  files: {k.yaml: "pathces: []"}
  status: 2
  says: ["did you mean 'patches'"]
- name: a missing patch file
  args: [import, k.yaml]
  files: {k.yaml: "namespace: a\npatches: [{path: gone.yaml}]"}
  status: 2
  says: ["k.yaml:2", gone.yaml]
- name: a JSON patch without a target
  args: [import, k.yaml]
  files: {k.yaml: "patches: [{patch: '[{op: remove, path: /a}]'}]"}
  status: 2
  says: [target]
- name: a glob in place of a regular expression
  args: [import, k.yaml]
  files: {k.yaml: "patches: [{target: {name: '*'}, patch: '[{op: remove, path: /a}]'}]"}
  status: 2
  says: [regular expression]
- name: all that is refused is named at once
  args: [import, k.yaml]
  files:
    k.yaml: |
      resources: ["https://example.com/repo//base?ref=v1", "https://example.com/install.yaml"]
      replacements: [{path: r.yaml}]
      secretGenerator: [{name: a, literals: [a=hunter-two]}]
      labels: [{pairs: {a: b}, fields: [{path: spec/ingress/from/podSelector/matchLabels}]}]
  status: 1
  says: ["k.yaml:2: cannot import 'replacements'", find(, secretGenerator, through a list]
  hides: [hunter-two]
- name: a remote base is input
  args: [import, k.yaml]
  files: {k.yaml: "resources: ['https://example.com/repo//base?ref=v1']\nnamespace: a"}
  prints: ["namespace: a"]
  says: ["k.yaml:1: a remote base is input"]
- name: a name to which kustomize adds a hash gets a warning
  args: [import, k.yaml]
  files:
    k.yaml: |
      resources: [base]
      patches: [{target: {kind: Pod}, patch: '[{op: add, path: /spec/volumes/-, value: {name: a, configMap: {name: settings}}}]'}]
    base/kustomization.yaml: "configMapGenerator: [{name: settings, literals: [a=b]}]"
  prints: ["steps:"]
  says: ["k.yaml:2: a base generates settings"]
- name: a cycle of components
  args: [import, a]
  files:
    a/kustomization.yaml: "{kind: Component, components: [../b]}"
    b/kustomization.yaml: "{kind: Component, components: [../a]}"
  status: 2
  says: [includes itself]
- name: several HelmReleases
  args: [import, r.yaml]
  files: {r.yaml: "kind: HelmRelease\n---\nkind: HelmRelease\n"}
  status: 2
  says: ["r.yaml:3", 2 HelmReleases]
- name: a patch that fails on the manifests
  args: [import, k.yaml, -f, "-"]
  files: {k.yaml: "patches: [{target: {kind: Secret}, patch: '[{op: test, path: /stringData/a, value: b}]'}]"}
  input: "{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {a: hunter-two}}"
  status: 1
  says: ["k.yaml:1", the value differs]
  hides: [hunter-two]
- name: no manifests
  args: [import, k.yaml, -f, "-"]
  files: {k.yaml: "namespace: a"}
  input: ""
  status: 1
  says: [no resources]
- name: a name that is a Secret's value stays an index
  args: [import, k.yaml, -f, "-"]
  files: {k.yaml: "patches: [{target: {kind: Cluster}, patch: '[{op: add, path: /spec/users/0/admin, value: true}]'}]"}
  input: |
    {apiVersion: v1, kind: Secret, metadata: {name: a}, data: {user: aHVudGVyLXR3bw==}}
    ---
    {apiVersion: example.com/v1, kind: Cluster, metadata: {name: a}, spec: {users: [{name: hunter-two}]}}
  prints: ["spec.users[0].admin"]
  hides: [hunter-two]
- name: a target that matches only a hook may still miss, as under Helm 3
  args: [import, k.yaml, -f, "-"]
  files: {k.yaml: "patches: [{target: {kind: Job}, patch: '[{op: add, path: /spec/suspend, value: true}]'}]"}
  input: "{apiVersion: batch/v1, kind: Job, metadata: {name: a, annotations: {helm.sh/hook: post-install}}, spec: {}}"
  prints: ["expect: any", "spec.suspend: true"]
- name: so may an image that only a hook has
  args: [import, k.yaml, -f, "-"]
  files: {k.yaml: "images: [{name: example.com/setup, newTag: '2'}]"}
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: a, annotations: {helm.sh/hook: post-install}}
    spec: {containers: [{name: a, image: "example.com/setup:1"}]}
  prints: ["expect: any", "example.com/setup:2"]
  says: [only in hooks]
- name: a target that matches nothing stays, with a warning
  args: [import, k.yaml, -f, "-"]
  files: {k.yaml: "patches: [{target: {kind: Job}, patch: '[{op: remove, path: /spec/a}]'}]"}
  input: "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}"
  prints: ["expect: any"]
  says: [matches nothing, import-note]
