podPaths:
  - {kind: ScaledJob, path: spec.jobTargetRef.template}
steps:
  - tolerations: {add: [batch]}
