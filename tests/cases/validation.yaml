- define:
  - &web |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 2
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers: [{name: web, image: "web:1", volumeMounts: [{name: data, mountPath: /data}]}]
          volumes: [{name: data, emptyDir: {}}]
  - &faulty |
    apiVersion: v1
    kind: Pod
    metadata: {name: "${NAME}"}
    spec:
      containers:
      - {name: a, image: "a:1", ports: [{containerPort: 70000}], imagePullPolicy: always}
      - {name: b, image: "b:1", ports: [{containerPort: 80}]}
      tolerations: [{key: a, operator: Exists, value: b}]
  - &widget |
    {apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {size: 1, old: fault, ports: [{port: 53}]}}
    ---
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: widgets.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Widget, plural: widgets}
      versions:
      - {name: v1alpha1, served: false}
      - {name: v2, served: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object}}}}}
      - name: v1
        served: true
        subresources: {scale: {specReplicasPath: .spec.surge}}
        schema:
          openAPIV3Schema:
            type: object
            properties:
              spec:
                type: object
                required: [size, mode]
                properties:
                  size: {type: integer, minimum: 1, maximum: 9}
                  mode: {type: string, enum: [fast, safe], default: safe}
                  token: {type: string, pattern: "^[[:lower:]]+$", maxLength: 8}
                  surge: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
                  values: {type: object, x-kubernetes-preserve-unknown-fields: true}
                  timeout: {type: string, format: duration, x-kubernetes-validations: [{rule: "self != '0s'"}]}
                  retry:
                    type: object
                    properties: {times: {type: integer}, wait: {type: object, default: {}, properties: {most: {type: integer, default: 3}}}}
                    x-kubernetes-validations:
                    - {rule: "self.times <= self.wait.most", message: too many tries}
                    - {rule: "self.times == 1 && self == oldSelf"}
                    - {rule: "quantity(self.times).isInteger()"}
                  weights: {type: object, additionalProperties: {type: number}}
                  source:
                    type: object
                    properties: {git: {type: string}, oci: {type: string}}
                    oneOf: [{required: [git]}, {required: [oci]}]
                  ports:
                    type: array
                    x-kubernetes-list-type: map
                    x-kubernetes-list-map-keys: [port, protocol]
                    items: {type: object, properties: {port: {type: integer}, protocol: {type: string, default: TCP}}}

- name: a removal breaks what did not change
  step: "fields: {remove: [spec.template.spec.volumes]}"
  input: *web
  says: ["volumeMounts[0].name is 'data', but the pod has no such volume [invalid-field]"]

- name: a union with two members is reported once, whichever transform wrote it
  step: "patch: {json: [{op: add, path: /spec/template/spec/volumes/0/secret, value: {secretName: s}}]}"
  input: *web
  says: [emptyDir and secret exclude each other]

- name: old faults stay unreported when their entries move, are renamed or get neighbours
  step: |
    patch:
      json:
      - {op: move, from: /spec/containers/0, path: /spec/containers/1}
      - {op: replace, path: /spec/containers/1/name, value: c}
      - {op: replace, path: /metadata/name, value: "prod-${NAME}"}
      - {op: add, path: /spec/tolerations/0, value: {operator: Exists}}
  input: *faulty
  once: true
  prints: ["prod-${NAME}"]

- name: old faults stay unreported when their container moves to another list
  step: |
    patch:
      json:
      - {op: add, path: /spec/initContainers, value: []}
      - {op: move, from: /spec/containers/0, path: /spec/initContainers/0}
  input: *faulty
  once: true
  prints: [initContainers]

- name: two entries that clashed in the input may change places
  step: "patch: {json: [{op: move, from: /spec/ports/0, path: /spec/ports/1}]}"
  input: "{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{name: a, port: 1}, {name: b, port: 1}]}}\n"
  once: true
  prints: ["[{name: b"]

- name: to remove a misspelt field that is there is a repair
  step: "containers: {merge: {comand: null}}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, comand: [b]}]}}\n"
  once: true
  prints: ["image: a}"]

- name: fields repairs a misspelt field without a warning
  step: "fields: {remove: [spec.replicaz]}"
  input: &misspelt "{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {paused: true, replicaz: 1}}\n"
  once: true
  prints: ["{paused: true}"]

- name: a merge patch repairs a misspelt field without a warning
  step: "patch: {merge: {spec: {replicaz: null}}}"
  input: *misspelt
  once: true
  prints: ["{paused: true}"]

- name: a field of an earlier version is not taken for a misspelt one
  step: "fields: {set: {spec.version: v1}}"
  input: "{apiVersion: apiextensions.k8s.io/v1beta1, kind: CustomResourceDefinition, metadata: {name: a.b.c}}\n"
  prints: ["version: v1"]

- name: the labels of a metric are not those of Kubernetes
  step: "fields: {set: {'spec.metrics[0].external.metric.selector.matchLabels.path': /api}}"
  input: |
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: a}
    spec: {metrics: [{type: External, external: {metric: {name: requests}}}]}
  prints: ["path: /api"]

- name: an old fault does not hide the same one in another container
  step: "fields: {set: {'spec.containers[name=a].ports[0].containerPort': 1, 'spec.containers[name=b].ports[0].containerPort': 0}}"
  input: *faulty
  says: ["containers[1].ports[0].containerPort must be between 1 and 65535"]

- name: of two equal faults the new one is reported
  step: "patch: {json: [{op: add, path: /spec/tolerations/0, value: {key: z, operator: Exists, value: b}}]}"
  input: *faulty
  once: true
  says: ["tolerations[0].value must be empty"]
  hides: ["tolerations[1]"]

- name: what a missing map required is not blamed on the step that creates it
  step: "fields: {set: {spec.replicas: 2}}"
  input: "{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}}\n"
  prints: ["replicas: 2"]

- name: a new kind is judged by its own fields
  step: "fields: {set: {kind: DaemonSet}}"
  input: *web
  says: [has no field spec.replicas]

- name: a new apiVersion must be served
  step: "fields: {set: {apiVersion: apps/v1beta2}}"
  input: *web
  says: ["does not serve 'apps/v1beta2 Deployment'; use apps/v1"]

- name: an old apiVersion keeps its own fields
  step: "fields: {set: {'spec.rules[0].http.paths[0].backend.servicePort': 81, spec.backend: {serviceName: b, servicePort: 1}}}"
  input: |
    apiVersion: networking.k8s.io/v1beta1
    kind: Ingress
    metadata: {name: i}
    spec: {rules: [{http: {paths: [{backend: {serviceName: a, servicePort: 80}}]}}]}
  prints: ["servicePort: 81"]

- name: an added resource is judged whole
  step: "add: {resources: [{apiVersion: v1, kind: Service, metadata: {name: 1st}, spec: {ports: [{port: 80}, {port: 81}]}}]}"
  input: *web
  once: true
  says: ["metadata.name cannot be '1st'", "ports[1].name is required"]

- name: a claim template is a volume
  step: "containers: {merge: {volumeMounts: [{name: data, mountPath: /data}]}}"
  input: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec: {template: {spec: {containers: [{name: db}]}}, volumeClaimTemplates: [{metadata: {name: data}}]}
  prints: [/data]

- name: a Secret's problem shows no value
  step: "fields: {set: {type: kubernetes.io/dockerconfigjson}}"
  args: [--warnings-as-errors]
  input: "{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {.dockerconfigjson: hunter2}}\n"
  status: 1
  says: [must be a JSON object]
  hides: [hunter2]

- name: a template that an operator completes may lack things, but not be wrong
  step: "containers: {merge: {volumeMounts: [{name: tls, mountPath: /tls}], livenessProbe: {periodSeconds: -1}}}"
  input: "{apiVersion: serving.knative.dev/v1, kind: Service, metadata: {name: s}, spec: {template: {spec: {containers: [{image: a}]}}}}\n"
  says: [periodSeconds must be at least 0]
  hides: [no such volume, needs one of]

- name: the template of a custom workload with a selector is complete
  step: "containers: {merge: {volumeMounts: [{name: tls, mountPath: /tls}]}}"
  input: |
    apiVersion: argoproj.io/v1alpha1
    kind: Rollout
    metadata: {name: r}
    spec: {selector: {matchLabels: {a: b}}, template: {spec: {containers: [{name: c, image: a}]}}}
  says: [no such volume]

- name: each of the Prometheus operator's kinds has its own pod fields
  step: "pod: {merge: {hostNetwork: true}}"
  input: |
    {apiVersion: monitoring.coreos.com/v1, kind: Prometheus, metadata: {name: p}, spec: {replicas: 1}}
    ---
    {apiVersion: monitoring.coreos.com/v1, kind: ThanosRuler, metadata: {name: t}, spec: {replicas: 1}}
  says: ["ThanosRuler has no field spec.hostNetwork [unknown-field]"]
  hides: [Prometheus has no]

- name: a CRD accepts defaults, nulls, open maps and either spelling of a count
  step: |
    match: {kind: Widget}
    patch:
      json:
      - {op: add, path: /spec/mode, value: null}
      - {op: add, path: /spec/surge, value: 25%}
      - {op: add, path: /spec/token, value: abc}
      - {op: add, path: /spec/values, value: {any: [thing]}}
      - {op: add, path: /spec/weights, value: {a: 0.5}}
      - {op: add, path: /spec/source, value: {git: a}}
      - {op: add, path: /spec/ports/0, value: {port: 53, protocol: UDP}}
  input: *widget
  once: true
  prints: [25%]

- name: a CRD's refusals are reported, without the values
  args: [--warnings-as-errors]
  step: |
    fields:
      set: {spec.size: 10, spec.mode: fsat, spec.token: Hunter2Hunter2, spec.surge: true, spec.weights: {a: "1"},
            spec.source: {git: a, oci: b}, spec.mdoe: fast}
      append: {spec.ports: [{port: 53, protocol: TCP}]}
  input: *widget
  status: 1
  says:
  - spec.size must be at most 9
  - "spec.mode is not one of its CRD's choices; did you mean 'fast'?"
  - spec.token must have at most 8 characters
  - spec.token must match
  - spec.surge is a boolean
  - "spec.weights.a is a string, but must be a number; in an expression, convert text with '| int'"
  - spec.source must have exactly one of the forms
  - "its CRD has no field spec.mdoe; did you mean 'mode'? [unknown-field]"
  - "spec.ports[1] has the port and protocol of an earlier entry"
  hides: [Hunter2, spec.old]

- name: a CRD's CEL rules see its defaults, and its replicas cannot be negative
  step: "{fields: {set: {spec.retry.times: 4, spec.surge: -1}}, match: {kind: Widget}}"
  input: *widget
  says: ["spec.retry breaks a rule of its CRD: too many tries [invalid-field]", spec.surge must be at least 0]

- name: CEL rules for updates, on durations or with unknown functions decide nothing
  step: "{fields: {set: {spec.retry.times: 3, spec.timeout: 0s}}, match: {kind: Widget}}"
  input: *widget
  prints: ["times: 3"]

- name: a field that a CRD requires cannot be removed
  step: "fields: {remove: [spec.size]}"
  input: *widget
  says: [spec.size is required]

- name: a custom resource is judged by its new version
  step: "{fields: {set: {apiVersion: example.com/v2}}, match: {kind: Widget}}"
  input: *widget
  says: [its CRD has no field spec.size]

- name: a CRD must serve the new version
  step: "{fields: {set: {apiVersion: example.com/v1alpha1}}, match: {kind: Widget}}"
  input: *widget
  says: ["does not serve 'v1alpha1'"]
