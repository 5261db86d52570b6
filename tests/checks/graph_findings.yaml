# Cases of the dependency graph, in the form of findings.yaml. `fixes` is a part of the profile that --fix prints.
objects:
  lone-karpenter: {apiVersion: apps/v1, kind: Deployment, metadata: {name: scaler, namespace: kube-system}, spec: {template: {spec: {dnsPolicy: Default, containers: [{image: "public.ecr.aws/karpenter/controller:1.6.0"}]}}}}
  made-node: {apiVersion: v1, kind: Node, metadata: {name: made, labels: {karpenter.sh/nodepool: pool}}}
cases:
  - {name: an autoscaler has only its own nodes, stream: lone-karpenter, context: made-node, finds: &scaler [cold-start scaler], stays: *scaler, says: nodes that are made by}
