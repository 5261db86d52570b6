# What well-known components do for a cluster, and what they need beyond what their manifests show.
#
# name, source       for readers; the source is where the images and the facts can be checked
# images             the last segments of an image's name, under any registry
# kind               only a workload of this kind is the component
# provides           roles, from the list below
# providesIf         a role, and the settings of which one turns it on: flags, variables, or keys of `config`
# config             the ConfigMap from which it reads settings
# installsInto       it installs the CNI, in this namespace
# needs              roles, or api-server. `dns` means that it dials a name, and counts only by its dnsPolicy
# dialsServices      it dials Services by name, so the node's resolver is no way out
# needsOnNewNodes    roles without which it cannot start on a node for the first time
# writes             cluster-scoped resources that it creates for a new node
# lifts              keys of start-up taints; liftsSetting is a setting that gives another
# drivers            names of CSI drivers
# provisions         names of other provisioners, which a claim needs only until it is bound
# makes              custom kinds for which it writes Secrets
# registersWebhooks  it creates its webhook configurations at run time, so its chart does not show them
# holdsData          it stores data on every node on which it runs
# isBystander        nothing waits for it, though it uses the host's network or the CNI's directory
#
# An entry without any of these is a node agent that should tolerate start-up taints, but is on no webhook's way.

# Each with its name in a sentence. Users may write the first seven in annotations.
roles:
  pod-network: the pod network
  service-addresses: Service addresses
  dns: cluster DNS
  nodes: nodes
  load-balancer: a load balancer
  webhook-tunnel: the API server's tunnel
  delivery: delivery
  node-addresses: its node's address
  cilium-operator: its CRDs and pod addresses
  calico-typha: its view of the cluster
  cni-dispatch: its network's set-up
  ingress: an ingress controller
  workload-identity: workload identities
  harbor-registry: image storage
  harbor-database: its database
  harbor-cache: its cache

components:
  # The pod network
  - name: Cilium
    source: https://github.com/cilium/cilium
    images: [cilium, cilium/cilium]
    kind: DaemonSet
    config: cilium-config
    provides: [pod-network]
    providesIf: {service-addresses: {kube-proxy-replacement: ["true", strict]}}
    needs: [api-server]
    needsOnNewNodes: [cilium-operator, node-addresses]
    writes: [cilium.io/v2/ciliumnodes]
    lifts: [node.cilium.io/agent-not-ready]
    liftsSetting: agent-not-ready-taint-key
  - name: Cilium's operator
    source: https://github.com/cilium/cilium
    images: [cilium/operator, cilium/operator-generic, cilium/operator-aws, cilium/operator-azure, cilium/operator-alibabacloud, operator-generic]
    config: cilium-config
    provides: [cilium-operator]
    needs: [api-server]
    lifts: [node.cilium.io/agent-not-ready]
    liftsSetting: agent-not-ready-taint-key
  - name: Calico
    source: https://github.com/projectcalico/calico
    images: [calico/node, calico, tigera/cnx-node]
    kind: DaemonSet
    provides: [pod-network]
    providesIf: {service-addresses: {FELIX_BPFENABLED: ["true"]}}
    needs: [api-server, calico-typha]
  - {name: Typha, source: "https://github.com/kubernetes-sigs/kubespray", images: [calico/typha], provides: [calico-typha], needs: [api-server]}
  - name: Tigera's operator
    source: https://github.com/projectcalico/calico
    images: [tigera/operator, calico/operator]
    installsInto: calico-system
    needs: [api-server]
  - name: flannel
    source: https://github.com/flannel-io/flannel
    images: [flannel, flannel/flannel]
    provides: [pod-network]
    needs: [api-server]
  - name: Amazon VPC CNI
    source: https://github.com/aws/amazon-vpc-cni-k8s
    images: [amazon-k8s-cni]
    provides: [pod-network]
    needs: [api-server]
  - name: kube-router
    source: https://github.com/cloudnativelabs/kube-router
    images: [kube-router]
    provides: [pod-network]
    providesIf: {service-addresses: {run-service-proxy: ["true"]}}
    needs: [api-server]
  - name: Antrea
    source: https://github.com/antrea-io/antrea
    images: [antrea-agent-ubuntu, antrea-ubuntu]
    kind: DaemonSet
    provides: [pod-network]
    needs: [api-server]
  - name: Kube-OVN
    source: https://github.com/kubeovn/kube-ovn
    images: [kube-ovn]
    kind: DaemonSet
    provides: [pod-network]
    needs: [api-server]
  - {name: OVN-Kubernetes, source: "https://github.com/ovn-kubernetes/ovn-kubernetes", images: [ovn-kube-ubuntu, ovn-kube-fedora], kind: DaemonSet, provides: [pod-network]}
  - {name: Azure CNI, source: "https://github.com/Azure/azure-container-networking", images: [azure-cns], kind: DaemonSet, provides: [pod-network]}
  - {name: Terway, source: "https://github.com/AliyunContainerService/terway", images: [terway], kind: DaemonSet, provides: [pod-network]}
  - name: kindnet
    source: https://github.com/kubernetes-sigs/kind
    images: [kindnetd, kindnet]
    provides: [pod-network]
  - name: Weave Net
    source: https://github.com/weaveworks/weave
    images: [weave-kube]
    provides: [pod-network]
    needs: [api-server]
  - {name: Multus, source: "https://github.com/kubernetes-sigs/kubespray", images: [multus-cni, multus-thick], provides: [cni-dispatch]}

  # Service addresses and DNS
  - {name: NodeLocal DNSCache, source: "https://github.com/kubernetes/kops", images: [k8s-dns-node-cache, dns-node-cache]}
  - name: kube-proxy
    source: https://github.com/kubernetes-sigs/kubespray
    images: [kube-proxy]
    kind: DaemonSet
    provides: [service-addresses]
  - name: CoreDNS
    source: https://github.com/coredns/helm
    images: [coredns, coredns/coredns]
    provides: [dns]
    needs: [api-server]
  - name: kube-dns
    source: https://github.com/kubernetes/kops
    images: [k8s-dns-kube-dns]
    provides: [dns]
    needs: [api-server]

  # Cloud controllers. One that is not listed is known by the name of its program.
  - &cloud-controller
    name: Hetzner's cloud controller
    source: https://github.com/hetznercloud/hcloud-cloud-controller-manager
    images: [hcloud-cloud-controller-manager]
    provides: [node-addresses]
    needs: [api-server, dns]
    lifts: [node.cloudprovider.kubernetes.io/uninitialized]
  - <<: *cloud-controller
    name: the cloud controller of AWS, GCP, Azure, OpenStack, DigitalOcean, Linode or Scaleway
    source: https://github.com/kubernetes/kops
    images:
      - cloud-controller-manager
      - azure-cloud-controller-manager
      - azure-cloud-node-manager
      - openstack-cloud-controller-manager
      - digitalocean-cloud-controller-manager
      - linode-cloud-controller-manager
      - scaleway-cloud-controller-manager
  - <<: *cloud-controller
    name: the cloud controller of Oracle or Huawei
    source: https://github.com/kubernetes-sigs/kubespray
    images: [cloud-provider-oci, huawei-cloud-controller-manager]
  - <<: *cloud-controller
    name: vSphere's cloud controller
    source: https://github.com/kubernetes/cloud-provider-vsphere
    images: [cloud-provider-vsphere, cpi/release/manager]
  - <<: *cloud-controller
    name: Vultr's cloud controller
    source: https://github.com/vultr/vultr-cloud-controller-manager
    images: [vultr-cloud-controller-manager]
  - <<: *cloud-controller
    name: Proxmox's cloud controller
    source: https://github.com/sergelogvinov/proxmox-cloud-controller-manager
    images: [proxmox-cloud-controller-manager]
  - {<<: *cloud-controller, name: "Equinix Metal's cloud controller", source: "https://github.com/kubernetes-sigs/cloud-provider-equinix-metal", images: [cloud-provider-equinix-metal]}
  - {<<: *cloud-controller, name: "Harvester's cloud controller", source: "https://github.com/harvester/cloud-provider-harvester", images: [harvester-cloud-provider]}
  - {<<: *cloud-controller, name: "KubeVirt's cloud controller", source: "https://github.com/kubevirt/cloud-provider-kubevirt", images: [kubevirt-cloud-controller-manager]}
  - {<<: *cloud-controller, name: "Nutanix's cloud controller", source: "https://github.com/nutanix-cloud-native/cloud-provider-nutanix", images: [cloud-provider-nutanix/controller]}
  - {<<: *cloud-controller, name: "CloudStack's cloud controller", source: "https://github.com/apache/cloudstack-kubernetes-provider", images: [cloudstack-kubernetes-provider]}
  - <<: *cloud-controller
    name: Talos's cloud controller
    source: https://github.com/siderolabs/talos-cloud-controller-manager
    images: [talos-cloud-controller-manager]
    needs: [api-server]

  # Nodes
  - name: Karpenter
    source: https://github.com/aws/karpenter-provider-aws
    images: [karpenter/controller]
    provides: [nodes]
    needs: [api-server, dns]
  - name: cluster-autoscaler
    source: https://github.com/kubernetes/kops
    images: [cluster-autoscaler]
    provides: [nodes]
    needs: [api-server, dns]

  # Storage. A driver that is not listed is known by the socket that it registers.
  - name: the EBS driver
    source: https://github.com/kubernetes-sigs/aws-ebs-csi-driver
    images: [aws-ebs-csi-driver]
    drivers: [ebs.csi.aws.com]
    lifts: [ebs.csi.aws.com/agent-not-ready]
  - name: the EFS driver
    source: https://github.com/kubernetes-sigs/aws-efs-csi-driver
    images: [aws-efs-csi-driver]
    drivers: [efs.csi.aws.com]
    lifts: [efs.csi.aws.com/agent-not-ready]
  - name: the FSx driver
    source: https://github.com/kubernetes-sigs/aws-fsx-csi-driver
    images: [aws-fsx-csi-driver]
    drivers: [fsx.csi.aws.com]
    lifts: [fsx.csi.aws.com/agent-not-ready]
  - name: the S3 driver
    source: https://github.com/awslabs/mountpoint-s3-csi-driver
    images: [aws-mountpoint-s3-csi-driver]
    drivers: [s3.csi.aws.com]
    lifts: [s3.csi.aws.com/agent-not-ready]
  - name: the Azure Disk driver
    source: https://github.com/kubernetes-sigs/azuredisk-csi-driver
    images: [azuredisk-csi]
    drivers: [disk.csi.azure.com]
    lifts: [disk.csi.azure.com/agent-not-ready]
  - name: the Azure File driver
    source: https://github.com/kubernetes-sigs/azurefile-csi-driver
    images: [azurefile-csi]
    drivers: [file.csi.azure.com]
  - {name: the GCE disk driver, source: "https://github.com/kubernetes/kops", images: [gcp-compute-persistent-disk-csi-driver], drivers: [pd.csi.storage.gke.io]}
  - {name: the Cinder driver, source: "https://github.com/kubernetes/kops", images: [cinder-csi-plugin], drivers: [cinder.csi.openstack.org]}
  - {name: Hetzner's driver, source: "https://github.com/kubernetes/kops", images: [hcloud-csi-driver], drivers: [csi.hetzner.cloud]}
  - {name: DigitalOcean's driver, source: "https://github.com/kubernetes/kops", images: [do-csi-plugin], drivers: [dobs.csi.digitalocean.com]}
  - {name: the Secrets Store driver, source: "https://github.com/kubernetes-sigs/secrets-store-csi-driver", images: [csi-secrets-store/driver], drivers: [secrets-store.csi.k8s.io]}
  - {name: local-path-provisioner, source: "https://github.com/kubernetes-sigs/kubespray", images: [local-path-provisioner], provisions: [rancher.io/local-path]}
  - name: Longhorn
    source: https://github.com/longhorn/charts
    images: [longhorn-manager, longhornio/longhorn-manager]
    kind: DaemonSet
    drivers: [driver.longhorn.io, longhorn]  # the second is the StorageClass that it creates at run time
    needs: [api-server]
    registersWebhooks: true
    holdsData: true
  - name: Rook
    source: https://github.com/rook/rook
    images: [rook/ceph]
    kind: Deployment
    drivers: [rook-ceph.rbd.csi.ceph.com, rook-ceph.cephfs.csi.ceph.com]
  - name: OpenEBS Mayastor
    source: https://github.com/openebs/mayastor-extensions
    images: [mayastor-io-engine]
    drivers: [io.openebs.csi-mayastor]
    holdsData: true

  # istiod lifts this taint once the plugin runs on the node.
  - name: Istio's CNI plugin
    source: https://github.com/istio/istio
    images: [install-cni]
    lifts: [cni.istio.io/not-ready]
  - name: istiod
    source: https://github.com/istio/istio
    images: [pilot, istio/pilot]
    lifts: [cni.istio.io/not-ready]

  # Secrets and identities
  - {name: cert-manager, source: "https://github.com/cert-manager/cert-manager", images: [cert-manager-controller], makes: [Certificate], needs: [api-server]}
  - {name: External Secrets, source: "https://github.com/external-secrets/external-secrets", images: [external-secrets], makes: [ExternalSecret], needs: [api-server]}
  - {name: Sealed Secrets, source: "https://github.com/bitnami-labs/sealed-secrets", images: [sealed-secrets-controller], makes: [SealedSecret], needs: [api-server]}
  - {name: SPIRE, source: "https://github.com/cilium/cilium", images: [spire-server], provides: [workload-identity]}

  # The API server's way to webhooks
  - name: konnectivity
    source: https://github.com/kubernetes-sigs/apiserver-network-proxy
    images: [kas-network-proxy/proxy-agent, k8s-staging-kas-network-proxy/proxy-agent, apiserver-network-proxy-agent]  # the last is k0s's
    provides: [webhook-tunnel]
  - name: Gardener's VPN
    source: https://github.com/gardener/gardener
    images: [vpn-shoot, vpn-shoot-client, gardener/vpn-client]
    provides: [webhook-tunnel]
    needs: [load-balancer]
  - {name: MetalLB, source: "https://github.com/metallb/metallb", images: [metallb/speaker], provides: [load-balancer], needs: [api-server]}
  - {name: FRR for MetalLB, source: "https://github.com/metallb/metallb", images: [frr-k8s]}
  - {name: kube-vip, source: "https://github.com/kubernetes-sigs/kubespray", images: [kube-vip, kube-vip/kube-vip-iptables], provides: [load-balancer]}

  # Image hosts. Any registry is known by the Ingress, route or Service of its host.
  - {name: Harbor, source: "https://github.com/goharbor/harbor-helm", images: [harbor-core], needs: [harbor-registry, harbor-database, harbor-cache, dns], dialsServices: true}
  - {name: Harbor's registry, source: "https://github.com/goharbor/harbor-helm", images: [registry-photon], provides: [harbor-registry]}
  - {name: Harbor's database, source: "https://github.com/goharbor/harbor-helm", images: [harbor-db], provides: [harbor-database]}
  - {name: Harbor's cache, source: "https://github.com/goharbor/harbor-helm", images: [redis-photon, valkey-photon], provides: [harbor-cache]}
  - {name: ingress-nginx, source: "https://github.com/kubernetes/ingress-nginx", images: [ingress-nginx/controller, nginx-ingress-controller], provides: [ingress]}
  - {name: Traefik, source: "https://github.com/traefik/traefik-helm-chart", images: [traefik], provides: [ingress]}

  # Delivery
  - {name: Argo CD, source: "https://github.com/argoproj/argo-helm", images: [argocd], provides: [delivery], needs: [api-server, dns], dialsServices: true}
  - name: Flux
    source: https://github.com/fluxcd/flux2
    images: [fluxcd/source-controller, fluxcd/kustomize-controller, fluxcd/helm-controller]
    provides: [delivery]
    needs: [api-server, dns]
    dialsServices: true

  # Webhooks that no chart shows
  - {name: Kyverno, source: "https://github.com/kyverno/kyverno", images: [kyverno], kind: Deployment, registersWebhooks: true}
  - {name: Rancher's webhook, source: "https://github.com/rancher/webhook", images: [rancher-webhook], registersWebhooks: true}

  # Node agents that nothing waits for
  - {name: node-exporter, source: "https://github.com/prometheus-community/helm-charts", images: [node-exporter], isBystander: true}
  - {name: node-problem-detector, source: "https://github.com/kubernetes/kops", images: [node-problem-detector], isBystander: true}
  - {name: Fluent Bit, source: "https://github.com/kubernetes/kops", images: [fluent-bit], isBystander: true}
  - {name: the node termination handler, source: "https://github.com/kubernetes/kops", images: [aws-node-termination-handler], isBystander: true}
  - {name: Linkerd's CNI plugin, source: "https://github.com/linkerd/linkerd2", images: [linkerd/cni-plugin], isBystander: true}
  - {name: Kuma's CNI plugin, source: "https://github.com/kumahq/kuma", images: [kuma-cni], isBystander: true}
  - {name: Whereabouts, source: "https://github.com/rancher/rke2", images: [whereabouts], isBystander: true}
  - {name: Datadog's agent, source: "https://github.com/DataDog/helm-charts", images: [datadog/agent, datadoghq/agent], isBystander: true}
  - {name: Cilium's Envoy, source: "https://github.com/cilium/cilium", images: [cilium-envoy, cilium/cilium-envoy], isBystander: true}
  # RKE2's hardened-cluster-autoscaler scales CoreDNS, not nodes.
  - {name: RKE2's DNS autoscaler, source: "https://github.com/rancher/rke2", images: [rancher/cluster-autoscaler], isBystander: true}
