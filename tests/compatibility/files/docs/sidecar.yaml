steps:
  - match: {kind: Deployment}
    pod:
      merge:
        containers:
          - name: log-shipper
            image: registry.example.com/log-shipper:2.0
            args: ["--source=${{ resource.metadata.name }}"]
