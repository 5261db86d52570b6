description: What every release gets. Include it last, so that it covers what other steps add.
warningsAsErrors: true
vars:
  team: null
  mirror: null
steps:
  - labels:
      set:
        example.com/team: ${{ vars.team }}
  - images:
      mirror:
        registry.example.com: ${{ vars.mirror }}
      strict: true
  - containers:
      default:
        resources:
          requests: {cpu: 50m, memory: 64Mi}
