steps:
  - tolerations: {add: [any-taint]}
    match: {kind: DaemonSet}
  - images: {mirror: {registry.example.com: mirror.example.org/example}}
  - containers: {default: {resources: {requests: {cpu: 50m}}}}
