description: |
  Removes the annotation scheduler.alpha.kubernetes.io/critical-pod, which has done nothing since Kubernetes 1.16, and
  the CriticalAddonsOnly toleration from the workloads that carry it. The variable priorityClass gives those workloads
  that class where they have none.

  Limits: k3s, RKE2 and AKS still use CriticalAddonsOnly as a taint, and a workload that loses the toleration leaves
  such nodes. Changed pods restart.
vars:
  priorityClass: ""
steps:
  - name: remove the toleration
    tolerations: {remove: [CriticalAddonsOnly]}
    match: &marked
      - annotations: scheduler.alpha.kubernetes.io/critical-pod
      - where: "'scheduler.alpha.kubernetes.io/critical-pod' in pod.metadata.annotations"
    expect: any
  - name: give the priority class
    pod: {default: {priorityClassName: "${{ vars.priorityClass }}"}}
    match: *marked
    when: vars.priorityClass
    expect: any
  - name: remove the annotation
    annotations: {remove: [scheduler.alpha.kubernetes.io/critical-pod]}
