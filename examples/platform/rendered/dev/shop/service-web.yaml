# Source: shop/templates/web.yaml
apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: shop
  labels:
    example.com/team: shop
spec:
  selector: {app: web}
  ports:
    - {name: http, port: 8080}
