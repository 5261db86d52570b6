# Each kustomization is built over manifests.yaml, or `manifests`, by kustomize and by its profile. `literal` and `named`
# are words of the profile without and with -f, and `gone` are words that -f takes out.
- name: indexes become names
  patches:
  - target: {group: apps, version: v1, kind: Deployment, name: (web|api)}
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/args/-, value: --verbose}
      - {op: replace, path: /spec/template/spec/containers/0/args/0, value: --port=81}
      - {op: remove, path: /spec/template/spec/containers/0/args/1}
      - {op: add, path: /spec/template/spec/containers/0/env/-, value: {name: TZ, value: UTC}}
      - {op: replace, path: /spec/template/spec/containers/0/env/0/value, value: fast}
      - {op: add, path: /spec/template/spec/tolerations/-, value: {key: gpu, operator: Exists, effect: NoSchedule}}
      - {op: add, path: /spec/template/spec/containers/1/resources, value: {limits: {cpu: 0.50}}}
      - {op: replace, path: /spec/template/spec/hostNetwork, value: true}
      - {op: add, path: /spec/template/metadata/labels/example.com~1team, value: net}
      - {op: remove, path: /spec/template/spec/containers/0/ports/1}
  literal: ["name: [web, api]", "expect: any", "0.50"]
  named: ["args:", "TZ: UTC", "gpu:NoSchedule", "container: proxy", "at: pod", "ports[name=metrics]"]
  gone: ["json:", "expect: any", apiVersion]
- name: the patched entries of a list go first
  patches:
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        template:
          spec:
            initContainers: [{name: migrate, args: [up]}]
            containers: [{name: proxy, env: [{name: A, value: b}]}]
  - target: {kind: Deployment}
    patch: '[{"op": "add", "path": "/spec/template/spec/containers/0/tty", "value": true}]'
  named: ["container: proxy", "name: list order"]
  gone: [asKustomize]
- name: each container of a patch gets its own steps, and directives become fields
  patches:
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        strategy: {$patch: replace, type: Recreate}
        template:
          spec:
            initContainers: [{name: wait, $patch: delete}]
            containers:
            - {name: web, volumeMounts: null, ports: [{$patch: replace}, {containerPort: 81}]}
            - {name: proxy, env: [{name: A, value: b}]}
  - patch: "{apiVersion: v1, kind: ConfigMap, metadata: {name: web-settings}, data: {a.yaml: b, mode: null}}"
  named: ["initContainers[name=wait]", "container: proxy", "volumeMounts: null", "remove: [data.mode]"]
  gone: [asKustomize, "patch:"]
- name: a changed env variable goes first too
  patches:
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        template:
          spec:
            containers: [{name: web, env: [{name: PASSWORD, value: x, valueFrom: null}]}]
  named: ["set: {PASSWORD: x}", $setElementOrder/env]
  gone: [asKustomize]
- name: a flag and its value stay together
  patches:
  - target: {kind: Deployment}
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/args/-, value: --level}
      - {op: add, path: /spec/template/spec/containers/0/args/-, value: "5"}
  named: ["--level 5"]
- name: a first entry needs no index, and then neither the test of a name
  patches:
  - target: {kind: Deployment}
    patch: |
      - {op: test, path: /spec/template/spec/containers/0/name, value: web}
      - {op: add, path: /spec/template/spec/containers/0/env/0, value: {name: A, value: b}}
  gone: ["json:"]
- name: the test of a name stays with the index that it guards
  patches:
  - target: {kind: Deployment}
    patch: |
      - {op: test, path: /spec/template/spec/containers/0/name, value: web}
      - {op: add, path: /spec/template/spec/containers/0/args/0, value: serve}
  named: ["op: test"]
- name: a label's own fields
  labels:
  - pairs: {example.com/team: net}
    fields:
    - {path: spec/template/metadata/labels, kind: Deployment, create: true}
    - {path: spec/selector/matchLabels, group: policy, version: v1}
- name: common annotations are one step
  commonAnnotations: {owner: net}
  named: ["at: all"]
  gone: ["match:"]
- name: a strategic patch becomes named transforms
  patches:
  - target: {kind: Deployment}
    patch: |
      kind: Any
      apiVersion: v1
      metadata: {name: not-used, namespace: nowhere, labels: {team: net}}
      spec:
        replicas: 3
        template:
          spec:
            nodeSelector: {pool: infra}
            containers:
            - {name: web, image: "web:2", env: [{name: MODE, value: fast}]}
  named: ["labels:", "spec.replicas: 3", "pod:", "containers:", "env:"]
  gone: [asKustomize]
- name: the lists of a custom resource are replaced
  patches:
  - patch: |
      {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: web}, spec: {parentRefs: [{name: b}]}}
  literal: ["merge:"]
- name: nulls and directives
  patchesStrategicMerge: [several.yaml]
  files:
    several.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web, labels: {tier: null}}
      spec:
        replicas: null
        strategy: {type: Recreate, rollingUpdate: null}
        template:
          spec:
            containers: [{name: proxy, $patch: delete}]
            volumes: [{name: other, emptyDir: {}}, {$patch: replace}]
      ---
      {apiVersion: v1, kind: ConfigMap, metadata: {name: web-settings}, data: {$patch: replace, enabled: yes}}
      ---
      {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {selector: {matchLabels: {a: b}}}}
      ---
      {apiVersion: batch/v1, kind: CronJob, metadata: {name: report}, $patch: delete}
  literal: ["drop: {}"]
- name: a null label in a patch with a target
  patches:
  - target: {kind: Deployment}
    patch: "{kind: Deployment, metadata: {name: x, labels: {tier: null}, annotations: {example.com/owner: null}}}"
- name: targets that need a condition, or match nothing
  patches:
  - {target: {name: 'db-\d+'}, path: add-team-label.yaml}
  - {target: {namespace: data}, patch: '[{"op": "add", "path": "/metadata/annotations/in", "value": "data"}]'}
  - {target: {namespace: default, version: v1, name: web.*}, path: add-team-label.yaml}
  - {target: {kind: deployment}, patch: '[{"op": "remove", "path": "/spec"}]'}
  - {target: {labelSelector: "tier in (front)"}, patch: '[{"op": "remove", "path": "/metadata/labels/tier"}]'}
  - {target: {kind: Service}, patch: '[{"op": "remove", "path": "/metadata/annotations"}]'}
  files:
    add-team-label.yaml: "{kind: Any, metadata: {name: any, labels: {team: net}}}"
  literal: ["is regex(", "name: web*", "name: add team label"]
- name: references follow a patch that renames, and a later target has the first name
  patches:
  - {target: {kind: ConfigMap}, patch: '[{"op": "replace", "path": "/metadata/name", "value": "settings"}]'}
  - target: {kind: Secret, name: web}
    options: {allowNameChange: true}
    patch: "{kind: Secret, metadata: {name: login}}"
  - patch: "{apiVersion: v1, kind: Secret, metadata: {name: web}, type: Opaque}"
  - {target: {name: web-settings}, patch: '[{"op": "remove", "path": "/data/mode"}]'}
  - target: {kind: Deployment}
    patch: '[{"op": "add", "path": "/spec/template/spec/imagePullSecrets", "value": [{"name": "web"}]}]'
  literal: [followRenames]
- name: a rename by a patch becomes rename
  patches:
  - {target: {kind: ConfigMap}, patch: '[{"op": "replace", "path": "/metadata/name", "value": "settings"}]'}
  named: ["rename: {to: settings}"]
  gone: [followRenames]
- name: all transformers, in kustomize's order
  images: [{name: nginx, newTag: "1.30"}, {name: "example.com:5000/web", newName: mirror/web}]
  replicas: [{name: web, count: 4}]
  patchesJson6902:
  - {target: {kind: Service, name: web}, patch: '[{"op": "replace", "path": "/metadata/namespace", "value": "edge"}]'}
  commonAnnotations: {note: "${{ not.an.expression }} and ${HOME}"}
  commonLabels: {common: "1.10"}
  labels:
  - {pairs: {plain: a}}
  - {pairs: {template: b}, includeTemplates: true}
  - {pairs: {selector: c}, includeSelectors: true}
  nameSuffix: -v2
  namePrefix: web-
  namespace: shop
- name: images
  images: [{name: busybox, digest: "sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"}, {name: absent, newTag: "1"}]
  named: ["busybox: busybox@sha256"]
  gone: [asKustomize]
- name: a subject gets the namespace that its account had already
  namespace: shop
  manifests: |
    {apiVersion: v1, kind: ServiceAccount, metadata: {name: web, namespace: shop}}
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata: {name: web}
    subjects: [{kind: ServiceAccount, name: web}]
- name: a patch names a resource as it was called before its base's prefix
  resources: [base]
  patches:
  - {target: {name: web}, patch: '[{"op": "add", "path": "/data", "value": {"a": "b"}}]'}
  files:
    base/kustomization.yaml: "{resources: [web.yaml], namePrefix: shop-}"
    base/web.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: web}}"
  manifests: "{apiVersion: v1, kind: ConfigMap, metadata: {name: shop-web}}"
- name: a block scalar at the end of an inline patch has no line end
  patches:
  - target: {kind: ConfigMap}
    patch: |
      - op: add
        path: /data/script
        value: |
          echo $$ ${{ x }}
          exit
- name: components run first, and may add resources
  components: [extra]
  patches:
  - patch: "{apiVersion: v1, kind: ConfigMap, metadata: {name: extra}, data: {b: $$c}}"
  files:
    extra/kustomization.yaml: |
      apiVersion: kustomize.config.k8s.io/v1alpha1
      kind: Component
      resources: [extra.yaml]
      namePrefix: x-
    extra/extra.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: extra}, data: {a: b}}"
