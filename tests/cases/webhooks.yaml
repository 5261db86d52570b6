- define:
    - &gate |
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata: {name: gate}
      webhooks:
      - name: a.example.com
        namespaceSelector:
          matchLabels: {env: prod}
          matchExpressions:
          - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}
        objectSelector: {}
      - name: b.example.com
    - &saved
      hooks.yaml: |
        apiVersion: v1
        kind: List
        items:
        - {apiVersion: v1, kind: Namespace, metadata: {name: dev}}
        - {apiVersion: v1, kind: Namespace, metadata: {name: live, labels: {env: prod}}}
        - apiVersion: admissionregistration.k8s.io/v1
          kind: MutatingWebhookConfiguration
          metadata: {name: platform}
          webhooks:
          - {name: skip.a, rules: &pods [{apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE]}], objectSelector: {matchLabels: {app: machine}, matchExpressions: [{key: skip, operator: DoesNotExist}]}}
          - {name: skip.b, rules: *pods, objectSelector: {matchExpressions: [{key: inject, operator: NotIn, values: ["false"]}]}}
          - {name: machine, rules: *pods, objectSelector: {matchExpressions: [{key: app, operator: In, values: [machine, machine-2]}]}}
          - {name: any-app, rules: *pods, objectSelector: {matchExpressions: [{key: app, operator: Exists}]}}
          - {name: not-self, rules: *pods, objectSelector: {matchExpressions: [{key: k8s-app, operator: NotIn, values: [gate]}]}}
          - {name: not-control, rules: *pods, objectSelector: {matchExpressions: [{key: control-plane, operator: DoesNotExist}]}}
          - {name: all, rules: *pods}
          - {name: prod, rules: *pods, namespaceSelector: {matchLabels: {env: prod}}, objectSelector: &skip {matchExpressions: [{key: skip, operator: DoesNotExist}]}}
          - {name: not-system, rules: *pods, namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}]}, objectSelector: *skip}
          - {name: workloads, rules: [{apiGroups: ["*"], apiVersions: ["*"], resources: ["*"], operations: ["*"]}], objectSelector: *skip}
    - &machine |
      {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: m, labels: {app: machine}}, spec: {selector: {matchLabels: {app: machine}}, template: {metadata: {labels: {app: machine}}}}}
      ---
      {apiVersion: v1, kind: Service, metadata: {name: m}, spec: {selector: {app: machine, apps.kubernetes.io/pod-index: "0"}}}

- name: webhook keeps the terms that are there
  step: "webhook: {name: a.example.com, exemptNamespaces: [kube-system, policy], exemptLabel: [skip, tier=node], failurePolicy: Ignore}"
  input: *gate
  changes:
    ValidatingWebhookConfiguration/gate:
      webhooks[0].namespaceSelector.matchExpressions[0].values: [kube-system, policy]
      webhooks[0].objectSelector: {matchExpressions: [{key: skip, operator: DoesNotExist}, {key: tier, operator: NotIn, values: [node]}]}
      webhooks[0].failurePolicy: Ignore

- name: webhook without a name narrows all
  step: "webhook: {exemptNamespaces: kube-system}"
  input: *gate
  changes:
    ValidatingWebhookConfiguration/gate:
      webhooks[1].namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}]}

- name: webhook goes by the webhook's own name
  step: "webhook: {name: gate, failurePolicy: Ignore}"
  input: *gate
  status: 1
  says: ["nearest: webhook"]

- name: webhook must find each literal name
  step: "webhook: {name: [a.example.com, c.example.com], failurePolicy: Ignore}"
  input: *gate
  status: 1
  says: ["found no webhook 'c.example.com'"]

- name: webhook refuses a glob for a namespace
  step: "webhook: {exemptNamespaces: ['kube-*']}"
  status: 2
  says: [not a valid namespace]

- name: webhook refuses a malformed label
  step: "webhook: {exemptLabel: 'a=b c'}"
  status: 2
  says: [not a valid label value]

- name: webhook refuses a malformed selector
  step: "webhook: {exemptLabel: skip}"
  input: "{apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, metadata: {name: a}, webhooks: [{objectSelector: {matchExpressions: [{key: a, operator: Notin}]}}]}"
  status: 1
  says: ["did you mean 'NotIn'"]

- name: opt-out labels win over a suffix, and each webhook gets its own
  step: "avoidWebhook: {name: 'skip.*', file: hooks.yaml, suffix: -own}"
  files: *saved
  input: *machine
  changes: {StatefulSet/m: {spec.template.metadata.labels: {app: machine, skip: "true", inject: "false"}}}

- name: a suffix renames the label, and selectors follow
  step: "{avoidWebhook: {name: [machine, skip.b], file: hooks.yaml, suffix: -own}, match: {kind: StatefulSet}}"
  files: *saved
  input: *machine
  changes:
    StatefulSet/m: {metadata.labels.app: machine-own, spec.selector.matchLabels.app: machine-own, spec.template.metadata.labels: {app: machine-own, inject: "false"}}
    Service/m: {spec.selector.app: machine-own}
  says: [immutable]

- name: without a suffix the step to take is printed
  step: "avoidWebhook: {name: machine, file: hooks.yaml}"
  files: *saved
  input: *machine
  status: 1
  says: ["suffix: -own", "relabel: {from: app=machine, to: app=machine-own}", StatefulSet m]

- name: a suffix that the webhook selects too is no way out
  step: "avoidWebhook: {name: machine, file: hooks.yaml, suffix: '-2'}"
  files: *saved
  input: *machine
  status: 1
  says: [no label takes its pods out of the reach of machine]

- {name: no value escapes Exists, step: "avoidWebhook: {name: any-app, file: hooks.yaml, suffix: -own}", files: *saved, input: *machine, status: 1, says: [no label]}
- {name: no label escapes an empty selector, step: "avoidWebhook: {name: all, file: hooks.yaml}", files: *saved, input: *machine, status: 1, says: [no label, exemptNamespaces]}
- {name: a pod does not pose as the webhook's own, step: "avoidWebhook: {name: not-self, file: hooks.yaml}", files: *saved, input: *machine, status: 1, says: [no label]}

- name: a label that a selector would notice is no opt-out
  step: "avoidWebhook: {name: skip.b, file: hooks.yaml}"
  files: *saved
  input: "{apiVersion: apps/v1, kind: Deployment, metadata: {name: d}, spec: {selector: {matchLabels: {inject: 'true'}}, template: {metadata: {labels: {inject: 'true'}}}}}"
  status: 1
  says: [no label]

- name: pods in a namespace that the webhook leaves out count, unchanged
  step: "avoidWebhook: {name: prod, file: hooks.yaml}"
  args: [-n, dev]
  files: *saved
  input: *machine
  output: same

- name: a Namespace that is not at hand counts as selected
  step: "avoidWebhook: {name: prod, file: hooks.yaml}"
  args: [-n, other]
  files: *saved
  input: *machine
  changes: {StatefulSet/m: {spec.template.metadata.labels.skip: "true"}}

- name: a rendered Namespace keeps the labels that it has in the cluster
  step: "avoidWebhook: {name: prod, file: hooks.yaml}"
  files: *saved
  input: |
    {apiVersion: v1, kind: Namespace, metadata: {name: live}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: p, namespace: live}}
  changes: {Pod/p: {metadata.labels: {skip: "true"}}}

- {name: an unstated namespace may be one that the webhook leaves out, step: "avoidWebhook: {name: prod, file: hooks.yaml}", files: *saved, input: *machine, status: 1, says: [-n]}

- name: any key that must be absent is an opt-out
  step: "avoidWebhook: {name: not-control, file: hooks.yaml}"
  files: *saved
  input: *machine
  changes: {StatefulSet/m: {spec.template.metadata.labels.control-plane: "true"}}

- name: a result that depends on the namespace's name needs -n
  step: "avoidWebhook: {name: not-system, file: hooks.yaml}"
  files: *saved
  input: *machine
  status: 1
  says: [-n]

- name: a webhook that also sees the workload is mentioned
  step: "avoidWebhook: {name: workloads, file: hooks.yaml}"
  files: *saved
  input: *machine
  changes: {StatefulSet/m: {spec.template.metadata.labels.skip: "true"}}
  says: [still sees the StatefulSet itself]

- name: a webhook that is nowhere is a miss
  step: "avoidWebhook: {name: machin, file: hooks.yaml}"
  files: *saved
  input: *machine
  status: 1
  says: ["webhook 'machine'"]

- {name: a missing file is refused, step: "avoidWebhook: {name: a, file: none.yaml}", status: 2, says: [cannot read none.yaml]}
- {name: a broken file is refused, step: "avoidWebhook: {name: a, file: h.yaml}", files: {h.yaml: "a: [\n"}, status: 2, says: ["h.yaml, line"]}
- {name: a file without webhooks is refused, step: "avoidWebhook: {name: a, file: h.yaml}", files: {h.yaml: ""}, status: 2, says: [contains no webhook]}
- {name: a suffix must end a label's value, step: "avoidWebhook: {name: a, suffix: x-}", status: 2, says: [cannot end]}
