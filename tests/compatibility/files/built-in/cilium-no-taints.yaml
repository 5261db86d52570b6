description: |
  Stops Cilium's operator from tainting nodes with node.cilium.io/agent-not-ready, which can keep off the very Job that
  would repair the agent. It sets the operator's flag, which outranks the ConfigMap and restarts the operator, and turns
  the key in cilium-config off where it exists. In a HelmChart, HelmChartConfig, HelmRelease or Application for Cilium
  the flag goes into operator.extraArgs. A stream without Cilium is an error.

  Limits: where you own the values, operator.setNodeTaints=false is simpler. Pods may now be scheduled on a node before
  its agent is ready. A taint that is already on a node stays. Cilium as a subchart is not found. A list of extraArgs
  that is new in a HelmChartConfig replaces its HelmChart's.

  An operator below 1.14 has no such flag and would not start with it. A resource that shows so low an image tag or
  chart version is left alone, but each is judged by itself. A HelmChartConfig, a chartRef or a bare digest shows none,
  and gets the flag even beside an old HelmChart or OCIRepository: exclude it there. The key in cilium-config is turned
  off beside an old operator too, which ignores it.
expect: 1+
steps:
  - name: the flag of cilium-operator
    args: {container: cilium-operator, set: [--set-cilium-node-taints=false]}
    match:
      where: pod.spec.containers | selectattr('name', 'eq', 'cilium-operator')
    when: >-
      (pod.spec.containers | selectattr('name', 'eq', 'cilium-operator') | map(attribute='image', default='') | first)
      .partition('@')[0].rpartition('/')[2].partition(':')[2] is not versionbelow('1.14')
    expect: any
  - name: the key in cilium-config
    fields: {set: {data.set-cilium-node-taints: "false"}}
    match: {kind: ConfigMap, name: cilium-config, where: "'set-cilium-node-taints' in resource.data"}
    expect: any
  - name: the flag in Cilium's Helm values
    helmValues:
      chart: [cilium, rke2-cilium]
      args: {operator.extraArgs: [--set-cilium-node-taints=false]}
    match: {kind: [HelmChart, HelmChartConfig, HelmRelease, Application]}
    exclude:  # a wrapper of the same name, which would ignore operator.extraArgs
      kind: [HelmRelease, Application]
      where: resource | charts('cilium') | selectattr('values.cilium')
    when: >-
      not resource | charts('cilium', 'rke2-cilium') | selectattr('version', 'versionbelow', '1.14')
      and not resource | charts('cilium', 'rke2-cilium') | selectattr('values.operator.image.tag', 'versionbelow', '1.14')
      and not resource | charts('cilium', 'rke2-cilium')
      | selectattr('values.operator.image.override', 'glob', '*:v1.[0-9].*', '*:v1.1[0-3].*')
    expect: any
