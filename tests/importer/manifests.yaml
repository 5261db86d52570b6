apiVersion: v1
kind: ServiceAccount
metadata: {name: web}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: web-settings, labels: {app: web}}
data: {mode: slow, level: info}
---
apiVersion: v1
kind: Secret
metadata: {name: web}
stringData: {password: hunter-two}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: web}
rules:
- {apiGroups: [""], resources: [secrets], resourceNames: [web], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: web}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: web}
subjects:
- {kind: ServiceAccount, name: web, namespace: default}
- {kind: ServiceAccount, name: default, namespace: other}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  labels: {app: web, tier: front}
  annotations: {example.com/owner: shop}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      serviceAccountName: web
      initContainers:
      - {name: wait, image: "busybox:1"}
      - {name: migrate, image: "example.com:5000/web:1"}
      containers:
      - name: web
        image: example.com:5000/web:1
        args: [--port=80, --password=hunter-two]
        env:
        - {name: MODE, value: slow}
        - {name: PASSWORD, valueFrom: {secretKeyRef: {name: web, key: password}}}
        ports:
        - {name: http, containerPort: 80, protocol: TCP}
        - {name: metrics, containerPort: 90}
        volumeMounts:
        - {name: settings, mountPath: /etc/web}
      - {name: proxy, image: "nginx:1.27"}
      tolerations:
      - {key: old, operator: Exists}
      topologySpreadConstraints:
      - {topologyKey: zone, whenUnsatisfiable: DoNotSchedule, maxSkew: 1, labelSelector: {matchLabels: {app: web}}}
      volumes:
      - {name: settings, configMap: {name: web-settings}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db-1, namespace: data}
spec:
  serviceName: db
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      containers:
      - {name: db, image: "docker.io/library/nginx:1.27"}
  volumeClaimTemplates:
  - metadata: {name: data}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: report}
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: report, image: "busybox:1", envFrom: [{configMapRef: {name: web-settings}}]}
---
apiVersion: v1
kind: Service
metadata: {name: web, labels: {app: web}}
spec:
  selector: {app: web}
  ports:
  - {name: http, port: 80, protocol: TCP}
  - {name: metrics, port: 90, protocol: TCP}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: web}
spec:
  parentRefs: [{name: public}, {name: private}]
  rules:
  - backendRefs: [{name: web, port: 80}]
---
apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata: {name: own}
spec: {selfSigned: {}}
