steps:
  - profile: daemonsets-tolerate-all
  - profile: ../profiles/baseline.yaml
    vars: {team: platform, namespace: network}
