# Objects that test_immutable_fields.py creates, and then changes field by field. `skip` lists the keys that it does not
# walk into: another object covers them, or they matter to no chart.
- path: apis/batch/v1/jobs
  kind: Job
  skip: [generation, restartPolicy, initContainers, readinessProbe]
  spec:
    template:
      metadata: &labels {labels: {app: a}}
      spec:
        restartPolicy: Never
        serviceAccountName: default
        containers:
        - name: c
          image: registry.example.com:5000/x
          ports: [{containerPort: 80}]
          env:
          - {name: EMPTY, value: ""}
          - {name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}
          - {name: CPU, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}
          resources: {limits: {cpu: 0.5, memory: 1024Mi}}
          livenessProbe: {httpGet: {port: 80}}
          readinessProbe: {grpc: {port: 80}}
          volumeMounts: [{name: settings, mountPath: /s}]
        initContainers: [{name: i, image: "x:1"}]
        volumes:
        - {name: settings, configMap: {name: s}}
        - {name: secret, secret: {secretName: s}}
        - {name: host, hostPath: {path: /h}}
        - {name: scratch, emptyDir: {sizeLimit: 1000M}}
        - {name: claim, persistentVolumeClaim: {claimName: c}}
        - {name: token, projected: {sources: [{serviceAccountToken: {path: t}}]}}
- path: apis/batch/v1/jobs
  kind: Job
  skip: [containers, volumes, securityContext, generation, completions]
  spec:
    suspend: true
    completionMode: Indexed
    completions: 2
    parallelism: 2
    backoffLimitPerIndex: 1
    successPolicy: {rules: [{succeededCount: 1}]}
    podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}
    template:
      spec:
        restartPolicy: Never
        containers: &containers [{name: c, image: "x:1"}]
        tolerations: [{key: k, operator: Exists}]
        affinity:
          nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: k, operator: Exists}]}]}}
          podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone}]}
- {path: apis/batch/v1/jobs, kind: Job, skip: [template], spec: {completionMode: Indexed, completions: 2, parallelism: 3, template: &job-pod {spec: {restartPolicy: Never, containers: *containers}}}}
- path: apis/apps/v1/deployments
  kind: Deployment
  skip: [template]
  spec: &workload
    selector: {matchLabels: {app: a}, matchExpressions: [{key: debug, operator: DoesNotExist}]}
    template: {metadata: *labels, spec: {containers: *containers}}
- {path: apis/apps/v1/replicasets, kind: ReplicaSet, skip: [template], spec: *workload}
- {path: apis/apps/v1/daemonsets, kind: DaemonSet, skip: [template], spec: *workload}
- path: apis/apps/v1/statefulsets
  kind: StatefulSet
  skip: [template, metadata]
  spec:
    <<: *workload
    serviceName: a
    volumeClaimTemplates:
    - metadata: {name: data}
      spec: &claim {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}
- {path: apis/batch/v1/cronjobs, kind: CronJob, skip: [template], spec: {schedule: "@yearly", jobTemplate: {spec: {template: *job-pod}}}}
- {path: api/v1/pods, kind: Pod, skip: [volumes, restartPolicy, imagePullPolicy, serviceAccount], spec: {automountServiceAccountToken: false, containers: [{name: c, image: "x:1", imagePullPolicy: Never}], activeDeadlineSeconds: 2}}
- {path: api/v1/services, kind: Service, spec: {ports: &ports [{port: 80}], selector: {app: a}}}
- {path: api/v1/services, kind: Service, spec: {ports: *ports, selector: {app: a}, clusterIP: None}}
- {path: api/v1/services, kind: Service, spec: {ports: *ports, type: LoadBalancer, loadBalancerClass: example.com/a, externalTrafficPolicy: Local}}
- {path: api/v1/persistentvolumeclaims, kind: PersistentVolumeClaim, spec: *claim}
- path: api/v1/persistentvolumeclaims
  kind: PersistentVolumeClaim
  spec: {<<: *claim, storageClassName: growing, volumeName: v}
  status: {phase: Bound, capacity: {storage: 2Gi}}
- {path: api/v1/persistentvolumes, kind: PersistentVolume, spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, csi: {driver: d, volumeHandle: h}}}
- {path: apis/rbac.authorization.k8s.io/v1/rolebindings, kind: RoleBinding, roleRef: {kind: Role, name: r}, subjects: [{kind: User, name: u}]}
- {path: apis/rbac.authorization.k8s.io/v1/clusterrolebindings, kind: ClusterRoleBinding, roleRef: {kind: ClusterRole, name: r}}
- {path: api/v1/configmaps, kind: ConfigMap, data: {a: b}}
- {path: api/v1/configmaps, kind: ConfigMap, data: {a: b}, binaryData: {c: ZA==}, immutable: true}
- {path: api/v1/secrets, kind: Secret, stringData: {a: b}}
- {path: api/v1/secrets, kind: Secret, stringData: {a: b}, immutable: true}
- {path: api/v1/secrets, kind: Secret, data: {a: Yg==, c: ZA==}, immutable: true}
- {path: api/v1/resourcequotas, kind: ResourceQuota, spec: {scopes: [Terminating]}}
- {path: apis/storage.k8s.io/v1/storageclasses, kind: StorageClass, provisioner: p, parameters: {a: b}}
- {path: apis/storage.k8s.io/v1/volumeattributesclasses, kind: VolumeAttributesClass, driverName: d, parameters: {a: b}}
- {path: apis/storage.k8s.io/v1/csidrivers, kind: CSIDriver, spec: {podInfoOnMount: true}}
- {path: apis/scheduling.k8s.io/v1/priorityclasses, kind: PriorityClass, value: 5}
- {path: apis/node.k8s.io/v1/runtimeclasses, kind: RuntimeClass, handler: h}
- {path: apis/networking.k8s.io/v1/ingressclasses, kind: IngressClass, spec: {controller: example.com/a}}
- {path: apis/discovery.k8s.io/v1/endpointslices, kind: EndpointSlice, addressType: IPv4}
- {path: apis/policy/v1/poddisruptionbudgets, kind: PodDisruptionBudget, spec: {minAvailable: 1, selector: {matchLabels: {app: b}}}}
