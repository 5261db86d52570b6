- define:
    - &label "labels: {set: {team: net}}"
    - &map |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: a
    - &profile "steps: [{labels: {set: {from: file}}}]"
    - &list |
      apiVersion: config.kubernetes.io/v1
      kind: ResourceList
      items:
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: local
          annotations:
            config.kubernetes.io/local-config: 'true'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: a  # stays
          annotations:
            config.kubernetes.io/index: '1'
            internal.config.kubernetes.io/id: '2'
            old: x
      functionConfig:
        apiVersion: postrender.dev/v1
        kind: Profile
        metadata: {name: mine}
        steps:
        - labels: {set: {from: config}}
    - &secret |
      apiVersion: v1
      kind: Secret
      metadata: {name: s}
      stringData: {password: hunter2hunter2, user: somebody}

- name: a ResourceList brings its profile, which goes before the variable's
  input: *list
  env: {POSTRENDER_PROFILE: missing.yaml}
  diff: |
    +    labels:
    +      from: config

- name: an option goes before the ResourceList's profile
  input: *list
  profile: *profile
  diff: |
    +    labels:
    +      from: file

- name: a ResourceList without a profile takes the variable's
  input: "# a note\n---\n{apiVersion: config.kubernetes.io/v1, kind: ResourceList, items: [{apiVersion: v1, kind: Pod}]}"
  env: {POSTRENDER_PROFILE: p.yaml}
  files: {p.yaml: *profile}
  prints: ["from: file"]

- name: a ResourceList keeps its tracking annotations
  input: *list
  step: "fields: {remove: [metadata.annotations]}"
  data: |
    apiVersion: config.kubernetes.io/v1
    kind: ResourceList
    items:
      - {apiVersion: v1, kind: ConfigMap, metadata: {name: local, annotations: {config.kubernetes.io/local-config: "true"}}}
      - apiVersion: v1
        kind: ConfigMap
        metadata: {name: a, annotations: {config.kubernetes.io/index: "1", internal.config.kubernetes.io/id: "2"}}
    functionConfig: {apiVersion: postrender.dev/v1, kind: Profile, metadata: {name: mine}, steps: [{labels: {set: {from: config}}}]}

- name: an added resource lands in the items, and JSON stays JSON
  input: '{"apiVersion":"config.kubernetes.io/v1","kind":"ResourceList","items":[]}'
  step: "add: {resources: [{apiVersion: v1, kind: Namespace, metadata: {name: b}}]}"
  prints: ['"items":[{"apiVersion":"v1","kind":"Namespace"']

- name: a ResourceList without items is no resource
  input: "{apiVersion: config.kubernetes.io/v1, kind: ResourceList}"
  step: *label
  output: same

- name: the word ResourceList makes no host
  input: "{apiVersion: example.com/v1, kind: ResourceList, items: []}"
  step: *label
  status: 1
  says: [contains no resources]

- name: diff reads a ResourceList too
  args: [diff]
  input: *list
  prints: ["from: config"]

- name: a legacy plugin's first argument is its profile
  env: {KUSTOMIZE_PLUGIN_CONFIG_ROOT: base, POSTRENDER_PROFILE: missing.yaml}
  args: [config]
  files: {config: "steps: [{profile: real.yaml}]", base/real.yaml: *profile}
  input: *map
  changes: {ConfigMap/a: {metadata.labels: {from: file}}}

- name: a legacy plugin may get no input
  env: {KUSTOMIZE_PLUGIN_CONFIG_ROOT: .}
  args: [config]
  files: {config: *profile}
  output: ""

- name: a legacy plugin's further arguments must be options
  env: {KUSTOMIZE_PLUGIN_CONFIG_ROOT: .}
  args: [config, --nope]
  files: {config: *profile}
  status: 2
  says: [--nope, argsOneLiner]

- name: a pipe in another kustomize plugin's script must not be empty
  env: {KUSTOMIZE_PLUGIN_CONFIG_ROOT: .}
  step: *label
  status: 1
  says: [contains no resources]

- name: a first argument is no profile outside kustomize
  args: [config]
  files: {config: *profile}
  input: *map
  status: 2
  says: [config]

- name: local configuration is edited outside kustomize
  step: *label
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a, annotations: {config.kubernetes.io/local-config: 'true'}}}"
  changes: {Pod/a: {metadata.labels: {team: net}}}

- name: Helm 4 gets a separator for an empty output
  env: {HELM_PLUGIN_NAME: postrender}
  step: *label
  output: "---\n"

- name: a Helm 4 plugin may have another name
  env: {HELM_PLUGIN_NAME: mine, HELM_PLUGIN_DIR: mine}
  files: {mine/plugin.yaml: "type: postrenderer/v1"}
  step: *label
  output: "---\n"

- name: another Helm plugin's variables make no host
  env: {HELM_PLUGIN_NAME: diff, HELM_PLUGIN_DIR: diff}
  files: {diff/plugin.yaml: "name: diff"}
  step: *label
  status: 1
  says: [contains no resources]

- name: a directory's other files stay out of the stream
  args: [-f, repo]
  step: *label
  files:
    repo/a.yaml: *map
    repo/Chart.yaml: "apiVersion: v2\nname: x\n"
    repo/templates/x.yaml: "{{ toYaml .Values }}: ["
    repo/values.yaml: "kind: Deployment\nreplicas: 2\n"
    repo/list.json: "[1, 2]"
    repo/empty.yml: ""
    repo/notes.txt: "["
    repo/.github/ci.yaml: "["
    repo/profile.yaml: "apiVersion: postrender.dev/v1\nkind: Profile\nsteps: []\n"
    repo/component.yaml: "{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component}"
    repo/overlay/kustomization.yaml: "patches: [{path: ../patch.yaml}]\nconfigMapGenerator: [{files: [k=data.yaml]}]\n"
    repo/overlay/data.yaml: "["
    repo/patch.yaml: *map
  output: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: a
      labels:
        team: net

- name: a manifest in a directory that lacks its apiVersion is not skipped in silence
  args: [-f, repo]
  step: *label
  files: {repo/a.yaml: *map, repo/b.yaml: "kind: Pod\nmetadata: {name: b}\n"}
  says: ["repo/b.yaml:1", no apiVersion]

- name: a directory without manifests is an empty input
  args: [-f, repo, -i]
  step: *label
  files: {repo/values.yaml: "a: 1"}
  status: 1
  says: [contains no resources]

- name: an added resource needs a file under --in-place
  args: [-f, repo, -i, --allow-empty]
  step: "add: {resources: [{apiVersion: v1, kind: Namespace, metadata: {name: b}}]}"
  files: {repo/values.yaml: "a: 1"}
  status: 1
  says: [no file for the added resources]

- name: a file that is named twice is read once
  args: [-f, repo, -f, ./repo/a.yaml]
  step: "{labels: {remove: [x]}, expect: 1}"
  files: {repo/a.yaml: *map}
  output: *map

- name: a missing file
  args: [-f, no such.yaml]
  step: *label
  status: 2
  says: [cannot read no such.yaml]

- name: --in-place needs files
  args: [-i]
  step: *label
  status: 2
  says: [needs files]

- name: one way of writing at a time
  args: [--stream, --output-file, x]
  step: *label
  status: 2
  says: [exclude each other]

- name: --output-file is no directory
  args: [--output-file, .]
  step: *label
  status: 2
  says: [name of a file]

- name: an export refuses an added resource
  args: [diff, --format, flux]
  step: "add: {resources: [{apiVersion: v1, kind: Namespace, metadata: {name: b}}]}"
  input: *map
  status: 1
  says: [Namespace b, cannot add]

- name: an export refuses a changed Secret value
  args: [diff, --format, kustomize]
  step: "fields: {set: {stringData.password: changed-too}}"
  input: *secret
  status: 1
  says: [Secret s]
  hides: [hunter2, changed-too]

- name: an export removes a Secret's values without naming them
  args: [diff, --format, kustomize]
  step: "fields: {remove: [stringData]}"
  input: *secret
  prints: ["{op: remove, path: /stringData}"]
  hides: [hunter2, somebody, "op: test"]

- name: an export refuses twins
  args: [diff, --format, kustomize]
  step: "{labels: {set: {a: b}}, match: {hook: false}}"
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: a}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: a, namespace: default, annotations: {helm.sh/hook: test}}}
  status: 1
  says: [cannot export Pod a, --no-hooks]

- name: an export refuses a resource without a name
  args: [diff, --format, kustomize]
  step: *label
  input: "{apiVersion: batch/v1, kind: Job, metadata: {generateName: a-}}"
  status: 1
  says: [needs a kind and a name]

- name: an export for Flux warns of a hook
  args: [diff, --format, flux]
  step: *label
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a, annotations: {helm.sh/hook: test}}}"
  says: [Pod a is a Helm hook]

- name: an export warns of a rename
  args: [diff, --format, kustomize]
  step: "fields: {set: {metadata.name: b}}"
  input: *map
  says: [ConfigMap a is renamed]

- name: an export of no change is an empty list
  args: [diff, --format, flux]
  step: "labels: {remove: [x]}"
  input: *map
  output: "postRenderers: []\n"
