profile: ../profiles/replicated.yaml
cases:
  - name: one pod gets no budget
    input: app.yaml
    vars: {replicas: 1}
    diff: one-pod.diff
  - name: three pods get a budget
    input: app.yaml
    vars: {replicas: 3}
    diff: three-pods.diff
