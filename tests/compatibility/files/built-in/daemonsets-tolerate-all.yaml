description: |
  Every DaemonSet tolerates every taint, so that a new taint neither evicts its pods nor leaves them misscheduled.

  Limits: the pods then also run on nodes that were tainted to keep them off, such as control-plane, GPU and Windows
  nodes, and they restart once. Include this profile with a `match` to narrow it. A stream without a DaemonSet is an
  error.
steps:
  - name: tolerate every taint
    tolerations: {add: [any-taint]}
    match: {kind: DaemonSet}
