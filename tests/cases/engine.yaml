- define:
  - &widget-then-crd |
    {apiVersion: example.com/v1, kind: Widget, metadata: {name: w}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: other}}
    ---
    {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgetry.example.com}, spec: {scope: Cluster, names: {kind: Widget}}}
  - &web |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 1
      olderField: 1
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {containers: [{name: web, image: "web:1"}]}

- name: a CRD later in the stream gives a kind its scope
  args: [-n, shop]
  step: &drop-from-shop '{drop: {}, match: {where: "resource.metadata.namespace == ''shop''"}, expect: any}'
  input: *widget-then-crd
  output: same
- {name: that holds after a second pass, args: [-n, shop, -e, "checksum: {}"], step: *drop-from-shop, input: *widget-then-crd, output: same}
- {name: and while streaming, args: [-n, shop, --stream], step: *drop-from-shop, input: *widget-then-crd, output: same}
- name: a dropped CRD still gives the scope, in any later pass
  args: [-n, shop, -e, "{drop: {}, match: {kind: CustomResourceDefinition}}", -e, "checksum: {}"]
  step: *drop-from-shop
  input: *widget-then-crd
  once: true
  prints: ["kind: Widget"]
- name: an added CRD gives the scope to the steps after it
  args: [-n, shop, -e, "add: {resources: [{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.example.com}, spec: {group: example.com, scope: Cluster, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}]}"]
  step: *drop-from-shop
  input: "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}}\n"
  prints: ["{apiVersion: example.com/v1, kind: Widget"]
- name: a CRD in a List gives the scope
  args: [-n, shop]
  step: *drop-from-shop
  input: |
    {apiVersion: example.com/v1, kind: Widget, metadata: {name: w}}
    ---
    {apiVersion: v1, kind: List, items: [{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.example.com}, spec: {scope: Cluster, names: {kind: Widget}}}]}
  output: same
- name: broken input that is met while reading ahead is not excused
  step: "{labels: {set: {a: b}}, match: {namespace: shop}, onError: warn}"
  input: "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}}\n---\na: b\n--- oops\n"
  status: 1
  says: ["<stdin>:4"]
  hides: [warning]

- name: a step on the command line gets the warning about single braces
  profile: "{vars: {x: a}, steps: []}"
  step: "annotations: {set: {a: '{{ vars.x }}'}}"
  input: *web
  says: ["did you mean '${{ vars.x }}'"]

- name: validation names the step that wrote the field
  args: [-e, "patch: {json: [{op: add, path: /spec/replicaz, value: 2}]}"]
  step: "fields: {set: {spec.replicas: 3}}"
  input: *web
  says: ["step 1 (patch): Deployment web", "no field spec.replicaz"]
  hides: [step 2]
- name: validation judges the finished resource
  args: [-e, "fields: {set: {spec.replicas: many}}", -e, "checksum: {}"]
  step: "fields: {set: {spec.replicas: 3}}"
  input: *web
  changes: {Deployment/web: {spec.replicas: 3}}
- name: validation remembers a change from an earlier pass
  args: [-e, "fields: {set: {spec.replicas: many}}"]
  step: "checksum: {}"
  input: *web
  says: ["step 1 (fields)", "spec.replicas must be a whole number"]
- {name: what the input had wrong is not reported, step: "fields: {set: {spec.olderField: 2}}", input: *web, changes: {Deployment/web: {spec.olderField: 2}}}

- name: an included profile is undone past a step that adds
  step: "{profile: included.yaml, onError: warn}"
  files:
    included.yaml: |
      steps:
        - annotations: {set: {half: done}}
        - add: {resources: [{apiVersion: v1, kind: ConfigMap, metadata: {name: new}}]}
        - {patch: {json: [{op: remove, path: /missing}]}, match: {kind: Deployment}}
  input: *web
  once: true
  says: [/missing]
  hides: [half]
