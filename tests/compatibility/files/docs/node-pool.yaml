steps:
  - pod:
      merge:
        nodeSelector: {example.com/pool: infra}
        tolerations:
          - {key: example.com/pool, value: infra, effect: NoSchedule}
    exclude: {kind: DaemonSet}    # node agents must stay on every node
