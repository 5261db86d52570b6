vars:
  role: shop
steps:
  - match: {kind: [Role, ClusterRole], name: "${{ vars.role }}"}
    fields:
      append:
        rules:
          - apiGroups: [coordination.k8s.io]
            resources: [leases]
            verbs: [get, create, update]
