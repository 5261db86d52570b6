apiVersion: apps/v1
kind: Deployment
metadata:
  name: gate
  namespace: {{ .Release.Namespace }}
spec:
  selector:
    matchLabels: {app: gate}
  template:
    metadata:
      labels: {app: gate}
    spec:
      containers:
        - name: gate
          image: registry.example.com/policy/gate:{{ .Chart.Version }}
---
apiVersion: v1
kind: Service
metadata:
  name: gate
  namespace: {{ .Release.Namespace }}
spec:
  selector: {app: gate}
  ports:
    - {name: https, port: 443}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: gate
webhooks:
  - name: pods.policy.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {name: gate, namespace: {{ .Release.Namespace }}}
    rules:
      - {apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE]}
