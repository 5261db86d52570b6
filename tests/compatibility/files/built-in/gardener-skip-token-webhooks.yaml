description: |
  Opts pods and ServiceAccounts out of gardener-resource-manager's token webhooks, so that a pod which the way to those
  webhooks depends on, such as MetalLB's speaker, can be admitted while they are out of reach. No selector changes.

  Limits: the pods restart, and do not get the projected token that the webhook would have mounted. The ServiceAccounts'
  static tokens stay valid; current Gardener no longer has that second webhook. Include this profile with a `match` to
  narrow it. A stream with neither pods nor ServiceAccounts is an error.
expect: 1+
steps:
  - name: skip the projected token mount
    labels: {set: {projected-token-mount.resources.gardener.cloud/skip: "true"}, at: pod}
  - name: skip the token invalidator
    labels: {set: {token-invalidator.resources.gardener.cloud/skip: "true"}}
    match: {kind: ServiceAccount}
    expect: any
