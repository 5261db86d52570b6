description: Scales Deployments, and lets a drain take one pod of each at a time.
vars:
  replicas: null
steps:
  - match: {kind: Deployment}
    steps:
      - fields:
          set:
            spec.replicas: ${{ vars.replicas | int }}
      - name: disruption budget
        when: vars.replicas | int > 1
        add:
          each: true
          resources:
            - apiVersion: policy/v1
              kind: PodDisruptionBudget
              metadata:
                name: ${{ resource.metadata.name }}
                namespace: ${{ resource.metadata.namespace }}
              spec:
                maxUnavailable: 1
                selector: ${{ resource.spec.selector }}
