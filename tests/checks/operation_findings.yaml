# Cases of the rules on installs, updates and drains, in the form of findings.yaml.
objects:
  web: &web {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {template: &web-pod {metadata: &web-labels {labels: {app: web}}}}}
  web-of-three: {<<: *web, spec: {replicas: 3, template: *web-pod}}
  web-of-none: {<<: *web, spec: {replicas: 0, template: *web-pod}}
  web-agent: {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: web}, spec: {template: {metadata: *web-labels, spec: {tolerations: &any-taint [{operator: Exists}]}}}}
  web-scaler: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web}, spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, minReplicas: 2}}
  budget-of-one: &budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: budget}, spec: {minAvailable: 1, selector: &web-selector {matchLabels: {app: web}}}}
  budget-of-two: {<<: *budget, spec: {minAvailable: 2, selector: *web-selector}}
  budget-of-66: {<<: *budget, spec: {minAvailable: 66%, selector: *web-selector}}
  budget-of-67: {<<: *budget, spec: {minAvailable: 67%, selector: *web-selector}}
  budget-of-no-loss: {<<: *budget, spec: {maxUnavailable: 0%, selector: *web-selector}}
  budget-of-small-loss: {<<: *budget, spec: {maxUnavailable: 1%, selector: *web-selector}}
  budget-for-all: {<<: *budget, metadata: {name: all}, spec: {maxUnavailable: 1, selector: {}}}
  budget-elsewhere: {<<: *budget, metadata: {name: budget, namespace: other}}
  web-anywhere: {<<: *web, spec: {template: {spec: {tolerations: *any-taint}}}}
  web-never-evicted: {<<: *web, spec: {template: {spec: {tolerations: [{operator: Exists, effect: NoExecute}]}}}}
  web-pinned: {<<: *web, spec: {template: {spec: {nodeName: one}}}}

  node-one: {apiVersion: v1, kind: Node, metadata: {name: one, labels: {zone: a}}}
  node-two: {apiVersion: v1, kind: Node, metadata: {name: two, labels: {zone: a}}}
  node-reserved: {apiVersion: v1, kind: Node, metadata: {name: three}, spec: {taints: [{key: gpu, effect: NoSchedule}]}}
  web-on-port: {<<: *web, spec: {template: &port-pod {spec: {containers: [{name: c, ports: [{containerPort: 80, hostPort: 8080}]}]}}}}
  four-on-port: {<<: *web, spec: {replicas: 4, template: *port-pod}}
  web-apart: {<<: *web, spec: {template: {metadata: *web-labels, spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [&apart {labelSelector: *web-selector, topologyKey: zone}]}}}}}}
  revisions-apart: {<<: *web, spec: {template: {metadata: *web-labels, spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{<<: *apart, matchLabelKeys: [pod-template-hash]}]}}}}}}
  surging-agent: {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: agent}, spec: {updateStrategy: &surge {rollingUpdate: {maxSurge: 10%, maxUnavailable: 0}}, template: {spec: {hostNetwork: true, tolerations: *any-taint, containers: [{name: c, ports: [{containerPort: 80}]}]}}}}
  surging-pod-network-agent: {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: agent}, spec: {updateStrategy: *surge, template: {spec: {tolerations: *any-taint, containers: [{name: c, ports: [{containerPort: 80}]}]}}}}
  web-with-claim: {<<: *web, spec: {template: &claim-pod {spec: {volumes: &claim-volumes [{name: v, persistentVolumeClaim: {claimName: data}}]}}}}
  recreated-with-claim: {<<: *web, spec: {strategy: {type: Recreate}, template: *claim-pod}}
  claim-for-a-node: &claim {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], storageClassName: disk}}
  claim-for-a-pod: {<<: *claim, spec: {accessModes: [ReadWriteOncePod]}}
  claim-for-many: {<<: *claim, spec: {accessModes: [ReadWriteOnce, ReadWriteMany]}}
  local-class: {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: disk}, provisioner: kubernetes.io/no-provisioner}

  early-job: &early {apiVersion: batch/v1, kind: Job, metadata: {name: migrate, annotations: &pre-install {helm.sh/hook: pre-install}}, spec: {template: {spec: {serviceAccountName: runner}}}}
  upgrade-job: {<<: *early, metadata: {name: migrate, annotations: {helm.sh/hook: pre-upgrade}}}
  last-job: {<<: *early, metadata: {name: migrate, annotations: {helm.sh/hook: post-delete}}}
  early-job-of-a: {<<: *early, metadata: {name: migrate, annotations: *pre-install, labels: {app.kubernetes.io/instance: a}}}
  job-after-runner: {<<: *early, metadata: {name: zz, annotations: *pre-install}}
  early-job-with-claim: {<<: *early, spec: {template: *claim-pod}}
  early-job-with-option: {<<: *early, spec: {template: {spec: {imagePullSecrets: [{name: tls}], volumes: [{name: v, secret: {secretName: tls, optional: true}}]}}}}
  early-client: {<<: *early, spec: {template: {spec: {containers: [{name: c, env: [{name: URL, value: "postgres://me:secret@db/app"}]}]}}}}
  early-certificate-maker: {<<: *early, spec: {template: {spec: {containers: [{name: c, args: ["--host=db,db.default.svc", --secret-name=db]}]}}}}
  runner: &runner {apiVersion: v1, kind: ServiceAccount, metadata: {name: runner}}
  runner-of-b: {<<: *runner, metadata: {name: runner, labels: {app.kubernetes.io/instance: b}}}
  runner-hook: {<<: *runner, metadata: {name: runner, annotations: *pre-install}}
  runner-binding: {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: runner}, roleRef: {kind: Role, name: runner}, subjects: [{kind: ServiceAccount, name: runner}]}
  runner-role: {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: runner}}
  db-service: {apiVersion: v1, kind: Service, metadata: {name: db}}
  web-with-tls: {<<: *web, spec: {template: {spec: {volumes: [{name: v, secret: {secretName: tls}}]}}}}
  early-tls: &tls {apiVersion: v1, kind: Secret, metadata: {name: tls, annotations: *pre-install}}
  fleeting-tls: {<<: *tls, metadata: {name: tls, annotations: {<<: *pre-install, helm.sh/hook-delete-policy: hook-succeeded}}}
  tls-certificate: {apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: web}, spec: {secretName: tls, issuerRef: {kind: Issuer, name: own}}}
  late-issuer: {apiVersion: cert-manager.io/v1, kind: Issuer, metadata: {name: own, annotations: {helm.sh/hook: post-install}}}
  waiting-web: {<<: *web, spec: {template: {spec: {initContainers: [{name: i, command: [kubectl, wait, job/migrate]}]}}}}
  late-job: {<<: *early, metadata: {name: migrate, annotations: {helm.sh/hook: post-install}}}
  backup-job: {apiVersion: batch/v1, kind: CronJob, metadata: {name: backup}, spec: {jobTemplate: {spec: {template: *claim-pod}}}}
  late-class: {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: disk}, volumeBindingMode: WaitForFirstConsumer}

  widget: {apiVersion: example.com/v1, kind: Widget, metadata: {name: w, namespace: ops}}
  ops-role: {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: ops}}
  ops-service: {apiVersion: v1, kind: Service, metadata: {name: ops, namespace: ops}, spec: {selector: {app: ops}}}
  ops-pods: {apiVersion: apps/v1, kind: Deployment, metadata: {name: ops, namespace: ops}, spec: {template: {metadata: {labels: {app: ops}}}}}
  widget-gate: &widget-gate
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingWebhookConfiguration
    metadata: {name: ops-gate}
    webhooks:
      - &widget-hook
        name: ops.example.com
        clientConfig: {service: {name: ops, namespace: ops}}
        rules: [{apiGroups: [example.com], apiVersions: [v1], resources: [widgets], operations: [CREATE]}]
  deletion-gate: {<<: *widget-gate, webhooks: [{<<: *widget-hook, rules: [{apiGroups: [example.com, rbac.authorization.k8s.io], apiVersions: [v1], resources: ["*"], operations: [DELETE]}]}]}
  policy-gate: {<<: *widget-gate, webhooks: [{<<: *widget-hook, rules: [{apiGroups: ["", example.com], apiVersions: [v1], resources: [pods, widgets], operations: [CREATE], scope: Namespaced}], namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [ops, kube-system]}]}}]}
  others-widget: {apiVersion: example.com/v1, kind: Widget, metadata: {name: w, namespace: shop}}
  gate-remover: {apiVersion: batch/v1, kind: Job, metadata: {name: remove, annotations: {helm.sh/hook: pre-delete}}, spec: {template: {spec: {containers: [{name: c, args: [delete, ops-gate]}]}}}}

  label-gate: {<<: *widget-gate, webhooks: [{name: a.example.com, objectSelector: {matchLabels: {tier: vm}}, rules: [{apiGroups: [apps], apiVersions: [v1], resources: [deployments], operations: [UPDATE]}]}]}
  web-of-vm-tier: {<<: *web, metadata: {name: web, labels: {tier: vm}}}
  headless-db: {apiVersion: v1, kind: Service, metadata: {name: db}, spec: {clusterIP: None, ipFamilies: [IPv4]}}
  live-db: {apiVersion: v1, kind: Service, metadata: {name: db, uid: a}, spec: {clusterIP: 10.0.0.9, clusterIPs: [10.0.0.9], ipFamilies: [IPv4]}}
  bound-claim: {<<: *claim, spec: {accessModes: [ReadWriteOnce], storageClassName: disk, volumeName: v, resources: {requests: {storage: 2Gi}}}, status: {phase: Bound, capacity: {storage: 2Gi}}}
  larger-claim: {<<: *claim, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 3Gi}}}}
  smaller-claim: {<<: *claim, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
  gated-pod: &gated-pod {apiVersion: v1, kind: Pod, metadata: {name: p, uid: a}, spec: {schedulingGates: [{name: g}], nodeSelector: {a: b}, tolerations: [{key: k}], containers: [{name: c, image: "a:1", args: [x]}]}}
  new-image-pod: {<<: *gated-pod, spec: {nodeSelector: {a: b}, containers: [{name: c, image: a, args: [x]}]}}
  sealed-tls: {<<: *tls, metadata: {name: tls}, immutable: true, data: {a: Yg==}}
  same-sealed-tls: {<<: *tls, metadata: {name: tls}, immutable: true, stringData: {a: b}}

  quota-of-three: {apiVersion: v1, kind: ResourceQuota, metadata: {name: pods}, spec: {hard: {pods: 3}}}
  gpu-node: {apiVersion: v1, kind: Node, metadata: {name: one}, status: {allocatable: {example.com/gpu: "1"}}}
  web-on-gpu: {<<: *web, spec: {template: {spec: {containers: [{name: c, resources: {limits: {example.com/gpu: 1}}}]}}}}
  late-secret-maker: {<<: *early, metadata: {name: certs, annotations: {helm.sh/hook: post-install}}, spec: &maker {template: {spec: {containers: [{name: c, args: [create, --secret-name=tls]}]}}}}
  fleeting-secret-maker: {<<: *early, metadata: {name: certs, annotations: {<<: *pre-install, helm.sh/hook-delete-policy: hook-succeeded}}, spec: *maker}
  rollback-job: {<<: *early, metadata: {name: migrate, annotations: {helm.sh/hook: pre-rollback}}}
  fleeting-runner: {<<: *runner, metadata: {name: runner, annotations: {<<: *pre-install, helm.sh/hook-delete-policy: hook-succeeded}}}
  early-job-in-net: {<<: *early, metadata: {name: migrate, namespace: net, annotations: *pre-install}}
  widget-kind: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.example.com}}
  early-widget: {apiVersion: example.com/v1, kind: Widget, metadata: {name: w, annotations: *pre-install}}
  presync-job: {<<: *early, metadata: {name: migrate, annotations: {argocd.argoproj.io/hook: PreSync}}}
  next-wave-tls: {<<: *tls, metadata: {name: tls, annotations: {argocd.argoproj.io/sync-wave: "1"}}}
  first-wave-tls: {<<: *tls, metadata: {name: tls, annotations: {argocd.argoproj.io/sync-wave: "-1"}}}
  postsync-tls: {<<: *tls, metadata: {name: tls, annotations: {argocd.argoproj.io/hook: PostSync}}}

cases:
  - {name: a budget needs the only pod, stream: web budget-of-one, finds: &budget-finding [drain-block budget], says: with 1 pod}
  - {name: a budget leaves room, stream: web-of-three budget-of-two, finds: []}
  - {name: a minimum in percent rounds up, stream: web-of-three budget-of-67, finds: *budget-finding}
  - {name: two thirds leave one of three, stream: web-of-three budget-of-66, finds: []}
  - {name: a budget allows no loss of any pods, stream: budget-of-no-loss, finds: *budget-finding}
  - {name: a loss in percent rounds up, stream: web budget-of-small-loss, finds: []}
  - {name: an autoscaler keeps a spare pod, stream: web web-scaler budget-of-one, finds: []}
  - {name: an autoscaler goes down to the budget, stream: web-of-three web-scaler budget-of-two, finds: *budget-finding, says: autoscaler}
  - {name: a budget has no pods, stream: web-of-none budget-of-no-loss, finds: []}
  - {name: a drain evicts no DaemonSet, stream: web-agent budget-of-no-loss, finds: []}
  - {name: a budget is for its own namespace, stream: web budget-elsewhere, args: [-n, shop], finds: []}
  - {name: a live budget holds a new workload, stream: web, context: budget-of-one, finds: &web-drain [drain-block web], stays: *web-drain}
  - {name: two budgets select one pod, stream: web-of-three budget-of-one budget-for-all, finds: *budget-finding, stays: *budget-finding, says: several budgets}
  - {name: a Deployment tolerates the cordon, stream: web-anywhere, finds: *web-drain}
  - {name: the cordon is no NoExecute taint, stream: web-never-evicted, finds: []}
  - {name: a node name bypasses the cordon, stream: web-pinned, finds: *web-drain, stays: *web-drain}

  - {name: a host port fills the only node, stream: web-on-port, context: node-one node-reserved, finds: &stall [rollout-stall web], says: host port 8080}
  - {name: a host port has a spare node, stream: web-on-port, context: node-one node-two, finds: []}
  - {name: a host port is not judged without nodes, stream: web-on-port, finds: []}
  - {name: pending pods use up what may be unavailable, stream: four-on-port, context: node-one node-two, finds: *stall}
  - {name: anti-affinity fills the only zone, stream: web-apart, context: node-one node-two, finds: *stall, says: every zone}
  - {name: anti-affinity holds within a revision, stream: revisions-apart, context: node-one, finds: []}
  - {name: a DaemonSet surges onto its own port, stream: surging-agent, finds: [rollout-stall agent]}
  - {name: a DaemonSet surges on the pod network, stream: surging-pod-network-agent, finds: []}
  - {name: a claim serves one node, stream: web-with-claim claim-for-a-node, finds: *stall, says: assumes}
  - {name: a claim serves the only node, stream: web-with-claim claim-for-a-node, context: node-one, finds: []}
  - {name: a local claim draws the new pod, stream: web-with-claim claim-for-a-node local-class, finds: []}
  - {name: a claim serves one pod, stream: web-with-claim claim-for-a-pod, context: node-one, finds: *stall}
  - {name: a claim serves many nodes, stream: web-with-claim claim-for-many, finds: []}
  - {name: Recreate frees the claim, stream: recreated-with-claim claim-for-a-pod, finds: []}

  - {name: a hook needs an ordinary account, stream: runner early-job, finds: &order [release-order migrate], says: ServiceAccount runner}
  - {name: the account exists already, stream: runner early-job, context: runner, finds: []}
  - {name: the account is of another release, stream: runner-of-b early-job-of-a, finds: []}
  - {name: an upgrade finds the account, stream: runner upgrade-job, finds: []}
  - {name: hooks of one weight go by name, stream: runner-hook early-job, finds: *order, says: by name}
  - {name: the account's name comes first, stream: runner-hook job-after-runner, finds: []}
  - {name: a hook stands in for the ordinary account, stream: runner runner-hook job-after-runner, finds: []}
  - {name: only the hook of that name moves, stream: runner runner-hook early-job, finds: *order, spares: runner}
  - {name: a hook needs its permissions, stream: runner-hook runner-binding runner-role job-after-runner, finds: [release-order zz, release-order zz]}
  - {name: a hook outlives its account, stream: runner last-job, finds: *order, says: has deleted}
  - {name: a claim is not made a hook, stream: claim-for-many early-job-with-claim, finds: *order, stays: *order}
  - {name: a hook starts without optional Secrets, stream: tls-certificate early-job-with-option, finds: []}
  - {name: a hook dials a later Service, stream: db-service early-client, finds: *order, says: dials}
  - {name: a name for a certificate is not dialled, stream: db-service early-certificate-maker, finds: []}
  - {name: a workload mounts an earlier hook, stream: early-tls web-with-tls, finds: []}
  - {name: a workload mounts a deleted hook, stream: fleeting-tls web-with-tls, finds: &web-order [release-order web], says: hook-delete-policy}
  - {name: a certificate needs a later issuer, stream: web-with-tls tls-certificate late-issuer, finds: *web-order, says: --wait}
  - {name: an object meets its release's webhook, stream: ops-pods ops-service widget-gate widget, finds: &gate-order [release-order ops-gate]}
  - {name: the release's webhook runs already, stream: ops-pods ops-service widget-gate widget, context: widget-gate, finds: []}
  - {name: an uninstall meets its release's webhook, stream: ops-pods ops-service deletion-gate ops-role, finds: *gate-order, says: uninstall}
  - {name: a later kind is deleted after the webhook, stream: ops-pods ops-service deletion-gate widget, finds: []}
  - {name: a hook removes the webhook first, stream: ops-pods ops-service deletion-gate ops-role gate-remover, finds: []}
  - {name: a policy sees another release's object, stream: ops-pods ops-service policy-gate others-widget, finds: []}
  - {name: an init container waits for a later hook, stream: waiting-web late-job, finds: *web-order, says: init container}
  - {name: a claim has no first pod, stream: claim-for-a-node backup-job, context: late-class, finds: &claim-order [release-order data], stays: *claim-order}
  - {name: a workload binds the claim, stream: claim-for-a-node backup-job recreated-with-claim, context: late-class, finds: []}

  - {name: the update that removes a label is caught, stream: web, context: label-gate web-of-vm-tier, finds: &captured [webhook-capture web], stays: *captured, says: tier=vm}
  - {name: a Service becomes headless, stream: headless-db, context: live-db, finds: &new-address [immutable-change db], stays: *new-address}
  - {name: the old pods use up a quota, stream: web-of-three quota-of-three, finds: [rollout-stall web], says: use up pods}
  - {name: a quota has room for a surge, stream: web quota-of-three, finds: []}
  - {name: the old pod holds the only device, stream: web-on-gpu, context: gpu-node, finds: [rollout-stall web], says: example.com/gpu}
  - {name: a later hook makes a Secret, stream: web-with-tls late-secret-maker, finds: [release-order web], says: makes the Secret tls}
  - {name: a Secret outlasts the hook that made it, stream: web-with-tls fleeting-secret-maker, finds: []}
  - {name: a rollback needs a deleted account, stream: rollback-job fleeting-runner, finds: [release-order migrate], says: the rollback stalls}
  - {name: a hook comes before its CNI, stream: early-job-in-net flannel, finds: [release-order migrate], says: no other pod network}
  - {name: a hook comes before its CRD, stream: early-widget widget-kind, finds: [release-order w], says: needs the kind Widget}
  - {name: the CRD is there already, stream: early-widget widget-kind, context: widget-kind, finds: []}
  - {name: a PreSync hook needs an ordinary account, stream: presync-job runner, finds: [release-order migrate], says: wave 0 of PreSync}
  - {name: which an earlier sync has made, stream: presync-job runner, context: runner, finds: []}
  - {name: a Secret comes in the next wave, stream: web-with-tls next-wave-tls, finds: [release-order web], says: wave 1 of Sync}
  - {name: or after the sync, stream: web-with-tls postsync-tls, finds: [release-order web], says: PostSync}
  - {name: or in time, stream: web-with-tls first-wave-tls, finds: []}

  - {name: a Service keeps the address that it was given, stream: db-service, context: live-db, finds: []}
  - {name: a bound claim grows, stream: larger-claim, context: bound-claim, finds: []}
  - {name: a bound claim shrinks, stream: smaller-claim, context: bound-claim, finds: &shrunk [immutable-change data], stays: *shrunk, says: Retain}
  - {name: a pod changes its image, stream: new-image-pod, context: gated-pod, finds: []}
  - {name: an immutable Secret is spelt another way, stream: same-sealed-tls, context: sealed-tls, finds: []}
