apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: net
  namespace: network
spec:
  interval: 10m
  chart:
    spec:
      chart: examples/helm/chart
      sourceRef: {kind: GitRepository, name: platform}
  # helm template net examples/helm/chart -n network --no-hooks |
  #   postrender diff -p examples/helm/profile.yaml --into examples/flux/helmrelease.yaml
  postRenderers:
    - kustomize:
        patches:
          - target:
              group: apps
              kind: Deployment
              name: net-operator
              namespace: network
            patch: |
              # written by postrender diff --into
              - {op: test, path: /spec/template/spec/containers/0/name, value: operator}
              - {op: test, path: /spec/template/spec/containers/0/args/0, value: --taint-nodes=true}
              - {op: replace, path: /spec/template/spec/containers/0/args/0, value: --taint-nodes=false}
