- name: cluster-scoped kinds are skipped, wherever their definition stands
  step: "namespace: {set: b}"
  input: |
    {apiVersion: example.com/v1, kind: Zone, metadata: {name: z}}
    ---
    {apiVersion: example.com/v1, kind: Thing, metadata: {name: t}}
    ---
    {apiVersion: cert-manager.io/v1, kind: ClusterIssuer, metadata: {name: i}}
    ---
    {apiVersion: v1, kind: Namespace, metadata: {name: a}}
    ---
    {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: zones.example.com}, spec: {group: example.com, scope: Cluster, names: {kind: Zone}}}
  changes: {Thing/t: {metadata.namespace: b}}

- name: references to a moved Service, Certificate and account follow
  step: "namespace: {set: b}"
  input: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata: {name: w, annotations: {cert-manager.io/inject-ca-from: a/c, cert-manager.io/inject-ca-from-secret: a/tls}}
    webhooks: [{clientConfig: {service: {name: s, namespace: a}}}, {clientConfig: {service: {name: other, namespace: a}}}]
    ---
    {apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: api}, spec: {service: {name: s, namespace: a}}}
    ---
    {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: d}, spec: {conversion: {webhook: {clientConfig: {service: {name: s, namespace: a}}}}}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: s, namespace: a, labels: {app: s}}}
    ---
    {apiVersion: v1, kind: ServiceAccount, metadata: {name: s, namespace: a}}
    ---
    {apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: c, namespace: a}, spec: {secretName: tls, dnsNames: [s, s.a, s.a.svc.cluster.local, s.a.example.com, other.a.svc]}}
    ---
    {apiVersion: monitoring.coreos.com/v1, kind: ServiceMonitor, metadata: {name: m, namespace: b}, spec: {selector: {matchLabels: {app: s}}, namespaceSelector: {matchNames: [a, z]}}}
    ---
    {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: r}, subjects: [{kind: User, name: "system:serviceaccount:a:s"}, {kind: ServiceAccount, name: s, namespace: z}]}
  says: ["the old namespace a still stands in webhooks[1].clientConfig.service.namespace", "in spec.dnsNames[4]"]
  changes:
    ValidatingWebhookConfiguration/w:
      metadata.annotations: {cert-manager.io/inject-ca-from: b/c, cert-manager.io/inject-ca-from-secret: b/tls}
      webhooks[0].clientConfig.service.namespace: b
    APIService/api: {spec.service.namespace: b}
    CustomResourceDefinition/d: {spec.conversion.webhook.clientConfig.service.namespace: b}
    Service/s: {metadata.namespace: b}
    ServiceAccount/s: {metadata.namespace: b}
    Certificate/c: {metadata.namespace: b, spec.dnsNames: [s, s.b, s.b.svc.cluster.local, s.a.example.com, other.a.svc]}
    ServiceMonitor/m: {spec.namespaceSelector.matchNames: [b, z]}
    ClusterRoleBinding/r: {"subjects[0].name": "system:serviceaccount:b:s"}

- name: a binding that stays behind follows its account
  step: "{namespace: {set: b}, match: {kind: ServiceAccount}}"
  input: |
    {apiVersion: v1, kind: ServiceAccount, metadata: {name: s, namespace: a}}
    ---
    {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: r, namespace: a}, subjects: [{kind: ServiceAccount, name: s}]}
  changes: {ServiceAccount/s: {metadata.namespace: b}, RoleBinding/r: {"subjects[0].namespace": b}}

- define:
  - &unstated |
    {apiVersion: v1, kind: ServiceAccount, metadata: {name: s}}
    ---
    {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: r, namespace: z}, subjects: [{kind: ServiceAccount, name: s, namespace: a}]}

- name: a reference that may name a moved object needs -n
  step: "namespace: {set: b, onlyMissing: true}"
  input: *unstated
  status: 1
  says: [RoleBinding z/r, "subjects[0]", -n]

- name: with -n it follows
  step: "namespace: {set: b, onlyMissing: true}"
  args: [-n, a]
  input: *unstated
  changes: {ServiceAccount/s: {metadata.namespace: b}, RoleBinding/r: {"subjects[0].namespace": b}}

- name: a reference to the target needs no -n
  step: "namespace: {set: a, onlyMissing: true}"
  input: *unstated
  changes: {ServiceAccount/s: {metadata.namespace: a}}

- name: a host name in text stays, with a warning
  step: "{namespace: {set: b}, match: {kind: Service}}"
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: db, namespace: a}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: a}, data: {url: "db.a.svc:5432"}}
  says: ["the old name of Service a/db still stands in data.url [leftover]"]
  changes: {Service/db: {metadata.namespace: b}}

- name: two objects never become one
  step: "namespace: {set: b}"
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: a}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: b}}
  status: 1
  says: [would become one object]

- {name: a wrong name, step: "namespace: {set: Shop}", status: 2, says: [not a valid namespace], output: ""}

- name: data and labels are no references
  step: "namespace: {set: b}"
  input: "{apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: a, labels: &m {kind: ConfigMap, name: c, namespace: a}}, data: *m}"
  says: [the old namespace a still stands in data.namespace]
  changes: {ConfigMap/c: {metadata.namespace: b}}

- name: a cluster-wide binding's subject without a namespace follows its account
  step: "namespace: {set: b}"
  input: |
    {apiVersion: v1, kind: ServiceAccount, metadata: {name: s}}
    ---
    {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: r}, subjects: [{kind: ServiceAccount, name: s}]}
  changes: {ServiceAccount/s: {metadata.namespace: b}, ClusterRoleBinding/r: {"subjects[0].namespace": b}}

- name: a webhook that leaves kube-system spares both namespaces
  step: "namespace: {set: b}"
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: s, namespace: kube-system}}
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingWebhookConfiguration
    metadata: {name: w}
    webhooks:
    - clientConfig: {service: {name: s, namespace: kube-system}}
      namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system, z]}]}
    - clientConfig: {service: {name: other, namespace: z}}
      namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}]}
  changes:
    Service/s: {metadata.namespace: b}
    MutatingWebhookConfiguration/w:
      webhooks[0].clientConfig.service.namespace: b
      webhooks[0].namespaceSelector.matchExpressions[0].values: [kube-system, b, z]

- name: the default account of moved pods, and the parameters of a policy, follow
  step: "namespace: {set: b}"
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: p, namespace: a}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: p, namespace: a}}
    ---
    {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: r}, subjects: [{kind: ServiceAccount, name: default, namespace: a}]}
    ---
    {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: v}, spec: {paramRef: {name: p, namespace: a}}}
  changes:
    Pod/p: {metadata.namespace: b}
    ConfigMap/p: {metadata.namespace: b}
    ClusterRoleBinding/r: {"subjects[0].namespace": b}
    ValidatingAdmissionPolicyBinding/v: {spec.paramRef.namespace: b}

- name: what the chart keeps in kube-system, and a Namespace that is left empty, are reported
  step: "namespace: {set: b}"
  input: |
    {apiVersion: v1, kind: Namespace, metadata: {name: a}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: p, namespace: a}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: dns, namespace: kube-system}}
  says: ["Service b/dns: it was in kube-system", "[system-namespace]", "Namespace a: its resources have moved to b"]
  changes: {Pod/p: {metadata.namespace: b}, Service/dns: {metadata.namespace: b}}

- name: an unknown kind's name with a namespace follows
  step: "namespace: {set: b}"
  input: |
    {apiVersion: v1, kind: Secret, metadata: {name: s, namespace: a}}
    ---
    {apiVersion: example.com/v1, kind: Thing, metadata: {name: t, namespace: b}, spec: {tlsSecretRef: {name: s, namespace: a}, of: {kind: Secret, name: s, namespace: a}}}
  changes: {Secret/s: {metadata.namespace: b}, Thing/t: {spec.tlsSecretRef.namespace: b, spec.of.namespace: b}}

- name: with -n, resources that are there already state the namespace
  step: "namespace: {set: b}"
  args: [-n, b]
  input: "{apiVersion: v1, kind: ConfigMap, metadata: {name: c}}"
  changes: {ConfigMap/c: {metadata.namespace: b}}
