apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: agent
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
          image: registry.example.com/network/agent:{{ .Chart.Version }}
          volumeMounts:
            - {name: cni, mountPath: /etc/cni/net.d}
      volumes:
        - {name: cni, hostPath: {path: /etc/cni/net.d}}
