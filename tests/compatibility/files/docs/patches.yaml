steps:
  - patch: {file: replicas.patch.yaml}
  - match: {kind: Deployment, name: web}
    patch:
      json: |
        - op: add
          path: /spec/template/spec/containers/0/args/-
          value: --verbose
