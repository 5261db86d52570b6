steps:
  - drop: {}
    match: {kind: Namespace}
    expect: any    # also for charts that have none
