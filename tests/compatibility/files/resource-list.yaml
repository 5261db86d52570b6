apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: small}}
functionConfig:
  apiVersion: postrender.dev/v1
  kind: Profile
  metadata: {name: inline}
  steps:
    - labels: {set: {from: kustomize}}
