steps:
  - containers:
      init: true
      default:
        resources:
          requests: {cpu: 50m, memory: 64Mi}
          limits: {memory: 512Mi}
