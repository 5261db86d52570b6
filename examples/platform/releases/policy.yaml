steps:
  - name: let the gate and its network start without the gate
    webhook:
      exemptNamespaces: [policy, network, kube-system]
  - profile: ../profiles/replicated.yaml
  - profile: ../profiles/baseline.yaml
    vars: {team: platform, namespace: policy}
