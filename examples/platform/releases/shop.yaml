vars:
  logLevel: warn
steps:
  - match: {kind: Deployment, name: web}
    steps:
      - name: log level
        args:
          container: server
          set:
            - --log-level=${{ vars.logLevel }}
      - name: own address, which follows the Service
        env:
          set:
            SELF_URL: http://web:${{ find('Service', 'web').spec.ports[0].port }}
  - profile: ../profiles/replicated.yaml
  - profile: ../profiles/baseline.yaml
    vars: {team: shop, namespace: shop}
