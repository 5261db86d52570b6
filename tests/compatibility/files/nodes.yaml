apiVersion: apps/v1
kind: DaemonSet
metadata: {name: speaker, namespace: net}
spec:
  selector:
    matchLabels: {app: speaker}
  template:
    metadata:
      labels: {app: speaker}
    spec:
      hostNetwork: true
      containers:
        - {name: speaker, image: "speaker:1"}
