description: What every release gets. Include it last, so that it covers what other steps add.
warningsAsErrors: true
vars:
  team: null
  namespace: null
  mirror: null
steps:
  - name: state the namespace, which many charts leave to Helm
    namespace:
      set: ${{ vars.namespace }}
      onlyMissing: true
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
