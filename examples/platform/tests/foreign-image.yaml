apiVersion: v1
kind: Pod
metadata: {name: cache}
spec:
  containers:
    - {name: cache, image: "redis:7.4"}
