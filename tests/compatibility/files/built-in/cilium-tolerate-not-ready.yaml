description: |
  Jobs and host-network pods tolerate node.cilium.io/agent-not-ready with any effect, so that they can run while
  Cilium's agent is down.

  Limits: the Job with which k3s and RKE2 install a chart is made in the cluster, so no post-renderer sees it; run this
  on an exported copy, or give helm-controller --job-tolerations. A live Job must be deleted before its template can
  change. A Job without the host's network is scheduled, but still cannot start until the agent runs.
steps:
  - name: tolerate Cilium's taint
    tolerations: {add: [node.cilium.io/agent-not-ready]}
    match:
      - kind: [Job, CronJob]
      - where: pod.spec.hostNetwork
