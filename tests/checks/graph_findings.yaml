# Cases of the dependency graph, in the form of findings.yaml.
objects:
  # Components
  flannel: &flannel {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: net, namespace: net}, spec: {template: {spec: &agent {hostNetwork: true, tolerations: [{operator: Exists}], containers: [{image: "m.example/ghcr.io/flannel-io/flannel:v1"}]}}}}
  spare-flannel: {<<: *flannel, metadata: {name: spare, namespace: kube-system}}
  windows-flannel: {<<: *flannel, metadata: {name: win, namespace: kube-system}, spec: {template: {spec: {<<: *agent, nodeSelector: {kubernetes.io/os: windows}}}}}
  shy-flannel: {<<: *flannel, spec: {template: {spec: {<<: *agent, tolerations: []}}}}
  ready-flannel: {<<: *flannel, spec: {template: {spec: {<<: *agent, tolerations: &ready [{key: node.kubernetes.io/not-ready, operator: Exists}]}}}}
  critical-flannel: {<<: *flannel, spec: {template: {spec: {<<: *agent, priorityClassName: system-node-critical}}}}
  homemade-cni: {<<: *flannel, spec: {template: {spec: {<<: *agent, volumes: &cni-directory [{name: d, hostPath: {path: /etc/cni/net.d}}], containers: [{image: own, volumeMounts: [{name: d}]}]}}}}
  cni-reader: {<<: *flannel, spec: {template: {spec: {<<: *agent, volumes: *cni-directory, containers: [{image: own, volumeMounts: [{name: d, readOnly: true}]}]}}}}
  exporter: {<<: *flannel, spec: {template: {spec: {<<: *agent, containers: [{image: prom/node-exporter}]}}}}
  metallb: {<<: *flannel, metadata: {name: speaker, namespace: net}, spec: {template: {spec: {<<: *agent, containers: [{image: quay.io/metallb/speaker}]}}}}
  vpn: {apiVersion: apps/v1, kind: Deployment, metadata: {name: vpn, namespace: kube-system}, spec: {template: {metadata: {labels: {app: vpn}}, spec: {containers: [{image: eu.gcr.io/gardener/vpn-shoot}]}}}}
  proxy: &proxy {<<: *flannel, metadata: {name: proxy, namespace: kube-system}, spec: {template: {spec: &proxy-pod {<<: *agent, containers: [{image: registry.k8s.io/kube-proxy-amd64}]}}}}
  shy-proxy: {<<: *proxy, spec: {template: {spec: {<<: *proxy-pod, tolerations: []}}}}
  proxyless: {<<: *flannel, spec: {template: {spec: {<<: *agent, containers: [&cilium {image: rancher/mirrored-cilium-cilium, args: [--kube-proxy-replacement=true]}]}}}}
  addressed: {<<: *flannel, spec: {template: {spec: {<<: *agent, containers: [{<<: *cilium, env: [{name: KUBERNETES_SERVICE_HOST, value: "fd00::1"}]}]}}}}
  named: {<<: *flannel, spec: {template: {spec: {<<: *agent, dnsPolicy: ClusterFirstWithHostNet, containers: [{<<: *cilium, env: [{name: KUBERNETES_SERVICE_HOST, value: api.example}]}]}}}}
  coredns: {apiVersion: apps/v1, kind: Deployment, metadata: {name: dns, namespace: kube-system}, spec: {template: {metadata: {labels: {app: dns}}, spec: {containers: [{image: coredns/coredns}]}}}}
  cloud: &cloud {apiVersion: apps/v1, kind: Deployment, metadata: {name: cloud, namespace: kube-system}, spec: {template: {spec: &cloud-pod {tolerations: [{key: node.cloudprovider.kubernetes.io/uninitialized, operator: Exists}], containers: [{image: linode/linode-cloud-controller-manager}]}}}}
  direct-cloud: {<<: *cloud, spec: {template: {spec: {<<: *cloud-pod, dnsPolicy: Default}}}}
  karpenter: &karpenter {apiVersion: apps/v1, kind: Deployment, metadata: {name: scaler, namespace: kube-system}, spec: {template: {spec: {tolerations: [{key: CriticalAddonsOnly, operator: Exists}], containers: [{image: "public.ecr.aws/karpenter/controller:1.6.0"}]}}}}
  fargate-karpenter: {<<: *karpenter, spec: {template: {spec: {tolerations: [{key: eks.amazonaws.com/compute-type, operator: Exists}], containers: [{image: karpenter/controller}]}}}}
  multus: {<<: *flannel, spec: {template: {spec: {<<: *agent, containers: [{image: multus-cni}]}}}}
  cni-installer: {apiVersion: batch/v1, kind: Job, metadata: {name: install}, spec: {template: {spec: {hostNetwork: true, dnsPolicy: ClusterFirstWithHostNet, tolerations: *ready}}}}
  own-provisioner: {apiVersion: apps/v1, kind: Deployment, metadata: {name: nfs, namespace: net}, spec: {template: {spec: {containers: [{env: [{name: PROVISIONER_NAME, value: own.example}]}]}}}}
  disk-agent: {<<: *flannel, metadata: {name: disk, namespace: net}, spec: {template: {spec: &disk-pod {tolerations: [{operator: Exists}], containers: [{image: m.example/aws-ebs-csi-driver}]}}}}
  disk-controller: {apiVersion: apps/v1, kind: Deployment, metadata: {name: disks, namespace: kube-system}, spec: {template: {spec: {<<: *disk-pod, tolerations: []}}}}
  own-driver: {<<: *flannel, spec: {template: {spec: {tolerations: [{operator: Exists}], containers: [{image: registrar, args: [--kubelet-registration-path=/var/lib/kubelet/plugins/own.example/csi.sock]}]}}}}
  longhorn: {<<: *flannel, spec: {template: {spec: {containers: [{image: longhornio/longhorn-manager}]}}}}
  cert-manager: {apiVersion: apps/v1, kind: Deployment, metadata: {name: certs, namespace: net}, spec: {template: {spec: {containers: [{image: jetstack/cert-manager-controller}]}}}}
  flux: {apiVersion: apps/v1, kind: Deployment, metadata: {name: flux, namespace: kube-system}, spec: {template: {metadata: {labels: {app: flux}}, spec: {containers: [{image: ghcr.io/fluxcd/source-controller}]}}}}
  lifter: {apiVersion: apps/v1, kind: Deployment, metadata: {name: lifter, namespace: net, annotations: {postrender.dev/lifts: "a, example.com/booting"}}}
  own-dns: {apiVersion: apps/v1, kind: Deployment, metadata: {name: dns, namespace: net, annotations: {postrender.dev/provides: dns, postrender.dev/needs: Service/policy/svc}}}
  dialling-backend: {apiVersion: apps/v1, kind: Deployment, metadata: {name: backend, namespace: policy, annotations: {postrender.dev/needs: dns}}, spec: {template: {metadata: &gate-labels {labels: {app: gate}}}}}

  # Nodes
  made-node: {apiVersion: v1, kind: Node, metadata: {name: made, labels: {karpenter.sh/nodepool: pool}}}
  system-node: {apiVersion: v1, kind: Node, metadata: {name: system}, spec: {taints: [{key: CriticalAddonsOnly, effect: NoSchedule}]}}
  fargate-node: {apiVersion: v1, kind: Node, metadata: {name: fargate}, spec: {taints: [{key: eks.amazonaws.com/compute-type, value: fargate, effect: NoSchedule}]}}
  cordoned-node: {apiVersion: v1, kind: Node, metadata: {name: old}, spec: {taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule}]}}
  pool: &pool {apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: pool}, spec: {template: {spec: {startupTaints: &disk-taint [{key: ebs.csi.aws.com/agent-not-ready, effect: NoExecute}]}}}}
  misdeclared-pool: {<<: *pool, spec: {template: {spec: {taints: *disk-taint}}}}
  reserved-pool: {<<: *pool, spec: {template: {spec: {taints: [{key: team, effect: NoSchedule}]}}}}

  # Webhooks and their backends
  spare-gate: &config
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata: {name: config}
    webhooks:
      - &hook
        name: gate.example.com
        clientConfig: {service: {name: svc, namespace: policy}}
        namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [policy, kube-system]}]}
        rules: [&rule {apiGroups: ["*"], apiVersions: ["*"], resources: [pods], operations: [CREATE, UPDATE]}]
  mesh-gate: {<<: *config, metadata: {name: mesh}, webhooks: [{<<: *hook, name: mesh.example.com, clientConfig: {service: {name: mesh, namespace: mesh}}, namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: policy}}}]}
  everything-gate: {<<: *config, webhooks: [{<<: *hook, rules: [{<<: *rule, resources: ["*"]}]}]}
  node-gate: {<<: *config, webhooks: [{<<: *hook, rules: [{<<: *rule, resources: [nodes]}]}]}
  binding-gate: {<<: *config, webhooks: [{<<: *hook, namespaceSelector: &own {matchLabels: {kubernetes.io/metadata.name: policy}}, rules: [{<<: *rule, resources: [pods/binding]}]}]}
  slice-gate: {<<: *config, webhooks: [{<<: *hook, namespaceSelector: *own, rules: [{<<: *rule, resources: [endpointslices]}]}]}
  deployment-gate: {<<: *config, webhooks: [{<<: *hook, namespaceSelector: null, rules: [{<<: *rule, resources: [deployments]}]}]}
  secret-gate: {<<: *config, webhooks: [{<<: *hook, namespaceSelector: *own, rules: [{<<: *rule, resources: [secrets]}]}]}
  slow-gate: {<<: *config, webhooks: [&slow {<<: *hook, namespaceSelector: null, failurePolicy: Ignore, timeoutSeconds: 5, rules: [{<<: *rule, resources: [leases]}]}]}
  quick-gate: {<<: *config, webhooks: [{<<: *slow, timeoutSeconds: 3}]}
  two-validators: {<<: *config, webhooks: &two [{<<: *slow, timeoutSeconds: 3}, {<<: *slow, name: second.example.com, timeoutSeconds: 3}]}
  two-mutators: {<<: *config, kind: MutatingWebhookConfiguration, webhooks: *two}
  stored-backend: &backend {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: backend, namespace: policy}, spec: {volumeClaimTemplates: [{spec: {storageClassName: own}}], template: {metadata: *gate-labels}}}
  certified-backend: {<<: *backend, spec: {template: {metadata: *gate-labels, spec: {volumes: [{name: tls, secret: {secretName: tls}}]}}}}
  absent-backend: {<<: *backend, spec: {replicas: 0, template: {metadata: *gate-labels}}}
  hosted-backend: {<<: *backend, spec: {template: {metadata: *gate-labels, spec: {containers: [{image: "images.example/registry:3"}]}}}}
  ported-service: {apiVersion: v1, kind: Service, metadata: {name: svc, namespace: policy}, spec: {selector: {app: gate}, ports: [{port: 443, targetPort: 9443}]}}
  misported-service: {apiVersion: v1, kind: Service, metadata: {name: svc, namespace: policy}, spec: {selector: {app: gate}, ports: [{port: 80}]}}
  own-class: {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: own}, provisioner: own.example}
  serving-certificate: {apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: serving, namespace: policy}, spec: {secretName: tls}}
  image-ingress: {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: images, namespace: policy}, spec: {rules: [{host: images.example, http: {paths: [{path: /, backend: {service: {name: svc}}}]}}]}}
  portal-ingress: {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: images, namespace: policy}, spec: {rules: [{host: images.example, http: {paths: [{path: /ui, backend: {service: {name: svc}}}]}}]}}
  image-route: {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: images, namespace: policy}, spec: {hostnames: [images.example], rules: [{backendRefs: [{name: svc}]}]}}
  metrics-api: {apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: v1.metrics}, spec: {service: {name: svc, namespace: policy}}}

  # Policies
  no-ingress: &policy {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: deny, namespace: policy}, spec: {podSelector: {}}}
  port-range: {<<: *policy, metadata: {name: allow, namespace: policy}, spec: {ingress: [{from: [{ipBlock: {cidr: 10.0.0.0/8}}], ports: [{port: 9000, endPort: 9999}]}]}}
  all-namespaces: {<<: *policy, spec: {ingress: [{from: [{namespaceSelector: {}}]}]}}
  cilium-allowance: {apiVersion: cilium.io/v2, kind: CiliumNetworkPolicy, metadata: {name: allow, namespace: policy}, spec: {ingress: [{fromEntities: [kube-apiserver]}]}}
  no-queries: {<<: *policy, metadata: {name: deny, namespace: kube-system}}
  only-https: {<<: *policy, metadata: {name: deny, namespace: kube-system}, spec: {policyTypes: [Egress], egress: [{ports: [{port: 443}]}]}}
  baseline: {apiVersion: v1, kind: Namespace, metadata: {name: net, labels: {pod-security.kubernetes.io/enforce: baseline}}}
  gke-quota: {apiVersion: v1, kind: ResourceQuota, metadata: {name: gcp-critical-pods, namespace: kube-system}}
  no-pods: {apiVersion: v1, kind: ResourceQuota, metadata: {name: none, namespace: net}, spec: {hard: {pods: "0"}}}
  cpu-quota: {apiVersion: v1, kind: ResourceQuota, metadata: {name: cpu, namespace: net}, spec: {hard: {limits.cpu: "8"}}}
  default-limits: {apiVersion: v1, kind: LimitRange, metadata: {name: limits, namespace: net}}
  small-quota: {apiVersion: v1, kind: ResourceQuota, metadata: {name: cpu, namespace: net}, spec: {hard: {cpu: 50m}}}
  low-maximum: &range {apiVersion: v1, kind: LimitRange, metadata: {name: limits, namespace: net}, spec: {limits: [{type: Container, max: {memory: 1Gi}}]}}
  low-default: {<<: *range, spec: {limits: [{type: Container, default: {cpu: 50m}}]}}
  high-maximum: {<<: *range, spec: {limits: [{type: Container, max: {memory: 2048Mi, cpu: 1}}]}}
  sized-flannel: {<<: *flannel, spec: {template: {spec: {<<: *agent, containers: [{image: flannel, resources: {requests: {cpu: 100m}, limits: {memory: 2Gi}}}]}}}}
  cilium-pods-only: &cilium-policy {apiVersion: cilium.io/v2, kind: CiliumNetworkPolicy, metadata: {name: deny, namespace: policy}, spec: {endpointSelector: {}, ingress: [{fromEndpoints: [{}]}]}}
  cilium-port: {<<: *cilium-policy, spec: {endpointSelector: {}, ingress: [{toPorts: [{ports: [{port: "9443"}]}]}]}}
  cilium-elsewhere: {<<: *cilium-policy, kind: CiliumClusterwideNetworkPolicy, metadata: {name: deny}, spec: {endpointSelector: {matchLabels: {"k8s:io.kubernetes.pod.namespace": shop}}, ingress: [{}]}}
  calico-deny: &calico-policy {apiVersion: projectcalico.org/v3, kind: GlobalNetworkPolicy, metadata: {name: deny}, spec: {selector: all(), types: [Ingress]}}
  calico-rules: {<<: *calico-policy, spec: {selector: all(), ingress: [{action: Allow}]}}
  no-egress: {<<: *policy, metadata: {name: deny, namespace: kube-system}, spec: {policyTypes: [Egress]}}
  dns-of-others: {<<: *policy, metadata: {name: deny, namespace: kube-system}, spec: {policyTypes: [Egress], egress: [{ports: [{port: 443}]}, {ports: [{port: 53}], to: [{podSelector: {matchLabels: {app: resolver}}}]}]}}
  pods-only: {<<: *policy, metadata: {name: deny, namespace: kube-system}, spec: {policyTypes: [Egress], egress: [{to: [{namespaceSelector: {}}]}]}}

  # Rarer ways to be needed
  caller: {apiVersion: apps/v1, kind: Deployment, metadata: {name: caller, namespace: net, annotations: {postrender.dev/needs: Service/policy/svc}}, spec: {template: {metadata: {labels: {app: caller}}}}}
  store: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: store, namespace: net}, spec: {template: {metadata: {labels: {app: store}}}}}
  store-service: {apiVersion: v1, kind: Service, metadata: {name: store, namespace: net}, spec: {selector: {app: store}}}
  patient-backend: {<<: *backend, spec: {template: {metadata: *gate-labels, spec: {initContainers: [{command: [sh, -c, "until nc -z store.net 80; do :; done"]}]}}}}
  accountless-backend: {<<: *backend, spec: {template: {metadata: *gate-labels, spec: {serviceAccountName: gate}}}}
  other-account: {apiVersion: v1, kind: ServiceAccount, metadata: {name: other, namespace: policy}}
  named-port-service: {apiVersion: v1, kind: Service, metadata: {name: svc, namespace: policy}, spec: {selector: {app: gate}, ports: [{port: 443, targetPort: https}]}}
  named-port-backend: {<<: *backend, spec: {template: {metadata: *gate-labels, spec: {containers: [{ports: [{name: https, containerPort: 1}]}]}}}}
  converted-kind: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: as.example.com}, spec: {versions: [{name: v1}, {name: v2}], conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {service: {name: svc, namespace: policy}}}}}}
  zone-server: {apiVersion: apps/v1, kind: Deployment, metadata: {name: zones, namespace: net}, spec: {template: {spec: {containers: [{image: coredns}]}}}}
  configured-dns: {apiVersion: apps/v1, kind: Deployment, metadata: {name: dns, namespace: kube-system}, spec: {template: {spec: {volumes: [{name: c, configMap: {name: dns}}], containers: [{image: coredns}]}}}}
  corefile: {apiVersion: v1, kind: ConfigMap, metadata: {name: dns, namespace: kube-system}, data: {Corefile: ". {\n  kubernetes cluster.local\n  forward . /etc/resolv.conf\n}"}}
  own-cloud: {<<: *cloud, spec: {template: {spec: {hostNetwork: true, containers: [{image: own, command: [/bin/own-cloud-controller-manager]}]}}}}
  misplaced-cloud: {<<: *flannel, spec: {template: {spec: {<<: *agent, nodeSelector: {node-role.kubernetes.io/master: ""}, containers: [{image: cloud-controller-manager}]}}}}
  static-balancer: {apiVersion: v1, kind: Pod, metadata: {name: vip, namespace: net, annotations: {kubernetes.io/config.mirror: a}}, spec: {hostNetwork: true, containers: [{image: kube-vip}]}}
  attachment-gate: {<<: *config, webhooks: [{<<: *hook, rules: [{<<: *rule, resources: [volumeattachments]}]}]}
  revision-gate: {<<: *config, webhooks: [{<<: *hook, namespaceSelector: *own, rules: [{<<: *rule, resources: [controllerrevisions]}]}]}
  cilium-node-gate: {<<: *config, webhooks: [{<<: *hook, rules: [{<<: *rule, resources: [ciliumnodes]}]}]}
  people-gate: {<<: *config, webhooks: [{<<: *hook, namespaceSelector: null, matchConditions: [{name: a, expression: "!request.userInfo.username.startsWith('system:')"}]}]}
  image-mesh-route: {apiVersion: networking.istio.io/v1, kind: VirtualService, metadata: {name: images, namespace: net}, spec: {hosts: [images.example], http: [{route: [{destination: {host: svc.policy.svc}}]}]}}
  image-openshift-route: {apiVersion: route.openshift.io/v1, kind: Route, metadata: {name: images, namespace: policy}, spec: {host: images.example, to: {name: svc}}}
  image-traefik-route: {apiVersion: traefik.io/v1alpha1, kind: IngressRoute, metadata: {name: images, namespace: policy}, spec: {routes: [{match: "Host(`images.example`) && PathPrefix(`/v2`)", services: [{name: svc}]}]}}
  node-port-service: {apiVersion: v1, kind: Service, metadata: {name: svc, namespace: policy}, spec: {selector: {app: gate}, ports: [{port: 80, nodePort: 30500}]}}
  locally-hosted-backend: {<<: *backend, spec: {template: {metadata: *gate-labels, spec: {containers: [{image: "127.0.0.1:30500/registry"}]}}}}

cases:
  - {name: two webhooks gate each other, stream: spare-gate service backend mesh-gate, finds: [webhook-deadlock mesh], says: needs admission of its pods by webhook gate.example.com}
  - {name: a webhook gates the CNI under a mirror's name, stream: spare-gate service backend flannel, finds: &deadlock [webhook-deadlock config], says: needs the pod network from DaemonSet net/net}
  - {name: one CNI that can start is enough, stream: spare-gate service backend flannel spare-flannel, finds: []}
  - {name: but not one for Windows, stream: spare-gate service backend flannel windows-flannel, finds: *deadlock}
  - {name: a CNI is known by what it writes, stream: spare-gate service backend homemade-cni spare-flannel, finds: []}
  - {name: and then it is needed, stream: spare-gate service backend homemade-cni, finds: *deadlock, says: needs the pod network}
  - {name: an unknown agent may be needed, stream: spare-gate service backend cni-reader, finds: *deadlock, says: is part of the network}
  - {name: but not beside a CNI, stream: spare-gate service backend cni-reader spare-flannel, finds: []}
  - {name: an exporter is not needed, stream: spare-gate service backend exporter, finds: []}
  - {name: a load balancer is not needed, stream: spare-gate service backend metallb, finds: []}
  - {name: unless the tunnel runs over it, stream: spare-gate service backend metallb vpn, finds: *deadlock, says: needs a load balancer}
  - {name: as under Gardener, stream: metallb, context: seed-gate, finds: [webhook-deadlock speaker, webhook-capture speaker], says: Gardener's VPN}
  - {name: no selector spares a Node, stream: everything-gate service backend, finds: [webhook-deadlock config, webhook-deadlock config], says: its Node object}
  - {name: a webhook for Nodes alone, stream: node-gate service backend, finds: *deadlock, says: on new nodes}
  - {name: bindings, stream: binding-gate service backend, finds: *deadlock, says: bindings}
  - {name: EndpointSlices, stream: slice-gate service backend, finds: *deadlock, says: EndpointSlices}
  - {name: a webhook guards its own repair, stream: deployment-gate service backend, finds: *deadlock, says: any change to it}
  - {name: and its own certificate, stream: secret-gate service certified-backend, context: serving-certificate, finds: *deadlock, says: Certificate policy/serving}
  - {name: and the issuer of that, stream: spare-gate service certified-backend cert-manager, context: serving-certificate, finds: *deadlock, says: has expired}
  - {name: and the driver of its volume, stream: spare-gate service stored-backend own-class own-driver, finds: *deadlock, says: a volume of own.example}
  - {name: or its provisioner, stream: spare-gate service stored-backend own-class own-provisioner, finds: *deadlock, says: not bound yet}
  - {name: or Multus, stream: spare-gate service backend multus spare-flannel, finds: *deadlock, says: Multus}
  - {name: a slow webhook starves a lease, stream: slow-gate service backend, finds: *deadlock, says: within 5 s}
  - {name: a quick one does not, stream: quick-gate service backend, finds: []}
  - {name: validators are called at once, stream: two-validators service backend, finds: []}
  - {name: mutators are called in turn, stream: two-mutators service backend, finds: *deadlock, says: take 6 s}
  - {name: a backend without replicas, stream: spare-gate service absent-backend, finds: *deadlock, says: 0 replicas}
  - {name: a Service without the port, stream: spare-gate misported-service backend, finds: *deadlock, stays: *deadlock, says: no port 443}
  - {name: a webhook outlived its Service, stream: spare-gate bare-policy, finds: *deadlock, stays: *deadlock, says: does not exist}
  - {name: so did an APIService, stream: metrics-api bare-policy, finds: &api [cold-start v1.metrics], stays: *api, says: breaks discovery}

  - {name: a CNI waits for itself, stream: shy-flannel, finds: [daemonset-taints net, bootstrap-taint net], says: node.kubernetes.io/not-ready}
  - {name: a CNI waits for kube-proxy, stream: shy-proxy, context: flannel, finds: [daemonset-taints proxy, bootstrap-taint proxy], says: to reach the API server}
  - {name: a cloud controller waits for DNS, stream: cloud coredns, args: &external [--taint, "node.cloudprovider.kubernetes.io/uninitialized=true:NoSchedule"], finds: &cloud-waits [bootstrap-taint cloud], spares: coredns}
  - {name: its taint is likely even if it is not given, stream: cloud coredns, finds: *cloud-waits, says: --cloud-provider=external}
  - {name: the node's resolver needs no pod, stream: direct-cloud coredns, args: *external, finds: []}
  - {name: a driver's controller may wait for its agent, stream: pool disk-agent disk-controller, finds: []}
  - {name: a start-up taint among the lasting ones, stream: misdeclared-pool, finds: [bootstrap-taint pool], says: not startupTaints}
  - {name: a pool keeps the CNI off, stream: reserved-pool ready-flannel, finds: [daemonset-taints net, bootstrap-taint net], says: does not tolerate team}
  - {name: an autoscaler has only its own nodes, stream: karpenter, context: made-node, finds: &scaler [cold-start scaler], stays: *scaler, says: nodes that are made by}
  - {name: its DNS has only those, stream: karpenter coredns, context: made-node system-node, finds: *scaler, says: needs cluster DNS}
  - {name: or may have where no Node is in sight, stream: karpenter coredns pool, finds: *scaler, says: give the Nodes with --context}
  - {name: Fargate's taint need not keep a pod off, stream: karpenter coredns, context: fargate-node, finds: []}
  - {name: but a pod that no profile selects needs other nodes, stream: fargate-karpenter coredns, context: made-node fargate-node, finds: *scaler, says: no Fargate profile selects Deployment kube-system/dns}
  - {name: a new node is not cordoned, stream: karpenter, context: cordoned-node, finds: []}
  - {name: nothing in sight lifts an unknown taint, stream: karpenter, context: booting-node, finds: [bootstrap-taint scaler], says: postrender.dev/lifts}

  - {name: a CNI dials the address that it serves, stream: proxyless, finds: &net [cold-start net], stays: *net, says: no kube-proxy runs}
  - {name: kube-proxy serves it too, stream: proxyless proxy, finds: []}
  - {name: an address needs nothing, stream: addressed, finds: []}
  - {name: a name needs DNS, stream: named, finds: *net, says: to resolve api.example}
  - {name: so does an install Job, stream: cni-installer, finds: [cold-start install], says: before the pod network}
  - {name: a registry serves its own image, stream: image-ingress service hosted-backend, finds: &hosted [cold-start backend], stays: *hosted, says: the registry images.example}
  - {name: also by a route, stream: image-route service hosted-backend, finds: *hosted, stays: *hosted}
  - {name: another path serves no images, stream: portal-ingress service hosted-backend, finds: []}

  - {name: a policy cuts a webhook off, stream: spare-gate ported-service backend no-ingress, finds: *deadlock, says: port 9443}
  - {name: another policy lets it through, stream: spare-gate ported-service backend no-ingress port-range, finds: []}
  - {name: the API server is in no namespace, stream: spare-gate ported-service backend all-namespaces, finds: *deadlock, says: through a tunnel}
  - {name: but its tunnel is, stream: spare-gate ported-service backend all-namespaces vpn, finds: []}
  - {name: a policy of the CNI's own kind may allow the call, stream: spare-gate ported-service backend no-ingress cilium-allowance, finds: []}
  - {name: a policy cuts DNS off, stream: coredns no-queries, finds: &denied [cold-start deny], says: gets no queries}
  - {name: a policy keeps delivery from DNS, stream: flux only-https, finds: *denied, says: cannot reach DNS}
  - {name: Pod Security refuses the CNI, stream: baseline flannel, finds: *net, says: hostNetwork}
  - {name: it is not opened for an exporter, stream: baseline exporter, finds: *net, stays: *net}
  - {name: GKE wants a quota for a system class, stream: critical-flannel, context: gke-quota, finds: *net, says: system-node-critical}
  - {name: a quota allows no pods, stream: flannel no-pods, finds: *net, stays: *net}
  - {name: a quota wants limits, stream: flannel cpu-quota, finds: *net, stays: *net, says: limits.cpu}
  - {name: which a LimitRange gives, stream: flannel cpu-quota default-limits, finds: []}
  - {name: storage is not spread, stream: longhorn, finds: &storage [daemonset-taints net], stays: *storage}

  - {name: a declared lifter waits for itself, stream: lifter, context: booting-node, finds: [bootstrap-taint lifter]}
  - {name: declared needs make a cycle, stream: own-dns service dialling-backend, finds: [cold-start backend], says: Service policy/svc}

  - {name: a quota is smaller than one pod, stream: sized-flannel small-quota, finds: *net, stays: *net, says: no room for one}
  - {name: a limit is above the range, stream: sized-flannel low-maximum, finds: *net, stays: *net, says: memory limit above 1Gi}
  - {name: a request is above the default limit, stream: sized-flannel low-default, finds: *net, stays: *net, says: default limit of 50m}
  - {name: a range has room, stream: sized-flannel high-maximum, finds: []}
  - {name: Cilium admits only pods, stream: spare-gate ported-service backend cilium-pods-only, finds: *deadlock, says: port 9443}
  - {name: or anyone on the port, stream: spare-gate ported-service backend cilium-port, finds: []}
  - {name: or isolates another namespace, stream: spare-gate ported-service backend cilium-elsewhere, finds: []}
  - {name: Calico denies all, stream: spare-gate ported-service backend calico-deny, finds: *deadlock, says: the CNI enforces it}
  - {name: its rules may allow anything, stream: spare-gate ported-service backend no-ingress calico-rules, finds: []}
  - {name: a policy cuts the tunnel, stream: vpn no-egress, finds: *denied, says: cannot reach the API server}
  - {name: port 53 is open to other pods, stream: flux dns-of-others, context: coredns, finds: *denied, says: is its DNS server}
  - {name: a pod may stand in for the API server, stream: flux pods-only, finds: *denied, says: this assumes}
  - {name: a policy cuts a declared need, stream: caller service backend no-ingress, finds: *denied, says: cannot reach Service policy/svc}

  - {name: an init container waits for a gated Service, stream: spare-gate service patient-backend store store-service, finds: *deadlock, says: an init container}
  - {name: an account is missing, stream: spare-gate service accountless-backend bare-policy other-account, finds: *hosted, stays: *hosted, says: ServiceAccount gate}
  - {name: it may come with the namespace, stream: spare-gate service accountless-backend other-account, finds: []}
  - {name: a target port has no container, stream: spare-gate named-port-service backend, finds: *deadlock, stays: *deadlock, says: no port named https}
  - {name: or has one, stream: spare-gate named-port-service named-port-backend, finds: []}
  - {name: nothing converts a kind, stream: converted-kind service absent-backend, finds: [cold-start as.example.com], says: cannot convert}
  - {name: CoreDNS may serve other zones, stream: spare-gate service dialling-backend zone-server, finds: [webhook-deadlock backend], says: is the cluster's DNS}
  - {name: cluster DNS forwards to itself, stream: configured-dns corefile, finds: [cold-start dns], says: to which it forwards}
  - {name: a cloud controller is known by its program, stream: own-cloud, args: *external, finds: *cloud-waits}
  - {name: a lifter fits no node, stream: misplaced-cloud, context: free-node, args: *external, finds: *net, stays: *net, says: finds no node}
  - {name: a static pod needs no admission, stream: spare-gate service backend vpn, context: static-balancer, finds: []}
  - {name: VolumeAttachments, stream: attachment-gate service stored-backend own-class, finds: *deadlock, says: VolumeAttachments}
  - {name: ControllerRevisions, stream: revision-gate service stored-backend, finds: *deadlock, says: ControllerRevisions}
  - {name: what a CNI writes for a new node, stream: cilium-node-gate service backend addressed, finds: *deadlock, says: ciliumnodes}
  - {name: unseen pods come from a controller too, stream: people-gate service backend, finds: []}
  - {name: a registry behind Istio, stream: image-mesh-route service hosted-backend, finds: *hosted, stays: *hosted}
  - {name: behind OpenShift's router, stream: image-openshift-route service hosted-backend, finds: *hosted, stays: *hosted}
  - {name: behind Traefik, stream: image-traefik-route service hosted-backend, finds: *hosted, stays: *hosted}
  - {name: on a node port, stream: node-port-service locally-hosted-backend, finds: *hosted, stays: *hosted}
