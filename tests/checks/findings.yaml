# Each case checks the objects named in `stream`, with those in `context`. `finds` lists the rule and the name of every
# finding, `says` words in their messages, `stays` the findings that no step can fix, and `spares` the objects that the
# fix must leave as they are.
objects:
  plain-agent: {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: plain}}
  no-schedule-only: {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: half}, spec: {template: {spec: {tolerations: [{operator: Exists, effect: NoSchedule}]}}}}
  both-effects: {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: both}, spec: {template: {spec: {tolerations: [{operator: Exists, effect: NoSchedule}, {operator: Exists, effect: NoExecute}]}}}}
  timed: {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: timed}, spec: {template: {spec: {tolerations: [{operator: Exists, effect: NoExecute, tolerationSeconds: 5}, {operator: Exists}]}}}}
  opted-out: {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: plain, namespace: a, annotations: {postrender.dev/ignore: "critical-pod, daemonset-taints"}}}
  plain-agent-in-b: {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: plain, namespace: b}}
  opted-out-twin: {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: plain, namespace: b, annotations: {postrender.dev/ignore: daemonset-taints}}}
  tolerant-namesake: {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: plain}, spec: {template: {spec: {tolerations: [{operator: Exists, effect: NoSchedule}, {operator: Exists, effect: NoExecute}]}}}}
  numbered: {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: "1.10"}}
  templated: {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: "${{ x }}"}}

  host-job: {apiVersion: batch/v1, kind: Job, metadata: {name: install}, spec: {template: {spec: {hostNetwork: true, nodeSelector: {kubernetes.io/os: linux}}}}}
  unnamed-job: {apiVersion: batch/v1, kind: Job, metadata: {generateName: install-}, spec: {template: {spec: {hostNetwork: true}}}}
  bound-job: {apiVersion: batch/v1, kind: Job, metadata: {name: bound}, spec: {template: {spec: {hostNetwork: true, nodeName: a}}}}
  pod-network-job: {apiVersion: batch/v1, kind: Job, metadata: {name: migrate}}
  gpu-job: {apiVersion: batch/v1, kind: CronJob, metadata: {name: gpu}, spec: {jobTemplate: {spec: {template: {spec: {hostNetwork: true, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: gpu, operator: Exists}]}]}}}}}}}}}
  booting-node: {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: example.com/booting, value: "true", effect: NoSchedule}, {key: soft, effect: PreferNoSchedule}]}}
  control-node: {apiVersion: v1, kind: Node, metadata: {name: b}, spec: {taints: [{key: node-role.kubernetes.io/control-plane, effect: NoSchedule}]}}
  free-node: {apiVersion: v1, kind: Node, metadata: {name: c}}
  operator: {apiVersion: apps/v1, kind: Deployment, metadata: {name: op, namespace: kube-system}, spec: {template: {spec: {containers: [{name: cilium-operator}]}}}}
  operator-on: {apiVersion: apps/v1, kind: Deployment, metadata: {name: op, namespace: kube-system}, spec: {template: {spec: {containers: [{name: cilium-operator, args: [--set-cilium-node-taints]}]}}}}
  old-operator: {apiVersion: apps/v1, kind: Deployment, metadata: {name: op, namespace: kube-system}, spec: {template: {spec: {containers: [{name: cilium-operator, image: "quay.io/cilium/operator:v1.13.2"}]}}}}
  operator-off: {apiVersion: apps/v1, kind: Deployment, metadata: {name: op, namespace: kube-system}, spec: {template: {spec: {containers: [{name: cilium-operator, args: [--set-cilium-node-taints=false]}]}}}}
  empty-cilium-config: {apiVersion: v1, kind: ConfigMap, metadata: {name: cilium-config, namespace: kube-system}}
  cilium-config: {apiVersion: v1, kind: ConfigMap, metadata: {name: cilium-config, namespace: kube-system}, data: {set-cilium-node-taints: "true", agent-not-ready-taint-key: example.com/no-agent}}

  gate: &gate
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata: {name: config}
    webhooks:
      - &hook
        name: gate.example.com
        clientConfig: {service: {name: svc, namespace: policy}}
        rules: [{apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE]}]
  open-gate: {<<: *gate, webhooks: [{<<: *hook, failurePolicy: Ignore}]}
  old-gate: {<<: *gate, apiVersion: admissionregistration.k8s.io/v1beta1}
  url-gate: {<<: *gate, webhooks: [{<<: *hook, clientConfig: {url: "https://gate.example.com"}}]}
  inner-url-gate: {<<: *gate, webhooks: [{<<: *hook, clientConfig: {url: "https://svc.policy.svc:443/pods"}}]}
  seed-gate: {<<: *gate, webhooks: [{<<: *hook, clientConfig: {url: "https://manager.shoot--a--b/pods"}, objectSelector: {matchExpressions: [{key: skip, operator: DoesNotExist}]}}]}
  update-gate: {<<: *gate, webhooks: [{<<: *hook, rules: [{apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [UPDATE]}]}]}
  conditional-gate: {<<: *gate, webhooks: [{<<: *hook, matchConditions: [{name: c, expression: 'has(object.spec.priority)'}]}]}
  exempting-gate: {<<: *gate, webhooks: [{<<: *hook, namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [policy]}]}}]}
  opt-in-gate: {<<: *gate, webhooks: [{<<: *hook, namespaceSelector: {matchLabels: {inject: "yes"}}, objectSelector: &skip {matchExpressions: [{key: skip, operator: DoesNotExist}]}}]}
  opt-out-gate: {<<: *gate, webhooks: [{<<: *hook, namespaceSelector: {matchExpressions: [{key: inject, operator: DoesNotExist}]}}]}
  skippable-gate: {<<: *gate, webhooks: [{<<: *hook, objectSelector: *skip}]}
  jobless-gate: {<<: *gate, webhooks: [{<<: *hook, objectSelector: {matchExpressions: [{key: job-name, operator: DoesNotExist}]}}]}
  machine-gate: {<<: *gate, webhooks: [{<<: *hook, rules: &all [{apiGroups: ["", apps], apiVersions: [v1], resources: ["*"], operations: ["*"]}], objectSelector: {matchLabels: {app: machine}}}]}
  wide-gate: {<<: *gate, webhooks: [{<<: *hook, rules: *all, objectSelector: *skip}]}
  any-app-gate: {<<: *gate, webhooks: [{<<: *hook, objectSelector: {matchExpressions: [{key: app, operator: Exists}]}}]}
  policy: {apiVersion: v1, kind: Namespace, metadata: {name: policy, labels: {inject: "yes"}}}
  bare-policy: {apiVersion: v1, kind: Namespace, metadata: {name: policy}}
  service: {apiVersion: v1, kind: Service, metadata: {name: svc, namespace: policy}, spec: {selector: {app: gate}}}
  homeless-service: {apiVersion: v1, kind: Service, metadata: {name: svc}, spec: {selector: {app: gate}}}
  external-service: {apiVersion: v1, kind: Service, metadata: {name: svc, namespace: policy}, spec: {type: ExternalName}}
  backend: &backend {apiVersion: apps/v1, kind: Deployment, metadata: {name: backend, namespace: policy}, spec: {template: {metadata: {labels: {app: gate}}}}}
  homeless-backend: {<<: *backend, metadata: {name: backend}}
  skipping-backend: {<<: *backend, spec: {template: {metadata: {labels: {app: gate, skip: "true"}}}}}
  old-pod: {apiVersion: v1, kind: Pod, metadata: {name: backend-1, namespace: policy, labels: {app: gate}, ownerReferences: [{kind: ReplicaSet}]}}
  distant-backend: {<<: *backend, metadata: {name: backend, namespace: other}}
  cni: &cni {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: cni, namespace: kube-system}, spec: {template: {metadata: {labels: {k8s-app: cni}}, spec: {hostNetwork: true, tolerations: [{operator: Exists}]}}}}
  homeless-cni: {<<: *cni, metadata: {name: cni}}
  machine: &machine {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: machine, namespace: a, labels: {app: machine}}, spec: {selector: {matchLabels: {app: machine}}, template: {metadata: {labels: {app: machine}}}}}
  second-machine: {<<: *machine, metadata: {name: second, namespace: a}}
  meant-machine: {<<: *machine, metadata: {name: meant, namespace: a, annotations: {postrender.dev/ignore: webhook-capture}}}
  machine-service: {apiVersion: v1, kind: Service, metadata: {name: machine, namespace: a}, spec: {selector: {app: machine}}}
  labelled-web: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: b, labels: {app: machine}}}

  critical: {apiVersion: apps/v1, kind: Deployment, metadata: {name: dns}, spec: {template: {metadata: {annotations: {scheduler.alpha.kubernetes.io/critical-pod: ""}}}}}
  critical-job: {apiVersion: batch/v1, kind: Job, metadata: {name: install}, spec: {template: {metadata: {annotations: {scheduler.alpha.kubernetes.io/critical-pod: ""}}, spec: {hostNetwork: true, tolerations: [{key: CriticalAddonsOnly, operator: Exists}]}}}}

  dashed: {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlane, metadata: {name: cp}, spec: {kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {--v: "2", profiling=false: "", --text: "${{ x }}"}}}}}}
  repeated: {apiVersion: kubeadm.k8s.io/v1beta4, kind: ClusterConfiguration, apiServer: {extraArgs: [{name: issuer, value: a}, {name: --issuer, value: b}]}}
  joining: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane, metadata: {name: join}, spec: {kubeadmConfigSpec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: [{name: -v, value: "2"}]}}}}}
  sound: {apiVersion: kubeadm.k8s.io/v1beta3, kind: ClusterConfiguration, apiServer: {extraArgs: {feature-gates: A=true}}}
  unsound: {apiVersion: kubeadm.k8s.io/v1beta3, kind: ClusterConfiguration, apiServer: {extraArgs: {--feature-gates: "B='${{ x }}'", empty: null}}}
  one-expiry: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfig, metadata: {name: one, annotations: &expiry {machine.cluster.x-k8s.io/certificates-expiry: "2031-01-01T00:00:00Z"}}}
  all-expiries: {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlane, metadata: {name: all}, spec: {machineTemplate: {metadata: {annotations: *expiry}}}}

  renamed: &renamed {<<: *machine, spec: {selector: {matchLabels: {app: vm}}, template: {metadata: {labels: {app: vm}}}}}
  renamed-elsewhere: {<<: *renamed, metadata: {name: machine, namespace: b}}
  renamed-homeless: {<<: *renamed, metadata: {name: machine}}
  claiming: {<<: *machine, spec: {volumeClaimTemplates: [{spec: {resources: {requests: {storage: 1.5Gi}}}}]}}
  saved-claiming: {<<: *machine, spec: {volumeClaimTemplates: [{spec: {volumeMode: Filesystem, resources: {requests: {storage: 1536Mi}}}, status: {phase: Pending}}]}}
  classless: {<<: *machine, spec: {volumeClaimTemplates: [{spec: {storageClassName: "", resources: {requests: {storage: 1.5Gi}}}}]}}
  new-job: &job {apiVersion: batch/v1, kind: Job, metadata: {name: migrate}, spec: {template: {spec: {restartPolicy: Never}}}}
  new-hook: {<<: *job, metadata: {name: migrate, annotations: {helm.sh/hook: pre-upgrade}}}

cases:
  - {name: DaemonSets need both effects without a limit, stream: plain-agent no-schedule-only both-effects timed, finds: [daemonset-taints plain, daemonset-taints half, daemonset-taints timed]}
  - {name: an opt-out spares one of two namesakes, stream: opted-out plain-agent-in-b, finds: &plain [daemonset-taints plain], spares: opted-out}
  - {name: and one of two twins, stream: opted-out-twin plain-agent-in-b, finds: *plain, spares: opted-out-twin}
  - {name: a namesake may state no namespace, stream: tolerant-namesake plain-agent-in-b, finds: *plain, spares: tolerant-namesake}
  - {name: so may the one at fault, stream: opted-out plain-agent, finds: *plain, spares: opted-out}
  - {name: names that need quoting, stream: numbered templated, finds: [daemonset-taints 1.10, "daemonset-taints ${{ x }}"]}
  - {name: the context is not reported on, stream: free-node, context: plain-agent critical dashed gate service backend, finds: []}

  - {name: a given taint blocks host-network Jobs only, stream: host-job pod-network-job cni, args: [--taint, "a=b:NoSchedule"], finds: [bootstrap-taint install]}
  - {name: a Job without a name, stream: unnamed-job pod-network-job, args: [--taint, a], finds: ["bootstrap-taint "], spares: pod-network-job}
  - {name: a taint without an effect may have any, stream: bound-job, args: [--taint, a], finds: [bootstrap-taint bound]}
  - {name: a bound pod needs no scheduler, stream: bound-job, args: [--taint, "a:NoSchedule"], finds: []}
  - {name: a preference blocks nothing, stream: host-job, args: [--taint, "a:PreferNoSchedule"], finds: []}
  - {name: a Node's taint counts for pods that may run there, stream: host-job gpu-job, context: booting-node, finds: [bootstrap-taint install], says: "example.com/booting=true:NoSchedule (from Node a)"}
  - {name: an unknown taint on some Nodes reserves them, stream: host-job, context: booting-node free-node, finds: []}
  - {name: a reserved Node is no obstacle beside a free one, stream: host-job, context: control-node free-node, finds: []}
  - {name: a reserved Node is one where it is all there is, stream: host-job, context: control-node, finds: [bootstrap-taint install]}
  - {name: Cilium's flag sets the taint, stream: host-job operator-on, finds: [bootstrap-taint install], says: node.cilium.io/agent-not-ready}
  - {name: Cilium's ConfigMap sets it and its key, stream: host-job, context: operator cilium-config, finds: [bootstrap-taint install], says: example.com/no-agent}
  - {name: either of two twins may set it, stream: host-job operator empty-cilium-config cilium-config, finds: [bootstrap-taint install]}
  - {name: the flag outranks the ConfigMap, stream: host-job operator-off cilium-config, finds: []}
  - {name: the stream's operator replaces the context's, stream: host-job operator-off, context: operator-on, finds: []}
  - {name: an operator does not taint by default, stream: host-job operator, finds: []}
  - {name: an operator below 1.14 ignores the key, stream: host-job old-operator cilium-config, finds: []}
  - {name: a profile runs first, stream: host-job operator cilium-config, args: [-p, cilium-no-taints], finds: []}

  - {name: a webhook gates its backend, stream: gate service backend, finds: &deadlock [webhook-deadlock config], says: Deployment policy/backend}
  - {name: the backend may be in the context, stream: gate, context: service backend, finds: *deadlock}
  - {name: the backend may state no namespace, stream: gate homeless-service homeless-backend, finds: *deadlock, says: "-n"}
  - {name: such a backend is in the exempted namespace, stream: exempting-gate homeless-service homeless-backend, finds: *deadlock, says: kube-proxy (not in sight)}
  - {name: a backend that is not at hand has no way out, stream: gate, finds: *deadlock}
  - {name: a backend that is not at hand may have opted out, stream: skippable-gate, finds: *deadlock, says: kube-proxy (not in sight)}
  - {name: a saved pod shows the backend, stream: skippable-gate service, context: old-pod, finds: *deadlock}
  - {name: but not beside its workload, stream: skippable-gate service skipping-backend, context: old-pod, finds: *deadlock, says: kube-proxy (not in sight)}
  - {name: a Service selects only in its namespace, stream: opt-in-gate service distant-backend, finds: *deadlock, stays: *deadlock, says: which selects no pods}
  - {name: a Service may point outside, stream: gate external-service backend, finds: []}
  - {name: failing open, stream: open-gate service backend cni, finds: []}
  - {name: v1beta1 fails open by default, stream: old-gate service backend, finds: []}
  - {name: a URL needs no pods, stream: url-gate service backend cni, finds: []}
  - {name: unless it names a Service, stream: inner-url-gate service backend, finds: *deadlock}
  - {name: as Gardener's do, stream: cni, context: seed-gate, finds: [webhook-deadlock cni, webhook-capture cni]}
  - {name: updates do not keep pods from being created, stream: update-gate service backend, finds: []}
  - {name: a condition may hold, stream: conditional-gate service backend, finds: [webhook-deadlock config, webhook-deadlock config], says: matchConditions}
  - {name: an unknown Namespace has not opted in, stream: opt-in-gate service backend, finds: []}
  - {name: a known one may have, stream: opt-in-gate service backend, context: policy, finds: *deadlock}
  - {name: an unknown Namespace has not opted out, stream: opt-out-gate service backend, finds: *deadlock, says: --context}
  - {name: a known one may have too, stream: opt-out-gate service backend policy, finds: *deadlock, says: kube-proxy (not in sight)}
  - {name: a release may drop the label that opted out, stream: opt-out-gate service backend bare-policy, context: policy, finds: *deadlock}
  - {name: an apply may keep the label that opted in, stream: opt-in-gate service backend bare-policy, context: policy, finds: *deadlock}
  - {name: an unstated namespace may be one that opted in, stream: opt-in-gate homeless-cni, context: policy, finds: *deadlock, says: "give it with -n"}
  - {name: but only if there is one, stream: opt-in-gate homeless-cni, context: bare-policy, finds: []}
  - {name: an unstated namespace has not opted out, stream: opt-out-gate homeless-cni, context: policy, finds: [webhook-deadlock config, webhook-deadlock config], says: "give it with -n"}
  - {name: a webhook gates a node agent, stream: exempting-gate service backend, context: cni, finds: *deadlock, says: DaemonSet kube-system/cni}
  - {name: an agent without a namespace is exempted by label, stream: exempting-gate homeless-cni, finds: [webhook-deadlock config, webhook-deadlock config], says: "-n"}
  - {name: the stream's webhook replaces the context's, stream: open-gate service backend cni, context: skippable-gate, finds: []}
  - {name: the cluster's webhook gates an agent, stream: cni, context: skippable-gate, finds: [webhook-deadlock cni, webhook-capture cni]}
  - {name: and may offer no way out, stream: cni, context: gate, finds: &stuck [webhook-deadlock cni], stays: *stuck}
  - {name: a webhook that was saved twice counts once, stream: cni, context: gate gate, finds: *stuck, stays: *stuck}

  - {name: a generic label is caught, stream: machine second-machine machine-service, context: machine-gate, finds: [webhook-capture machine, webhook-capture second], says: app=machine}
  - {name: a workload that opts out keeps the label, stream: machine meant-machine, context: machine-gate, finds: [webhook-capture machine], spares: meant-machine}
  - {name: the workload itself is caught, stream: labelled-web machine, context: machine-gate, finds: [webhook-capture web, webhook-capture machine], says: the Deployment itself}
  - {name: pods and workload each opt out, stream: machine, context: wide-gate, finds: [webhook-capture machine, webhook-capture machine]}
  - {name: no label avoids Exists, stream: machine, context: any-app-gate, finds: &caught [webhook-capture machine], stays: *caught}
  - {name: a controller's label spares a Job, stream: pod-network-job, context: jobless-gate, finds: []}
  - {name: a webhook for all pods captures none, stream: machine, context: gate, finds: []}
  - {name: a sidecar injector is no news, stream: machine, context: opt-in-gate, finds: []}
  - {name: a chart's own webhook captures nothing, stream: machine machine-gate, finds: []}

  - {name: the dead annotation, stream: critical, finds: [critical-pod dns]}
  - {name: its toleration stays where the taint is in use, stream: critical-job, args: [--taint, CriticalAddonsOnly], finds: [critical-pod install]}

  - {name: names with dashes or a value, stream: dashed sound, finds: [control-plane-stall cp], says: "'--v', 'profiling=false'"}
  - {name: a misspelt repeat, stream: repeated, finds: ["control-plane-stall "]}
  - {name: two configurations without names, stream: sound unsound, finds: ["control-plane-stall "], spares: sound}
  - {name: a kubelet's flag, stream: joining, finds: [control-plane-stall join]}
  - {name: an expiry for all machines, stream: one-expiry all-expiries, finds: [control-plane-stall all]}

  - {name: a changed selector, stream: renamed, context: machine, finds: &changed [immutable-change machine], stays: *changed, says: "kubectl -n a label pods -l app=machine app=vm --overwrite"}
  - {name: in another namespace it is another object, stream: renamed-elsewhere, context: machine, finds: []}
  - {name: without a namespace it may be the same, stream: renamed-homeless, context: machine, finds: *changed, stays: *changed, says: "give it with -n"}
  - {name: a saved claim template is spelt differently, stream: claiming, context: saved-claiming, finds: []}
  - {name: no storage class is not the default one, stream: classless, context: saved-claiming, finds: *changed, stays: *changed, says: storageClassName}
  - {name: a changed Job, stream: new-job, context: pod-network-job, finds: &job-changed [immutable-change migrate], stays: *job-changed, says: kubectl delete job migrate}
  - {name: a hook is created anew, stream: new-hook, context: pod-network-job, finds: []}
