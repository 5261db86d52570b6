description: Variables of each type, and expressions
vars: {team: null, replicas: 1, enabled: false, zones: [a], limits: {cpu: 1}, derived: "${{ 1 + 1 }}"}
expect: 1+
steps:
  - name: for ${{ vars.team }}
    match: {kind: Deployment}
    fields: {set: {spec.replicas: "${{ vars.replicas + vars.derived }}"}}
  - when: vars.enabled
    labels: {set: {enabled: yes}}
  - match: {kind: Deployment}
    annotations:
      set:
        zones: ${{ vars.zones | map('upper') | sort | join(',') }}
        limits: ${{ vars.limits | tojson }}
        name: ${{ resource.metadata.name.replace('w', 'W') }}.${{ pod.spec.containers | length }}
        missing: ${{ resource.spec.paused | default('no') }}
        tests: ${{ 'yes' if vars.team is glob('n*') and '1.13.x' is versionbelow('1.14') else 'no' }}
        literal: "{{ vault }} $${{ kept }}"
