apiVersion: apps/v1
kind: Deployment
metadata: {name: cilium-operator}
spec:
  template:
    spec:
      containers:
        - {name: cilium-operator, image: "quay.io/cilium/operator:v1.16.0", args: [--debug=false]}
---
apiVersion: helm.cattle.io/v1
kind: HelmChartConfig
metadata: {name: rke2-cilium}
spec:
  valuesContent: |
    operator:
      replicas: 1
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfig
metadata: {name: stuck}
spec:
  clusterConfiguration:
    apiServer:
      extraArgs: {old: x}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledJob
metadata: {name: worker}
spec:
  jobTargetRef:
    template:
      spec:
        containers:
          - {name: worker, image: "worker:1"}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: kube-scheduler}
