apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
  labels: {app: machine, tier: front}
  annotations: {example.com/owner: shop, scheduler.alpha.kubernetes.io/critical-pod: ""}
spec:
  replicas: 2
  selector:
    matchLabels: {app: machine}
  template:
    metadata:
      labels: {app: machine}
    spec:
      hostNetwork: true
      tolerations:
        - {key: CriticalAddonsOnly, operator: Exists}
      initContainers:
        - {name: setup, image: "busybox:1.36"}
      containers:
        - name: web
          image: quay.io/example/web:1.0
          args: [--level, info, --old=1, --quiet, serve]
          env:
            - {name: MODE, value: slow}
            - {name: OLD, value: x}
          envFrom:
            - configMapRef: {name: settings}
          ports:
            - {name: http, containerPort: 8080}
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec:
  selector: {app: machine}
  ports:
    - {name: http, port: 80}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: shop
  annotations: {helm.sh/hook: pre-install}
data:
  app.yaml: |
    size: 1
