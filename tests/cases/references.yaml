- define:
  - &app |
    {apiVersion: v1, kind: ServiceAccount, metadata: {name: web, namespace: a}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: web, namespace: a}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: web, namespace: a}, spec: {selector: {app: web}, ports: [{port: 80}]}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: web, namespace: a, labels: {app: web}}
    spec:
      serviceAccountName: web
      containers: [{name: web, image: "web:1", envFrom: [{configMapRef: {name: web}}, {secretRef: {name: web}}]}]
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata: {name: web}
    roleRef: {kind: ClusterRole, name: view}
    subjects: [{kind: ServiceAccount, name: web, namespace: a}]

- name: a name that a patch changes dangles
  step: "{fields: {set: {metadata.name: other}}, match: {kind: ConfigMap}}"
  input: *app
  says: ["Pod a/web: spec.containers[0].envFrom[0].configMapRef.name", "ConfigMap a/web", "now ConfigMap a/other [dangling-reference]"]
  hides: [secretRef.name]

- name: what a later step repairs is no fault
  profile: |
    steps:
    - {fields: {set: {metadata.name: other}}, match: {kind: ConfigMap}}
    - {fields: {set: {"spec.containers[0].envFrom[0].configMapRef.name": other}}, match: {kind: Pod}}
  input: *app
  prints: ["configMapRef: {name: other}"]

- name: the step that ended the identity is blamed, also for one that an earlier step gave
  profile: |
    steps:
    - namespace: {set: b}
    - {drop: {}, match: {kind: ServiceAccount}}
  input: *app
  once: true
  says: ["step 2 (drop): ClusterRoleBinding web: subjects[0].name", "step 2 (drop): Pod b/web: spec.serviceAccountName"]
  hides: [step 1]

- name: that step can accept the warning
  step: "{drop: {}, match: {kind: ServiceAccount}, ignoreWarnings: dangling-reference}"
  input: *app
  once: true
  hides: ["kind: ServiceAccount, metadata"]

- name: a resource that moves alone loses what stayed, and is lost to its Service
  step: "{namespace: {set: b}, match: {kind: Pod}}"
  input: *app
  says: ["ServiceAccount a/web, which did not move along", "Service a/web: spec.selector"]
  changes: {Pod/web: {metadata.namespace: b}}

- name: a step that was rolled back leaves nothing to report
  profile: |
    steps:
    - onError: warn
      ignoreWarnings: step-failed
      match: {kind: ConfigMap}
      steps: [{fields: {set: {metadata.name: other}}}, {require: {that: "false"}}]
  input: *app
  output: same

- name: a Secret that an added resource will make is not missing
  profile: |
    steps:
    - {drop: {}, match: {kind: Secret}}
    - add: {resources: [{apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: key}, spec: {}}]}
  input: |
    {apiVersion: v1, kind: Secret, metadata: {name: key}}
    ---
    {apiVersion: v1, kind: ServiceAccount, metadata: {name: web}, imagePullSecrets: [{name: key}]}
  once: true
  prints: [ExternalSecret]

- name: the Secret of a Certificate that is dropped from a List is missing
  step: "{drop: {}, match: {kind: Certificate}}"
  input: |
    apiVersion: v1
    kind: List
    items:
    - {apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: c}, spec: {secretName: tls}}
    - {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: i}, spec: {tls: [{secretName: tls}]}}
  once: true
  says: ["Ingress i: spec.tls[0].secretName", "Secret tls, which was dropped"]

- name: a Namespace may be dropped quietly
  step: "{drop: {}, match: {kind: Namespace}}"
  input: |
    {apiVersion: v1, kind: Namespace, metadata: {name: a}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: a}, data: {namespace: a}}
  once: true
  hides: ["kind: Namespace"]

- name: two resources that get one identity are reported, but not those that had one
  step: "{fields: {set: {metadata.name: same}}, match: {kind: [ConfigMap, Secret]}}"
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: same}}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: twice}}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: twice}}
  says: ["ConfigMap a and ConfigMap same now share this identity [duplicate-identity]"]
  hides: [Secret twice]

- name: a dropped Service is missed in an address
  step: "{drop: {}, match: {kind: Service}}"
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: db}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {dsn: "postgres://db:5432/x", file: /etc/db, other: "db.example.com:1"}}
  once: true
  says: ["Service db still stands in data.dsn [leftover]"]

- name: a Secret's data is swept, and no part of it is shown
  step: "namespace: {set: blue}"
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: db, namespace: amber}}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: s, namespace: amber}, data: {a: ZGIuYW1iZXIuc3Zj, b: "!"}, stringData: {c: "db.amber:1"}}
  says: ["an old namespace, name or host still stands in data.a, stringData.c [leftover]"]

- name: a label that is on every resource is reported once
  step: "namespace: {set: b}"
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: shop, labels: &labels {app: shop, home-ns: shop}}}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: c, namespace: shop, labels: {app: shop, home-ns: shop}}}
  says: ["metadata.labels.home-ns, here and in 1 more"]
  hides: [labels.app, Secret b/c]

- name: an old label is reported in text and in unknown kinds
  step: "relabel: {from: app=shop, to: app=store}"
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: p, labels: {app: shop}}, spec: {nodeSelector: {app: shop}}}
    ---
    apiVersion: example.com/v1
    kind: Policy
    metadata: {name: p}
    spec:
      a: {app: shop}
      b: {key: app, operator: In, values: [shop]}
      c: app in (web, shop)
      d: up{app=~"web|shop"}
      e: -l app=shop
      f: [app=shopping, myapp=shop, app=shop-db, shop]
  says: ["Policy p: the old label app=shop still stands in spec.a.app, spec.b.values[0], spec.c, spec.d, spec.e [leftover]"]
  hides: ["Pod p:"]

- name: a label that a later step replaces in the text is no leftover
  profile: |
    steps:
    - relabel: {from: app=shop, to: app=store}
    - {fields: {set: {data.selector: app=store}}, match: {kind: ConfigMap}}
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: p, labels: {app: shop}}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {selector: app=shop}}
  prints: [app=store]

- name: malformed fields neither stop a move nor hide a leftover
  step: "namespace: {set: b}"
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: p, namespace: amber}, spec: {affinity: [], containers: [{args: [-n, amber]}]}}
    ---
    {apiVersion: example.com/v1, kind: Thing, name: p, metadata: {name: t, namespace: amber}, spec: [[amber]]}
  says: ["Pod b/p: the old namespace amber still stands in spec.containers[0].args[1]", "in spec[0][0]"]

- name: a SealedSecret is bound to its identity, unless it says otherwise
  step: "namespace: {set: b}"
  input: |
    {apiVersion: bitnami.com/v1alpha1, kind: SealedSecret, metadata: {name: strict, namespace: a}}
    ---
    apiVersion: bitnami.com/v1alpha1
    kind: SealedSecret
    metadata: {name: free, namespace: a, annotations: {sealedsecrets.bitnami.com/cluster-wide: "true"}}
  says: [was sealed for SealedSecret a/strict]
  hides: [SealedSecret b/free]

- name: a certificate for the old host name is reported
  step: "namespace: {set: blue}"
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: db, namespace: amber}}
    ---
    apiVersion: v1
    kind: Secret
    metadata: {name: tls, namespace: amber}
    stringData:
      tls.crt: |
        -----BEGIN CERTIFICATE-----
        MIIBjDCCATKgAwIBAgIUWkev31Xe5OLSroXbaF6tRF3ykbkwCgYIKoZIzj0EAwIw
        DzENMAsGA1UEAwwEdGVzdDAeFw0yNjEyMjUxMDQwNThaFw0yNjEyMjYxMDQwNTha
        MA8xDTALBgNVBAMMBHRlc3QwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAASewm99
        9IW6mZKJMsYOVaran71+ZqPr7mRkQs04bvickxVQiuipaN1VURSpYXNQ9u5eGxvk
        3jBW/ovxdE5Clqrno2wwajAdBgNVHQ4EFgQUBKuy6MluubOIea0V02DLyATyGRow
        HwYDVR0jBBgwFoAUBKuy6MluubOIea0V02DLyATyGRowDwYDVR0TAQH/BAUwAwEB
        /zAXBgNVHREEEDAOggxkYi5hbWJlci5zdmMwCgYIKoZIzj0EAwIDSAAwRQIhAPpj
        gSmlsmOqbwWDsccNxSB2v5f49ox2qtSwhSoJ6KuQAiAfNnai4ActhRciM8/x4Rru
        4fdXRLlOo+oiIuwLRLdO3Q==
        -----END CERTIFICATE-----
  says: ['still stands in stringData["tls.crt"]']

- name: a namespace inside a longer name or value is reported
  step: "namespace: {set: blue}"
  input: |
    {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: reader-amber}}
    ---
    {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: fast}, provisioner: amber.disks.example.com/bucket}
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata: {name: web, namespace: amber}
    rules: [{apiGroups: [amber.example.com], resources: [secrets], resourceNames: [web.amber.svc.tls]}]
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: web, namespace: amber}
    spec:
      containers:
      - name: web
        image: quay.io/amber/amber-web:1
        args: [--lock=amber-lock, --logs=/var/log/*_amber_*.log, '--hosts=db\.amber\.svc']
        command: [chamber, --amber.level=1, --namespace=amber-dev, --db=db.amber-dev.svc, --dir=/var/amber-data, --host=www.amber.example.com]
  says:
  - "ClusterRole reader-amber: the old namespace amber still stands in metadata.name"
  - provisioner
  - "rules[0].resourceNames[0]"
  - "spec.containers[0].args[0], spec.containers[0].args[1], spec.containers[0].args[2]"
  hides: ["].command", "].image", "].apiGroups"]

- name: a namespace that the chart is named after is not looked for inside words
  step: "namespace: {set: blue}"
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: shop-web, namespace: shop, labels: {app.kubernetes.io/instance: shop}}
    spec: {containers: [{name: web, image: "web:1", args: [--lock=shop-lock, --title=shop]}]}
  changes:
    Pod/shop-web: {metadata.namespace: blue}

- name: a namespace in the instance label of a chart with other names is reported once
  step: "namespace: {set: blue}"
  input: |
    {apiVersion: v1, kind: Secret, metadata: {name: web, namespace: amber, labels: {app.kubernetes.io/instance: amber}}}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: db, namespace: amber, labels: {app.kubernetes.io/instance: amber}}}
  says: ['metadata.labels["app.kubernetes.io/instance"], here and in 1 more']

- name: text in binaryData is swept
  step: "namespace: {set: blue}"
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: web, namespace: amber}, binaryData: {url: ZGIuYW1iZXIuc3Zj, raw: /w==}}
  says: ["stands in binaryData.url [leftover]"]

- name: a selector on the name of a pod or Job follows
  step: "{rename: {prefix: x-}, match: {kind: [StatefulSet, Job]}}"
  input: |
    {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db}}
    ---
    {apiVersion: batch/v1, kind: Job, metadata: {name: load}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: one}, spec: {selector: {statefulset.kubernetes.io/pod-name: db-1}}}
    ---
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata: {name: fence}
    spec: {podSelector: {matchExpressions: [{key: job-name, operator: In, values: [load, other]}]}}
  prints: ["pod-name: x-db-1", "values: [x-load, other]"]

- name: the references that Kubernetes implies dangle too
  step: "rename: {prefix: x-}"
  input: |
    {apiVersion: v1, kind: ServiceAccount, metadata: {name: default}}
    ---
    {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data-db-0}}
    ---
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec: {template: {spec: {containers: [{name: c}]}}, volumeClaimTemplates: [{metadata: {name: data}}]}
  says:
  - spec.template.spec.serviceAccountName points to ServiceAccount default
  - "spec.volumeClaimTemplates[0] points to PersistentVolumeClaim data-db-0"

- name: a name that is prescribed cannot be changed in silence
  step: "{rename: {prefix: x}, match: {name: '*'}}"
  input: |
    {apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: v1.example.com}, spec: {group: example.com, version: v1}}
    ---
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: dogs.example.com}
    spec: {group: example.com, names: {plural: dogs, kind: Dog}}
    ---
    {apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: disks.example.com}}
  says: [takes only v1.example.com, takes only dogs.example.com, still registers as disks.example.com]

- name: the names in an admission policy, a secret store and a sealed Secret's template follow
  step: "{rename: {to: new}, match: {kind: [Secret, SealedSecret]}}"
  input: |
    {apiVersion: v1, kind: Secret, metadata: {name: token, namespace: a}}
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: {name: guard}
    spec: {matchConstraints: {resourceRules: [{resources: [secrets], resourceNames: [token]}]}}
    ---
    apiVersion: external-secrets.io/v1
    kind: SecretStore
    metadata: {name: store, namespace: a}
    spec: {provider: {kubernetes: {auth: {token: {bearerToken: {name: token, key: t}}}}}}
    ---
    apiVersion: bitnami.com/v1alpha1
    kind: SealedSecret
    metadata: {name: sealed, namespace: b, annotations: {sealedsecrets.bitnami.com/cluster-wide: "true"}}
    spec: {template: {metadata: {name: sealed, namespace: b}}}
  prints: ["resourceNames: [new]", "bearerToken: {name: new,", "template: {metadata: {name: new,"]

- name: Istio's selectors follow a label, from the root namespace too, and Cilium's spelling is reported
  step: "relabel: {from: app=db, to: app=pg}"
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: db, namespace: a, labels: {app: db}}, spec: {containers: [{name: c}]}}
    ---
    apiVersion: security.istio.io/v1
    kind: AuthorizationPolicy
    metadata: {name: deny, namespace: istio-system}
    spec: {selector: {matchLabels: {app: db}}}
    ---
    {apiVersion: networking.istio.io/v1, kind: Sidecar, metadata: {name: near, namespace: a}, spec: {workloadSelector: {labels: {app: db}}}}
    ---
    {apiVersion: networking.istio.io/v1, kind: Sidecar, metadata: {name: far, namespace: b}, spec: {workloadSelector: {labels: {app: db}}}}
    ---
    {apiVersion: cilium.io/v2, kind: CiliumNetworkPolicy, metadata: {name: fence, namespace: a}, spec: {endpointSelector: {matchLabels: {"k8s:app": db}}}}
  changes:
    Pod/db: {metadata.labels.app: pg}
    AuthorizationPolicy/deny: {spec.selector.matchLabels.app: pg}
    Sidecar/near: {spec.workloadSelector.labels.app: pg}
  says: [CiliumNetworkPolicy a/fence]

- name: a Service without a selector misses its Endpoints
  step: "{rename: {to: other}, match: {kind: Endpoints}}"
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: db}, spec: {ports: [{port: 80}]}}
    ---
    {apiVersion: v1, kind: Endpoints, metadata: {name: db}}
  says: ["Service db: metadata.name points to Endpoints db, which is now Endpoints other"]

- name: the variable that the kubelet sets for a Service is an old name too
  step: "{rename: {to: other}, match: {kind: Service}}"
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: main-db}, spec: {ports: [{port: 80}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: c, args: ["--to=$(MAIN_DB_SERVICE_HOST)"]}]}}
  says: ["the old name of Service main-db still stands in spec.containers[0].args[0]"]

- name: a claim template's selector follows a volume's label
  step: "relabel: {from: disk=old, to: disk=new}"
  input: |
    {apiVersion: v1, kind: PersistentVolume, metadata: {name: one, labels: {disk: old}}}
    ---
    {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db}, spec: {volumeClaimTemplates: [{spec: {selector: {matchLabels: {disk: old}}}}]}}
  prints: ["matchLabels: {disk: new}"]

- name: a namespace that is also the chart's name is reported where its surroundings say so
  step: "namespace: {set: blue}"
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: shop, namespace: shop}
    data:
      selector: '{"key":"kubernetes.io/metadata.name","operator":"NotIn","values":["shop"]}'
      scrape: "- source_labels: [__meta_kubernetes_namespace]\n  regex: shop\n"
      script: kubectl label namespace shop a=b
      other: '{"key":"app","operator":"In","values":["shop"]}'
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: shop, namespace: shop}, spec: {containers: [{name: c, args: [get, ns, shop]}]}}
    ---
    apiVersion: monitoring.coreos.com/v1
    kind: PodMonitor
    metadata: {name: shop, namespace: shop}
    spec: {podMetricsEndpoints: [{relabelings: [{sourceLabels: [namespace], regex: shop}]}]}
    ---
    {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: block}, provisioner: a, parameters: {clusterID: shop}}
  says: ["data.selector, data.scrape, data.script [", "args[2]", "relabelings[0].regex", parameters.clusterID]
