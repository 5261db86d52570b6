- define:
    - &input |
      {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}}}
      ---
      {apiVersion: v1, kind: Service, metadata: {name: api}, spec: {selector: {app: api}}}
    - &spread |
      {apiVersion: v1, kind: Service, metadata: {name: web, namespace: a}}
      ---
      {apiVersion: v1, kind: Service, metadata: {name: api, namespace: a}}
      ---
      {apiVersion: v1, kind: Service, metadata: {name: web, namespace: b}}

- name: one resource for each match, though the results match too
  step: &headless |
    match: {kind: Service}
    expect: 2
    add:
      each: true
      resources:
        - apiVersion: v1
          kind: Service
          metadata: {name: "${{ resource.metadata.name }}-pods", namespace: "${{ resource.metadata.namespace | default(none) }}"}
          spec: {clusterIP: None, selector: "${{ resource.spec.selector }}"}
  input: *input
  data: |
    {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: api}, spec: {selector: {app: api}}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: web-pods}, spec: {clusterIP: None, selector: {app: web}}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: api-pods}, spec: {clusterIP: None, selector: {app: api}}}

- name: a result replaces an earlier resource that the step does not match
  step: &notes |
    match: {kind: Service}
    add:
      each: true
      resources: [{apiVersion: v1, kind: ConfigMap, metadata: {name: "${{ resource.metadata.name }}"}, data: {app: "${{ resource.spec.selector.app }}"}}]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: web}, data: {old: x}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}}}
  changes:
    ConfigMap/web: {data: {app: web}}

- name: nothing to add for is a miss
  step: *notes
  input: "{apiVersion: v1, kind: ConfigMap, metadata: {name: web}}\n"
  status: 1
  says: [matched no resource]

- name: a failure names its resource
  step: *notes
  input: &one_bad |
    {apiVersion: v1, kind: Service, metadata: {name: bare}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}}}
  status: 1
  says: [Service bare, no field 'spec']

- name: onError spares the other resources
  files: {notes.yaml: "steps:\n- {match: {kind: Service}, add: {each: true, resources: [{apiVersion: v1, kind: ConfigMap, metadata: {name: '${{ resource.spec.selector.app }}-x'}}]}}"}
  step: "{profile: notes.yaml, onError: warn}"
  input: *one_bad
  prints: [web-x]
  says: [Service bare]

- name: equal results are added once
  step: |
    match: {kind: Service}
    add: {each: true, resources: [{apiVersion: v1, kind: Namespace, metadata: {name: "${{ resource.metadata.namespace }}"}}]}
  input: *spread
  diff: |
    +---
    +apiVersion: v1
    +kind: Namespace
    +metadata:
    +  name: a
    +---
    +apiVersion: v1
    +kind: Namespace
    +metadata:
    +  name: b

- name: different results with one identity are refused
  step: |
    match: {kind: Service}
    add: {each: true, resources: [{apiVersion: v1, kind: ConfigMap, metadata: {name: one}, data: "${{ resource.spec.selector }}"}]}
  input: *input
  status: 1
  says: [Service api, ConfigMap one is added for Service web too]

- name: a result that is left in the release's namespace gets a warning
  args: [-n, a]
  step: |
    match: {kind: Service}
    add: {each: true, resources: [{apiVersion: v1, kind: ConfigMap, metadata: {name: "${{ resource.metadata.name }}"}}]}
  input: *spread
  says: ["Service b/web: the ConfigMap web that is added for it states no namespace"]
  hides: [Service a/]

- name: without -n, the namespace of most resources counts as the release's
  step: |
    match: {kind: Service, namespace: b}
    add: {each: true, resources: [{apiVersion: v1, kind: ConfigMap, metadata: {name: "${{ resource.metadata.name }}"}}]}
  input: *spread
  says: ["Service b/web", "[namespace-left-out]"]

- name: without each, the resource cannot be read
  step: "add: {resources: [{apiVersion: v1, kind: ConfigMap, metadata: {name: '${{ resource.metadata.name }}'}}]}"
  status: 2
  says: ["each: true"]

- name: two added resources that -n gives one identity are refused
  args: [-n, shop, --allow-empty]
  step: &twins |
    add:
      resources:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: shop}}
  status: 1
  says: [ConfigMap shop/a is given twice]

- {name: in another namespace they are two, args: [-n, other], step: *twins, input: *input, prints: ["namespace: shop"]}
