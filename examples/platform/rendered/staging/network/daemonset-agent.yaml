# Source: network/templates/agent.yaml
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: agent
  namespace: network
  labels:
    example.com/team: platform
spec:
  selector:
    matchLabels: {app: agent}
  template:
    metadata:
      labels: {app: agent}
    spec:
      hostNetwork: true
      containers:
        - name: agent
          image: mirror.staging.example.com/network/agent:2.4.1
          volumeMounts:
            - {name: cni, mountPath: /etc/cni/net.d}
          resources:
            requests:
              cpu: 50m
              memory: 64Mi
      volumes:
        - {name: cni, hostPath: {path: /etc/cni/net.d}}
      tolerations:
        - operator: Exists
