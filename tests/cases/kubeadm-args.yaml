- name: a map entry changes in place, and values are strings
  step: "kubeadmArgs: {component: apiServer, set: [--v=2, --profiling], remove: [--bad]}"
  input: |
    apiVersion: kubeadm.k8s.io/v1beta3
    kind: ClusterConfiguration
    apiServer:
      extraArgs:
        v: "4"  # loud
        bad: x
        cloud-provider: external
  diff: |
    -    v: "4"  # loud
    -    bad: x
    +    v: "2"  # loud
    +    profiling: "true"

- name: the API version decides the form
  step: "kubeadmArgs: {component: scheduler, set: [--v=2]}"
  input: |
    {apiVersion: kubeadm.k8s.io/v1beta4, kind: ClusterConfiguration, metadata: {name: a}}
    ---
    {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlane, metadata: {name: b}}
    ---
    {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, metadata: {name: c}}
    ---
    {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfigTemplate, metadata: {name: workers}}
  changes:
    ClusterConfiguration/a: {scheduler.extraArgs: [{name: v, value: "2"}]}
    KubeadmControlPlane/b: {spec.kubeadmConfigSpec.clusterConfiguration.scheduler.extraArgs: {v: "2"}}
    KubeadmControlPlaneTemplate/c: {spec.template.spec.kubeadmConfigSpec.clusterConfiguration.scheduler.extraArgs: [{name: v, value: "2"}]}

- name: the wrong form is put right
  step: "kubeadmArgs: {component: apiServer, set: [--v=2]}"
  input: "{apiVersion: kubeadm.k8s.io/v1beta4, kind: ClusterConfiguration, metadata: {name: a}, apiServer: {extraArgs: {a: b, v: '2'}}}"
  changes: {ClusterConfiguration/a: {apiServer.extraArgs: [{name: a, value: b}, {name: v, value: "2"}]}}

- name: set leaves one copy, and remove may name a value
  step: "kubeadmArgs: {component: apiServer, set: [--v=2], remove: ['--issuer=old*']}"
  input: "{apiVersion: kubeadm.k8s.io/v1beta4, kind: ClusterConfiguration, metadata: {name: a}, apiServer: {extraArgs: [{name: v, value: '1'}, {name: issuer, value: old.example}, {name: issuer, value: new}, {name: v, value: '3'}]}}"
  changes: {ClusterConfiguration/a: {apiServer.extraArgs: [{name: v, value: "2"}, {name: issuer, value: new}]}}

- name: a misspelt name counts as the flag it means
  step: "kubeadmArgs: {component: apiServer, set: [--v=2], remove: [--bad]}"
  input: "{apiVersion: kubeadm.k8s.io/v1beta3, kind: ClusterConfiguration, metadata: {name: a}, apiServer: {extraArgs: {--v: '1', bad=1: ''}}}"
  changes: {ClusterConfiguration/a: {apiServer.extraArgs: {v: "2"}}}

- name: a control plane's kubelets get both configurations, and other machines the one that they use
  step: "kubeadmArgs: {component: kubelet, set: [--max-pods=50]}"
  input: |
    {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlane, metadata: {name: cp}}
    ---
    {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfigTemplate, metadata: {name: workers}}
    ---
    {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfig, metadata: {name: first}, spec: {initConfiguration: {}}}
    ---
    {apiVersion: kubeadm.k8s.io/v1beta3, kind: JoinConfiguration, metadata: {name: join}}
    ---
    {apiVersion: kubeadm.k8s.io/v1beta3, kind: ClusterConfiguration}
  changes:
    KubeadmControlPlane/cp:
      spec.kubeadmConfigSpec.initConfiguration: &node {nodeRegistration: {kubeletExtraArgs: {max-pods: "50"}}}
      spec.kubeadmConfigSpec.joinConfiguration: *node
    KubeadmConfigTemplate/workers: {spec.template.spec.joinConfiguration: *node}
    KubeadmConfig/first: {spec.initConfiguration: *node}
    JoinConfiguration/join: {nodeRegistration.kubeletExtraArgs: {max-pods: "50"}}

- name: a local etcd is created
  step: "kubeadmArgs: {component: [etcd, controllerManager], set: [--v=2]}"
  input: "{apiVersion: kubeadm.k8s.io/v1beta3, kind: ClusterConfiguration, metadata: {name: a}}"
  changes: {ClusterConfiguration/a: {etcd.local.extraArgs: {v: "2"}, controllerManager.extraArgs: {v: "2"}}}

- name: an external etcd is a miss
  step: "kubeadmArgs: {component: etcd, set: [--v=2]}"
  input: "{apiVersion: kubeadm.k8s.io/v1beta3, kind: ClusterConfiguration, etcd: {external: {endpoints: [e]}}}"
  status: 1
  says: [matched no resource, external]

- name: removing what is absent creates nothing
  step: "kubeadmArgs: {component: apiServer, remove: [--bad]}"
  input: "{apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlane, metadata: {name: cp}}"
  output: same

- name: what a removal empties stays, except where the schema refuses that
  step: "kubeadmArgs: {component: apiServer, remove: [--bad]}"
  input: |
    {apiVersion: kubeadm.k8s.io/v1beta3, kind: ClusterConfiguration, metadata: {name: a}, apiServer: {extraArgs: {bad: x}}}
    ---
    {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane, metadata: {name: cp}, spec: {kubeadmConfigSpec: {format: ignition, clusterConfiguration: {apiServer: {extraArgs: [{name: bad, value: x}]}}}}}
  changes:
    ClusterConfiguration/a: {apiServer.extraArgs: {}}
    KubeadmControlPlane/cp: {spec.kubeadmConfigSpec.clusterConfiguration: absent}

- name: a misspelt component is refused
  step: "kubeadmArgs: {component: apiserver, set: [--v=2]}"
  status: 2
  says: ["did you mean 'apiServer'"]

- name: extraArgs of another type is an error
  step: "kubeadmArgs: {component: apiServer, set: [--v=2]}"
  input: "{apiVersion: kubeadm.k8s.io/v1beta4, kind: ClusterConfiguration, apiServer: {extraArgs: [--v=1]}}"
  status: 1
  says: ["apiServer.extraArgs[0] is a string"]

- name: items change in both forms, and a flag goes with its last item
  step: "kubeadmArgs: {component: apiServer, setItems: [--feature-gates=B=false], removeItems: [--runtime-config=x], remove: ['--oidc-*']}"
  input: |
    {apiVersion: kubeadm.k8s.io/v1beta3, kind: ClusterConfiguration, metadata: {name: a}, apiServer: {extraArgs: {feature-gates: "B=true,C=true", runtime-config: x=true, oidc-client-id: k}}}
    ---
    {apiVersion: kubeadm.k8s.io/v1beta4, kind: ClusterConfiguration, metadata: {name: b}}
  changes:
    ClusterConfiguration/a: {apiServer.extraArgs: {feature-gates: "B=false,C=true"}}
    ClusterConfiguration/b: {apiServer.extraArgs: [{name: feature-gates, value: B=false}]}

- name: a new list starts with the items of kubeadm's own flag
  step: "kubeadmArgs: {component: apiServer, setItems: [--enable-admission-plugins=AlwaysPullImages, --authorization-mode=RBAC]}"
  input: "{apiVersion: kubeadm.k8s.io/v1beta3, kind: ClusterConfiguration, metadata: {name: a}}"
  changes: {ClusterConfiguration/a: {apiServer.extraArgs: {enable-admission-plugins: "NodeRestriction,AlwaysPullImages"}}}

- name: a template that loses its last setting stays valid
  step: "kubeadmArgs: {component: kubelet, remove: [--v]}"
  input: "{apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, metadata: {name: w}, spec: {template: {spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: [{name: v, value: '2'}]}}}}}}"
  changes: {KubeadmConfigTemplate/w: {spec.template.spec: {format: cloud-config}}}

- name: the machines of a template join, whatever else it states
  step: "kubeadmArgs: {component: kubelet, set: [--v=2]}"
  input: "{apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfigTemplate, metadata: {name: w}, spec: {template: {spec: {clusterConfiguration: {imageRepository: r.example}}}}}"
  changes: {KubeadmConfigTemplate/w: {spec.template.spec.joinConfiguration.nodeRegistration.kubeletExtraArgs: {v: "2"}}}

- name: another front proxy does not lock out kubeadm's own
  step: "kubeadmArgs: {component: apiServer, setItems: [--requestheader-allowed-names=gateway]}"
  input: "{apiVersion: kubeadm.k8s.io/v1beta3, kind: ClusterConfiguration, metadata: {name: a}}"
  prints: ["front-proxy-client,gateway"]
