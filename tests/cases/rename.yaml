- define:
  - &two |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: x-a}}

- name: only references to the renamed kind follow
  step: "{rename: {to: new}, match: {kind: Secret}}"
  input: |
    {apiVersion: v1, kind: Secret, metadata: {name: web}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: web}}
    ---
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: web}
    spec: {jobTemplate: {spec: {template: {spec: {volumes: [{name: web, projected: {sources: [{secret: {name: web}}, {configMap: {name: web}}]}}]}}}}}
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata: {name: r}
    rules:
    - {resources: [secrets], resourceNames: [web]}
    - {resources: [leases], resourceNames: [web]}
    - {resources: [secrets, configmaps], resourceNames: [web]}
  changes:
    Secret/web: {metadata.name: new}
    CronJob/web: {"spec.jobTemplate.spec.template.spec.volumes[0].projected.sources[0].secret.name": new}
    Role/r: {"rules[0].resourceNames": [new], "rules[2].resourceNames": [web, new]}

- name: a suffix spares Namespaces, CRDs, APIServices and what has it already
  step: "rename: {suffix: -x}"
  input: |
    {apiVersion: v1, kind: Namespace, metadata: {name: a}}
    ---
    {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: as.example.com}}
    ---
    {apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: v1.a}, spec: {service: {name: s, namespace: a}}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: s, namespace: a}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c-x, namespace: a}}
    ---
    {apiVersion: batch/v1, kind: Job, metadata: {generateName: j-, namespace: a}}
  changes: {Service/s: {metadata.name: s-x}, APIService/v1.a: {spec.service.name: s-x}}

- name: a renamed Namespace takes along its resources and the references into it
  step: "{rename: {to: b}, match: {kind: Namespace}}"
  input: |
    {apiVersion: v1, kind: Namespace, metadata: {name: a}}
    ---
    {apiVersion: v1, kind: ServiceAccount, metadata: {name: s, namespace: a}}
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata: {name: r}
    subjects:
    - {kind: ServiceAccount, name: s, namespace: a}
    - {kind: ServiceAccount, name: default, namespace: a}
    - {kind: Group, name: "system:serviceaccounts:a"}
  changes:
    Namespace/a: {metadata.name: b}
    ServiceAccount/s: {metadata.namespace: b}
    ClusterRoleBinding/r: {"subjects[0].namespace": b, "subjects[1].namespace": b, "subjects[2].name": "system:serviceaccounts:b"}

- name: references of well-known custom kinds follow, by group
  step: "{rename: {prefix: x-}, match: {kind: [Service, Issuer, Deployment, ExternalSecret], group: ['', cert-manager.io, apps, external-secrets.io]}}"
  args: [-n, a]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: web}}
    ---
    {apiVersion: apps/v1, kind: Deployment, metadata: {name: app}}
    ---
    {apiVersion: cert-manager.io/v1, kind: Issuer, metadata: {name: ca}}
    ---
    {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: key}}
    ---
    {apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: c}, spec: {issuerRef: {name: ca}, dnsNames: [web.a.svc]}}
    ---
    {apiVersion: networking.istio.io/v1, kind: DestinationRule, metadata: {name: d}, spec: {host: web, trafficPolicy: {tls: {credentialName: key}}}}
    ---
    {apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {name: s}, spec: {scaleTargetRef: {name: app}}}
    ---
    apiVersion: gateway.networking.k8s.io/v1
    kind: HTTPRoute
    metadata: {name: r}
    spec: {rules: [{backendRefs: [{name: web}, {name: web, kind: Service, group: serving.knative.dev}]}]}
  changes:
    Service/web: {metadata.name: x-web}
    Deployment/app: {metadata.name: x-app}
    Issuer/ca: {metadata.name: x-ca}
    ExternalSecret/key: {metadata.name: x-key}
    Certificate/c: {spec.issuerRef.name: x-ca, spec.dnsNames: [x-web.a.svc]}
    DestinationRule/d: {spec.host: x-web, spec.trafficPolicy.tls.credentialName: x-key}
    ScaledObject/s: {spec.scaleTargetRef.name: x-app}
    HTTPRoute/r: {"spec.rules[0].backendRefs[0].name": x-web}

- name: an old name in a flag or an unknown kind is reported, and a chance word is not
  step: "{rename: {to: new}, match: {kind: Secret}}"
  input: |
    {apiVersion: v1, kind: Secret, metadata: {name: web}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: web, labels: {app: web}}
    spec: {containers: [{name: web, args: [--user=web, /etc/web, --tls-secret, web, kubectl get secret web]}]}
    ---
    {apiVersion: example.com/v1, kind: Thing, metadata: {name: t}, spec: {auth: {secretRef: {name: web}}, mode: web}}
  says: ["stands in spec.containers[0].args[3], spec.containers[0].args[4] [leftover]", "stands in spec.auth.secretRef.name [leftover]"]
  changes: {Secret/web: {metadata.name: new}}

- name: a reference that may mean the renamed resource needs -n
  step: "{rename: {to: new}, match: {kind: ServiceAccount}}"
  input: |
    {apiVersion: v1, kind: ServiceAccount, metadata: {name: s}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: p, namespace: a}, spec: {serviceAccountName: s}}
  status: 1
  says: [spec.serviceAccountName, -n]

- {name: two resources never become one, step: "rename: {prefix: x-}", input: *two, status: 1, says: [would both become ConfigMap x-a]}
- {name: it takes one option, step: "rename: {prefix: x-, suffix: -y}", input: *two, status: 2, says: [prefix, suffix]}
- {name: an empty prefix is refused, step: "rename: {prefix: ''}", input: *two, status: 2, says: [cannot be a name]}

- name: the items of a List that has a name keep their own
  step: "rename: {prefix: x-}"
  input: |
    apiVersion: v1
    kind: List
    metadata:
      name: all
    items:
    - {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
  changes: {ConfigMap/a: {metadata.name: x-a}}
