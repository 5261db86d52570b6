steps:
  - profile: remove-critical-pod
    match: {name: [kube-scheduler, kube-controller-manager]}
    vars: {priorityClass: system-cluster-critical}
