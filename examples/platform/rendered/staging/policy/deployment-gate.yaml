# Source: policy/templates/gate.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: gate
  namespace: policy
  labels:
    example.com/team: platform
spec:
  selector:
    matchLabels: {app: gate}
  template:
    metadata:
      labels: {app: gate}
    spec:
      containers:
        - name: gate
          image: mirror.staging.example.com/policy/gate:1.3.0
          resources:
            requests:
              cpu: 50m
              memory: 64Mi
  replicas: 2
