# Source: shop/templates/web.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
  labels:
    example.com/team: shop
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: server
          image: mirror.staging.example.com/shop/web:5.0.0
          args:
            - --log-level=warn
          env:
            - name: SELF_URL
              value: http://web:8080
          resources:
            requests:
              cpu: 50m
              memory: 64Mi
  replicas: 2
