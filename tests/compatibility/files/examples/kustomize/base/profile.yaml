apiVersion: postrender.dev/v1
kind: Profile
metadata:
  name: no-taints
  annotations:
    config.kubernetes.io/function: |
      exec: {path: postrender}
steps:
  - args: {container: operator, set: [--taint-nodes=false]}
  - labels: {set: {team: network}}
