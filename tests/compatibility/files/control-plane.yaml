apiVersion: v1
kind: Pod
metadata:
  name: kube-scheduler
  annotations: {scheduler.alpha.kubernetes.io/critical-pod: ""}
spec:
  containers: [{name: scheduler, image: "scheduler:1"}]
---
apiVersion: v1
kind: Pod
metadata:
  name: kube-controller-manager
  annotations: {scheduler.alpha.kubernetes.io/critical-pod: ""}
spec:
  containers: [{name: manager, image: "manager:1"}]
