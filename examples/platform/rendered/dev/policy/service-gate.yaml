# Source: policy/templates/gate.yaml
apiVersion: v1
kind: Service
metadata:
  name: gate
  namespace: policy
  labels:
    example.com/team: platform
spec:
  selector: {app: gate}
  ports:
    - {name: https, port: 443}
