steps:
  - match: {kind: Deployment}
    fields:
      set: {spec.strategy: {type: Recreate}}
