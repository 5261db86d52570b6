- name: set works on the object and remove on both
  step: "annotations: {set: {new: 1}, remove: [old/*]}"
  input: &web |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: web, labels: {app: web}, annotations: {old/a: x}}
    spec:
      selector: {matchLabels: {app: web}, matchExpressions: [{key: canary, operator: DoesNotExist}]}
      template:
        metadata: {labels: {app: web, extra: x}, annotations: {old/b: x}}
      volumeClaimTemplates: [{metadata: {labels: {extra: x}, annotations: {old/c: x}}}]
  changes:
    StatefulSet/web: {metadata.annotations: {new: "1"}, spec.template.metadata.annotations: absent}

- name: both places, and no selector or claim template
  step: "labels: {set: {team: on}, remove: extra, at: both}"
  input: *web
  changes:
    StatefulSet/web: {metadata.labels.team: "on", spec.template.metadata.labels: {app: web, team: "on"}}

- {name: a removal would cut pods off, step: "labels: {remove: ['a*']}", input: *web, status: 1, says: [StatefulSet web, relabel]}
- {name: a new label would cut pods off, step: "labels: {set: {canary: x}, at: pod}", input: *web, status: 1, says: [canary]}

- name: the object's own label is free
  step: "labels: {remove: app, at: object}"
  input: *web
  changes: {StatefulSet/web: {metadata.labels: absent}}

- name: pod labels of a Pod, a CronJob and a Prometheus
  step: "{labels: {set: {a: b}, at: pod}, expect: 3}"
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: a}}
    ---
    {apiVersion: batch/v1, kind: CronJob, metadata: {name: a}, spec: {jobTemplate: {spec: {template: {metadata: null}}}}}
    ---
    {apiVersion: monitoring.coreos.com/v1, kind: Prometheus, metadata: {name: a}, spec: {}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: a}}
  changes:
    Pod/a: {metadata.labels.a: b}
    CronJob/a: {spec.jobTemplate.spec.template.metadata.labels.a: b}
    Prometheus/a: {spec.podMetadata.labels.a: b}

- name: a glob spares bookkeeping
  step: "annotations: {remove: ['*']}"
  input: &hook "{apiVersion: v1, kind: Secret, metadata: {name: a, annotations: {a: b, helm.sh/hook: test, internal.config.kubernetes.io/id: '1', postrenderer.helm.sh/postrender-filename: x}}}"
  changes: {Secret/a: {metadata.annotations.a: absent}}

- name: a glob aimed at bookkeeping warns
  step: "annotations: {remove: ['helm.sh/*']}"
  input: *hook
  output: same
  says: [name it in full]

- name: a full name removes bookkeeping
  step: "annotations: {remove: [helm.sh/hook]}"
  input: *hook
  changes: {Secret/a: {'metadata.annotations["helm.sh/hook"]': absent}}

- name: keys and values are text, as typed
  step: "annotations: {set: {on: 0755, 1.10: 1e3, Example.com/A: '', n: \"a\\nb\\n\"}}"
  input: "apiVersion: v1\nkind: Secret\nmetadata:\n  name: a\n"
  diff: |
    +  annotations:
    +    "on": "0755"
    +    "1.10": "1e3"
    +    Example.com/A: ""
    +    "n": |
    +      a
    +      b

- {name: a bad label value, step: "labels: {set: {a: 'x y'}}", input: *web, status: 2, says: [not a valid label value]}
- {name: a bad label key, step: "labels: {set: {a/b/c: x}}", input: *web, status: 2, says: [not a valid key]}
- {name: a null value, step: "labels: {set: {a: }}", input: *web, status: 2, says: [labels.set.a is empty, 'write ""']}
- {name: an unknown place, step: "labels: {set: {a: b}, at: pods}", input: *web, status: 2, says: ["did you mean 'pod'"]}
- {name: a list where a map belongs, step: "labels: {set: [a=b]}", input: *web, status: 2, says: ["labels.set is a list, but must be a map"]}
- {name: too many bytes, step: "annotations: {set: {a: \"${{ 'x' * 300000 }}\"}}", input: *web, status: 1, says: [256 KiB]}

- name: labels of the wrong type
  step: "labels: {set: {a: b}}"
  input: "{apiVersion: v1, kind: Secret, metadata: {name: a, labels: [x]}}"
  status: 1
  says: ["metadata.labels is a list, but must be a map"]

- name: the built-in profile reaches DaemonSets only
  args: [-p, daemonsets-tolerate-all]
  input: |
    {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: a}, spec: {template: {spec: {}}}}
    ---
    {apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {template: {spec: {}}}}
  changes: {DaemonSet/a: {$pod.tolerations: [{operator: Exists}]}}

- name: all reaches a CronJob's job template, and so does a removal
  profile: |
    steps:
      - labels: {set: {team: a}, at: all}
      - labels: {set: {tier: b}, at: both}
      - annotations: {remove: owner}
  input: "{apiVersion: batch/v1, kind: CronJob, metadata: {name: c}, spec: {jobTemplate: {metadata: {annotations: {owner: x}}, spec: {template: {}}}}}"
  changes:
    CronJob/c:
      metadata.labels: {team: a, tier: b}
      spec.jobTemplate.metadata: {labels: {team: a}}
      spec.jobTemplate.spec.template.metadata.labels: {team: a, tier: b}
