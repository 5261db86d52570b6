description: |
  Renames the label app=machine, which a fail-closed webhook of Gardener's provider-local selects in every namespace, to
  app=high-touch-machine; the variable `to` gives another value. Selectors follow. Namespaces lose the label
  gardener.cloud/role=shoot, which draws Gardener's network policies.

  Limits: a live workload's selector is immutable, so it must be re-created; `postrender check --context` prints how.
  Users of either label outside the stream, such as scripts, are not found. A stream without the label is an error.
vars:
  to: high-touch-machine
steps:
  - name: rename app=machine
    relabel: {from: app=machine, to: "app=${{ vars.to }}"}
  - name: leave the shoot namespaces
    labels: {remove: [gardener.cloud/role]}
    match: {kind: Namespace, labels: {gardener.cloud/role: shoot}}
    expect: any
