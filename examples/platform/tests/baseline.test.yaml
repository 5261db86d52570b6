profile: ../profiles/baseline.yaml
cases:
  - name: a chart's own request stays
    input: app.yaml
    varsFile: ../environments/prod.yaml
    vars: {team: demo, namespace: demo}
    diff: baseline.diff
  - name: an image that the mirror lacks is refused
    input: foreign-image.yaml
    varsFile: ../environments/prod.yaml
    vars: {team: demo, namespace: demo}
    fails: redis:7.4
