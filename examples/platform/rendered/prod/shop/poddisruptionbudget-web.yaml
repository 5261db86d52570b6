apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: web
  namespace: shop
  labels:
    example.com/team: shop
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: web
