- define:
  - &app |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web, tier: front, version: one}}
        spec: {containers: [{name: web, image: "web:1"}]}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: web, labels: {scrape: "yes"}}, spec: {selector: {tier: front}, ports: [{port: 80}]}}
    ---
    {apiVersion: monitoring.coreos.com/v1, kind: ServiceMonitor, metadata: {name: web}, spec: {selector: {matchLabels: {scrape: "yes"}}}}

- name: a removed pod label leaves a Service without pods
  step: "labels: {remove: [tier]}"
  input: *app
  says: ["Service web: spec.selector selects nothing, since labels of Deployment web have changed [dangling-reference]"]

- name: so does a label that any transform changes
  step: "{fields: {set: {spec.template.metadata.labels.tier: back}}, match: {kind: Deployment}}"
  input: *app
  says: ["Service web: spec.selector selects nothing"]

- name: a removed label of a Service leaves its monitor without one
  step: "labels: {remove: [scrape]}"
  input: *app
  says: ["ServiceMonitor web: spec.selector selects nothing"]

- name: a label that nothing selects goes quietly
  step: "labels: {set: {version: two}, at: pod}"
  input: *app
  prints: ["version: two"]

- name: a selector that a later step repairs gets no warning
  profile: |
    steps:
    - labels: {remove: [tier]}
    - {fields: {set: {spec.selector: {app: web}}}, match: {kind: Service}}
  input: *app
  prints: ["selector: {app: web}"]
