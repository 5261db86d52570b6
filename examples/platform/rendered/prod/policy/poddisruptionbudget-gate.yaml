apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gate
  namespace: policy
  labels:
    example.com/team: platform
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: gate
