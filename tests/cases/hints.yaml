- define:
    - &input |
      {apiVersion: v1, kind: Service, metadata: {name: web}}
      ---
      {apiVersion: monitoring.example/v1, kind: VMSingle, metadata: {name: web}}
    - &secret |
      apiVersion: v1
      kind: Secret
      metadata:
        name: db
        annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"old": "Tr0ubadour"}'}
      stringData: {conf: "user=shop\npassword=hunter2hunter2\n"}

- name: a misspelt kind in exclude
  step: "{labels: {remove: a}, exclude: {kind: [Serivce, Deploymemt, VMSingel, ingresses, pods, sts]}}"
  input: *input
  says: ["'Serivce' excludes nothing [unknown-kind]", "'Service'", "'Deployment'", "'VMSingle'", "'Ingress'", "'Pod'", "'StatefulSet'"]

- name: a misspelt kind in a list, where the step finds the others
  step: "{labels: {remove: a}, match: {kind: [Service, ConfigMpa]}}"
  input: *input
  says: ["'ConfigMpa' matches nothing", "'ConfigMap'"]

- name: other kinds that the stream lacks get no warning
  step: "{labels: {remove: a}, exclude: {kind: [deployment, VLSingle, Rule, Route, ServiceMonitor, CloneSet, 'Serv*']}}"
  input: *input
  output: same

- name: a step can accept the kind
  step: "{labels: {remove: a}, exclude: {kind: Services}, ignoreWarnings: unknown-kind}"
  input: *input
  output: same

- name: a regular expression that misses
  step: "{labels: {remove: a}, match: {name: 'we.*'}}"
  input: *input
  status: 1
  says: [names are globs]

- name: a regular expression in exclude
  step: "{labels: {remove: a}, exclude: {name: '(web|api)'}}"
  input: *input
  says: ["[not-a-glob]", names are globs]

- name: globs get no such warning
  step: "{labels: {remove: a}, exclude: {name: ['[^a]x', '*.example.*', 'system:*']}}"
  input: *input
  output: same

- {name: a kustomization, profile: "resources: [a.yaml]\npatches: []\n", status: 2, says: [postrender import]}
- {name: a HelmRelease, profile: "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease}", status: 2, says: [postrender import]}
- {name: an unrelated transform is not suggested, step: "replicaCount: {set: 1}", status: 2, says: [choose from], hides: [did you mean]}
- {name: a transform within a longer name is, step: "setImage: {a: b}", status: 2, says: ["did you mean 'images'"]}

- name: an included profile's path is normalised
  args: [-p, ./env/prod/profile.yaml]
  files:
    env/prod/profile.yaml: "steps: [{profile: ../../shared/./base.yaml}]"
    shared/base.yaml: "steps: [{labels: {remove: a}, match: {name: gone}}]"
  input: *input
  status: 1
  says: ["postrender: shared/base.yaml:1"]

- name: a message with a part of a Secret's value is withheld
  step: "require: {that: 'false', message: 'bad ${{ resource.stringData.conf[12:30] | upper }}'}"
  input: *secret
  status: 1
  says: [Secret db, withheld]
  hides: [HUNTER2]

- name: so is one from last-applied-configuration
  step: "labels: {set: {a: '${{ resource.metadata.annotations.values() | first }}'}}"
  input: *secret
  status: 1
  hides: [Tr0ubadour]

- name: and a warning, with a Secret inside another resource
  step: "fields: {set: {'spec.${{ resource.manifest.stringData.key }}': 1}}"
  input: "{apiVersion: v1, kind: Service, metadata: {name: a}, manifest: {kind: Secret, stringData: {key: hunter2}}}\n"
  args: [--warnings-as-errors]
  status: 1
  says: [withheld, "[unknown-field]"]
  hides: [hunter2]

- name: a message about a Secret that holds nothing secret is shown
  step: "require: {that: 'false', message: '${{ resource.metadata.name }} has ${{ resource.stringData | join }}'}"
  input: *secret
  status: 1
  says: [db has conf]

- name: the nearest resource has the name that the step saw, whatever later steps call it
  profile: |
    steps:
    - labels: {set: {a: b}}
      match: {kind: Deployment}
    - fields: {set: {metadata.name: renamed}}
  input: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      name: agent
    spec: {}
  status: 1
  says: ["nearest: DaemonSet agent (kind is not 'Deployment')"]

- name: kinds that are written as kubectl takes them exclude nothing
  step: '{labels: {set: {a: b}}, exclude: {kind: ["Service,Secret", apps/Deployment]}}'
  input: '{apiVersion: v1, kind: Service, metadata: {name: web}}'
  says: ["'Service,Secret' in exclude can match nothing", "'apps/Deployment' excludes nothing [unknown-kind]"]

- name: a step that selects nothing does not quote the text that it would replace
  step: '{replace: {from: hunter2, to: other}, match: {name: db}}'
  input: '{apiVersion: v1, kind: Secret, metadata: {name: db-v2}, stringData: {password: hunter2}}'
  status: 1
  says: ["nearest: Secret db-v2"]
  hides: [hunter2]

- name: a repetition in a name and a dot in a namespace are no globs
  step: '{labels: {set: {a: b}}, exclude: [{name: "web-[0-9]+"}, {namespace: "kube.*"}]}'
  input: '{apiVersion: v1, kind: Service, metadata: {name: web-1, namespace: kube-system}}'
  says: ["'web-[0-9]+' in exclude can match nothing", "'kube.*' in exclude can match nothing"]

- name: the warning about a chart's directory counts as an error too
  args: [-f, chart, --allow-empty, --warnings-as-errors]
  step: 'labels: {set: {a: b}}'
  files: {chart/Chart.yaml: "name: web"}
  status: 1
  says: ["whose templates are not read [not-a-resource]"]
