# What the target `importer` edits. It is short, since each import runs its steps many times.
apiVersion: v1
kind: ConfigMap
metadata: {name: web, labels: {app: web}}
data: {mode: slow}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - {name: web, image: "web:1", args: [--port=80], env: [{name: A, value: b}], envFrom: [{configMapRef: {name: web}}]}
