description: |
  Annotates one stuck KubeadmConfig with a certificate expiry, so that Cluster API stops asking that machine's dead API
  server for it and a repairing rollout can start. The variable `name` is the KubeadmConfig's, and `expiry` is an
  RFC 3339 time. Run it on a copy exported from the cluster, since no chart renders these objects.

  Limits: the machine reports the date that you give, true or not, so replace it. The real fix is Cluster API 1.3.8,
  1.4.3 or later. This follows the controller's source, and was not tested against a running controller.
vars:
  name: null
  expiry: null
steps:
  - name: annotate the KubeadmConfig
    annotations:
      set:
        machine.cluster.x-k8s.io/certificates-expiry: ${{ vars.expiry | rfc3339('the variable expiry') }}
    match: {kind: KubeadmConfig, name: "${{ vars.name }}"}
    expect: 1
