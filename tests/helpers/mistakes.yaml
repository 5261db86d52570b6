# For mistakes.py. Nothing here says which edits are valid: the API server does.
# Valid resources, for the kinds that the corpus lacks and for the tests that run without it.
resources:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, labels: {app: web}}
  spec:
    selector: &selector {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: &pod
        initContainers: [{name: setup, image: "setup:1"}]
        containers:
        - name: web
          image: web:1
          ports: [{name: http, containerPort: 8080}]
          env: [{name: A, value: b}, {name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}]
          resources: {requests: {cpu: 100m, memory: 64Mi}, limits: {memory: 128Mi}}
          livenessProbe: {httpGet: {port: http}}
          securityContext: {allowPrivilegeEscalation: false, runAsUser: 1000}
          volumeMounts: [{name: config, mountPath: /config}]
        volumes: [{name: config, configMap: {name: web}}]
        tolerations: [{key: gpu, operator: Exists}]
- {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: *pod}
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: db}
  spec:
    selector: *selector
    template:
      metadata: {labels: {app: web}}
      spec: {containers: [{name: db, image: "db:1", volumeMounts: [{name: data, mountPath: /data}]}]}
    volumeClaimTemplates:
    - {metadata: {name: data}, spec: &claim {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
- apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: agent}
  spec:
    selector: *selector
    template: {metadata: {labels: {app: web}}, spec: {hostNetwork: true, containers: [{name: agent, image: "agent:1"}]}}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: once}
  spec: &job {template: {spec: {restartPolicy: Never, containers: [{name: job, image: "job:1"}]}}}
- {apiVersion: batch/v1, kind: CronJob, metadata: {name: nightly}, spec: {schedule: "0 3 * * *", jobTemplate: {spec: *job}}}
- {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{name: http, port: 80}]}}
- apiVersion: v1
  kind: Service
  metadata: {name: front}
  spec: {type: LoadBalancer, externalTrafficPolicy: Local, ports: [{port: 80, nodePort: 30080}]}
- apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata: {name: web}
  spec:
    tls: [{hosts: [a.example.com], secretName: tls}]
    rules:
    - host: a.example.com
      http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}
- apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata: {name: web}
  spec: {podSelector: {}, ingress: [{from: [{ipBlock: {cidr: 10.0.0.0/8}}], ports: [{port: 80}]}]}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web}
  spec:
    scaleTargetRef: &target {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 5
    metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 80}}}]
- apiVersion: autoscaling/v1
  kind: HorizontalPodAutoscaler
  metadata: {name: web}
  spec: {scaleTargetRef: *target, maxReplicas: 5, targetCPUUtilizationPercentage: 80}
- {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {selector: *selector, minAvailable: 1}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: web}, data: {a.conf: text}}
- {apiVersion: v1, kind: Secret, metadata: {name: web}, stringData: {password: text}}
- {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: *claim}
- apiVersion: v1
  kind: PersistentVolume
  metadata: {name: data}
  spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /data}}
- {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: fast}, provisioner: disk.example.com}
- {apiVersion: v1, kind: LimitRange, metadata: {name: web}, spec: {limits: [{type: Container, max: {cpu: 2}}]}}
- {apiVersion: v1, kind: ResourceQuota, metadata: {name: web}, spec: {hard: {pods: 10}}}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: web}, rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata: {name: web}
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
  subjects: [{kind: ServiceAccount, name: web, namespace: default}]

# For each type of record, what people set in it. Maps merge, null removes, and a list of maps is appended.
edits:
  ObjectMeta:
  - {name: Web}
  - {name: web.v2}
  - {name: 1web}
  - {name: "team:web"}
  - {name: a-name-that-a-long-release-name-and-a-prefix-made-too-long}
  - {labels: {team: net, example.com/tier: ""}}
  - {labels: {version: 1.2.3+build}}
  - {annotations: {Example.com/Owner: a b}}
  - {annotations: {a/b/c: d}}
  - {finalizers: [cleanup]}
  - {ownerReferences: [{apiVersion: apps/v1/, kind: Deployment, name: web, uid: a}]}
  - {finalizers: [orphan, foregroundDeletion]}
  - {finalizers: [example.com/cleanup]}
  PodSpec:
  - {hostNetwork: true}
  - {hostUsers: false}
  - {hostname: My_Host}
  - {hostIPC: true, securityContext: {sysctls: [{name: kernel.sem_next_id, value: "1"}]}}
  - {hostIPC: true, securityContext: {sysctls: [{name: kernel.shmmax, value: "1"}]}}
  - {terminationGracePeriodSeconds: 0, containers: [{name: s, image: s, lifecycle: {preStop: {sleep: {seconds: 1}}}}]}
  - {preemptionPolicy: ""}
  - {dnsPolicy: "", hostname: "", priorityClassName: ""}
  - {dnsConfig: {nameservers: [null]}}
  - {initContainers: [{name: retry, image: "r:1", restartPolicy: OnFailure}]}
  - {volumes: [{name: vault, csi: {driver: example.com, nodePublishSecretRef: {}}}]}
  - {securityContext: {seccompProfile: {type: Localhost, localhostProfile: ""}}}
  - {securityContext: {seccompProfile: {type: RuntimeDefault, localhostProfile: ""}}}
  - {securityContext: {appArmorProfile: {type: Localhost, localhostProfile: ""}}}
  - {hostPID: true, shareProcessNamespace: true}
  - {os: {name: windows}}
  - {os: {name: linux}}
  - {dnsPolicy: None}
  - {dnsPolicy: None, dnsConfig: {nameservers: [10.0.0.10], searches: [svc.cluster.local.], options: [{name: ndots, value: "2"}]}}
  - {dnsConfig: {nameservers: [dns.example.com]}}
  - {dnsConfig: {nameservers: [10.0.0.1, 10.0.0.2, 10.0.0.3, 10.0.0.4]}}
  - {hostAliases: [{ip: 10.0.0.300, hostnames: [db]}]}
  - {hostAliases: [{ip: "fd00::1", hostnames: [db.example.com]}]}
  - {restartPolicy: OnFailure}
  - {restartPolicy: null}
  - {activeDeadlineSeconds: 600}
  - {volumes: null}
  - {volumes: [{name: scratch}]}
  - {volumes: [{name: scratch, emptyDir: {}, hostPath: {path: /tmp}}]}
  - {volumes: [{name: ca.crt, secret: {secretName: ca}}]}
  - {volumes: [{name: ca, secret: {secretName: ca, defaultMode: 644}}]}
  - {volumes: [{name: ca, secret: {secretName: ca, defaultMode: 420, items: [{key: a, path: b/c}]}}]}
  - {volumes: [{name: ca, configMap: {name: ca, items: [{key: a, path: /etc/a}]}}]}
  - {volumes: [{name: token, projected: {sources: [{serviceAccountToken: {path: t, expirationSeconds: 60}}]}}]}
  - {volumes: [{name: info, downwardAPI: {items: [{path: l, fieldRef: {fieldPath: metadata.labels}}]}}]}
  - {volumes: [{name: info, downwardAPI: {items: [{path: l, fieldRef: {fieldPath: spec.nodeName}}]}}]}
  - {volumes: [{name: tmp, ephemeral: {volumeClaimTemplate: {spec: *claim}}}]}
  - {containers: [{name: sidecar}]}
  - {containers: [{name: sidecar, image: "s:1", ports: [{name: http, containerPort: 8080}]}]}
  - {initContainers: [{name: proxy, image: "p:1", restartPolicy: Always, startupProbe: {tcpSocket: {port: 80}}}]}
  - {initContainers: [{name: wait, image: "w:1", readinessProbe: {tcpSocket: {port: 80}}}]}
  - {tolerations: [{key: a, operator: Exists, value: b}]}
  - {tolerations: [{key: a, operator: Exists, tolerationSeconds: 60}]}
  - {tolerations: [{key: a, operator: Exists, effect: NoExecute, tolerationSeconds: 60}]}
  - {tolerations: [{effect: NoSchedule}]}
  - {nodeSelector: {pool: a b}}
  - {topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway, labelSelector: {}}]}
  - {topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway, minDomains: 2}]}
  - {topologySpreadConstraints: [{topologyKey: zone, whenUnsatisfiable: DoNotSchedule}]}
  - {topologySpreadConstraints: [&spread {maxSkew: 1, topologyKey: rack, whenUnsatisfiable: DoNotSchedule}, *spread]}
  - {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: []}}}}
  - {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: In}]}]}}}}
  - {affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {matchExpressions: [{key: a, operator: Gt, values: ["1"]}]}}]}}}
  - {affinity: {podAntiAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 200, podAffinityTerm: {topologyKey: zone}}]}}}
  - {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: *selector}]}}}
  - {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: *selector, topologyKey: zone, matchLabelKeys: [app]}]}}}
  - {securityContext: {sysctls: [{name: net.core.somaxconn, value: "1024"}]}}
  - {securityContext: {seccompProfile: {type: Localhost}}}
  - {securityContext: {seccompProfile: {type: RuntimeDefault}, fsGroup: 2000}}
  - {securityContext: {windowsOptions: {hostProcess: true}}}
  - {resources: {limits: {memory: 32Mi}}}
  - {resources: {limits: {memory: 64Gi, cpu: 64}}}
  - {resources: {requests: {cpu: 1m}}}
  Container:
  - {livenessProbe: {timeoutSeconds: 5}}
  - {readinessProbe: {exec: {command: ["true"]}}}
  - {readinessProbe: {tcpSocket: {port: "8080"}}}
  - {startupProbe: {grpc: {port: 9000}, successThreshold: 2}}
  - {lifecycle: {preStop: {sleep: {seconds: 10}}}}
  - {lifecycle: {preStop: {sleep: {seconds: 100}}}}
  - {lifecycle: {preStop: {}}}
  - {restartPolicy: Always}
  - {resizePolicy: [{resourceName: cpu, restartPolicy: RestartContainer}]}
  - {volumeMounts: [{name: certs, mountPath: /certs}]}
  - {volumeDevices: [{name: config, devicePath: /dev/a}]}
  - {ports: [{name: metrics-exporter-http, containerPort: 9100}]}
  - {ports: [{containerPort: 9100, hostPort: 9101}]}
  - {ports: [{containerPort: 53, hostPort: 53}, {containerPort: 53, hostPort: 53, protocol: UDP}]}
  - {ports: [{containerPort: 54}, {containerPort: 54}]}
  - {env: [{name: 1st.var-name, value: a}, {name: 1st.var-name}]}
  - {env: [{name: A=b}]}
  - {env: [{name: B, value: b, valueFrom: {secretKeyRef: {name: s, key: k}}}]}
  - {env: [{name: B, value: "", valueFrom: {secretKeyRef: {name: s, key: k}}}]}
  - {env: [{name: B, valueFrom: {secretKeyRef: {key: k}}}]}
  - {env: [{name: B, valueFrom: {fieldRef: {fieldPath: status.podIp}}}]}
  - {env: [{name: B, valueFrom: {fieldRef: {fieldPath: "metadata.labels['app']"}}}]}
  - {env: [{name: B, valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: 1Mi}}}]}
  - {env: [{name: B, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 100m}}}]}
  - {envFrom: [{configMapRef: {name: a}, secretRef: {name: a}}]}
  - {resources: {limits: {memroy: 1Gi}}}
  - {resources: {limits: {memory: 1Mi}}}
  - {resources: {requests: {cpu: 64}}}
  - {resources: {requests: {nvidia.com/gpu: 1}}}
  - {resources: {limits: {nvidia.com/gpu: 1}}}
  - {resources: {limits: {nvidia.com/gpu: 500m}}}
  - {resources: {limits: {hugepages-2Mi: 64Mi}}}
  - {resources: {claims: [{name: gpu}]}}
  - {securityContext: {privileged: true}}
  - {securityContext: {allowPrivilegeEscalation: false, capabilities: {add: [SYS_ADMIN]}}}
  - {securityContext: {allowPrivilegeEscalation: false, capabilities: {add: [CAP_SYS_ADMIN]}}}
  - {securityContext: {procMount: Unmasked}}
  VolumeMount:
  - {mountPropagation: Bidirectional}
  - {subPath: /etc}
  - {mountPropagation: ""}
  - {subPath: a, subPathExpr: $(B)}
  - {readOnly: true, recursiveReadOnly: Enabled}
  DeploymentSpec:
  - {strategy: {type: Recreate}}
  - {strategy: {type: Recreate, rollingUpdate: {maxSurge: 1}}}
  - {strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 0%}}}
  - {strategy: {rollingUpdate: {maxSurge: 200%, maxUnavailable: 0}}}
  - {strategy: {rollingUpdate: {maxSurge: "1"}}}
  - {minReadySeconds: 600}
  - {selector: {matchLabels: {track: stable}}}
  - {template: {metadata: {labels: null}}}
  - {template: {metadata: {annotations: {container.apparmor.security.beta.kubernetes.io/gone: runtime/default}}}}
  - {template: {metadata: {annotations: {controller.kubernetes.io/pod-deletion-cost: high}}}}
  DaemonSetSpec:
  - {updateStrategy: {rollingUpdate: {maxSurge: 1}}}
  - {updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}}
  - {updateStrategy: {rollingUpdate: {maxUnavailable: 0}}}
  - {updateStrategy: {type: OnDelete, rollingUpdate: {maxUnavailable: 0}}}
  - {updateStrategy: {type: OnDelete, rollingUpdate: {maxSurge: 200%}}}
  - {updateStrategy: {rollingUpdate: {maxSurge: 200%, maxUnavailable: 0}}}
  - {replicas: 2}
  StatefulSetSpec:
  - {volumeClaimTemplates: null}
  - {volumeClaimTemplates: [{metadata: {name: logs}, spec: {resources: {requests: {storage: 1Gi}}}}]}
  - {updateStrategy: {type: OnDelete, rollingUpdate: {partition: 1}}}
  - {persistentVolumeClaimRetentionPolicy: {whenDeleted: Keep}}
  - {serviceName: db.internal}
  JobSpec:
  - {completionMode: Indexed}
  - {completionMode: Indexed, parallelism: 2}
  - {completionMode: Indexed, completions: 3, backoffLimitPerIndex: 1, maxFailedIndexes: 2}
  - {backoffLimitPerIndex: 1}
  - {completionMode: Indexed, completions: 3, successPolicy: {rules: [{}]}}
  - {template: {metadata: {labels: {job-name: other}}}}
  - {podFailurePolicy: {rules: [{action: Count, onExitCodes: {operator: In, values: [1]}, onPodConditions: []}]}}
  - {selector: {matchLabels: {app: job}}}
  - {podFailurePolicy: {rules: [{action: FailJob, onExitCodes: {operator: In, values: [1, 42]}}]}}
  - {podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}}
  - {podFailurePolicy: {rules: [{action: FailJob, onExitCodes: {operator: In, values: [42, 0]}}]}}
  CronJobSpec:
  - {schedule: "*/15 0-6,22 ? JAN-mar mon"}
  - {schedule: "0 0 3 * * *"}
  - {schedule: "0 24 * * *"}
  - {schedule: "0 3 * * 7"}
  - {schedule: "@every 1h30m"}
  - {schedule: "@nightly"}
  - {schedule: "+5 *-5 * * *"}
  - {schedule: "TZ=UTC 0 3 * * *"}
  - {timeZone: Etc/UTC}
  - {timeZone: Europe/Berlim}
  Service:
  - {spec: {type: LoadBalancer}, metadata: {annotations: {service.beta.kubernetes.io/load-balancer-source-ranges: 10.0.0.1}}}
  - {spec: {type: LoadBalancer}, metadata: {annotations: {service.beta.kubernetes.io/load-balancer-source-ranges: "10.0.0.0/8, ::/0"}}}
  - {metadata: {annotations: {service.kubernetes.io/topology-mode: Auto, service.kubernetes.io/topology-aware-hints: Disabled}}}
  ServiceSpec:
  - {internalTrafficPolicy: ""}
  - {ipFamilies: [null]}
  - {clusterIP: None, selector: null, ipFamilies: [IPv4, IPv6]}
  - {type: ClusterIP}
  - {type: NodePort}
  - {type: LoadBalancer, loadBalancerSourceRanges: [10.0.0.0/8]}
  - {type: LoadBalancer, loadBalancerSourceRanges: [10.0.0.1]}
  - {type: ExternalName}
  - {type: ExternalName, externalName: db.example.com.}
  - {clusterIP: None}
  - {clusterIP: None, ports: null}
  - {externalTrafficPolicy: Local}
  - {externalIPs: [192.0.2.1], externalTrafficPolicy: Local}
  - {loadBalancerClass: example.com/lb}
  - {ports: [{port: 9090}]}
  - {ports: [{name: web, port: 80}]}
  - {ports: [{name: quic, port: 80, protocol: UDP}]}
  - {ports: [{name: extra, port: 81, nodePort: 8081}]}
  - {ports: [{name: extra, port: 81, targetPort: "8081"}]}
  - {sessionAffinity: ClientIP, sessionAffinityConfig: {clientIP: {timeoutSeconds: 100000}}}
  Ingress:
  - {metadata: {annotations: {kubernetes.io/ingress.class: nginx}}, spec: {ingressClassName: traefik}}
  - {metadata: {annotations: {kubernetes.io/ingress.class: nginx}}, spec: {ingressClassName: nginx}}
  IngressRule: [{host: "*.example.com"}, {host: "a.*.com"}, {host: "a.example.com:443"}, {host: 192.0.2.1}]
  HTTPIngressPath:
  - {path: api}
  - {path: "/api(/|$)(.*)", pathType: ImplementationSpecific}
  - {backend: {service: {port: {name: http}}}}
  - {backend: {service: null, serviceName: web, servicePort: 80}}
  NetworkPolicyPeer: [{podSelector: {}}, {ipBlock: {except: [10.1.0.0/16]}}, {ipBlock: {except: [192.0.2.0/24]}}]
  NetworkPolicyPort: [{endPort: 79}, {endPort: 65535}, {port: http, endPort: 90}]
  autoscaling.v2.HorizontalPodAutoscalerSpec:
  - {minReplicas: 0}
  - {metrics: [{type: External, external: {metric: {name: jobs, selector: {matchLabels: {"a:b": /c}}}, target: {type: Value, value: 1}}}]}
  - {behavior: {scaleUp: {policies: []}}}
  - {minReplicas: 100}
  - {scaleTargetRef: {apiVersion: null}}
  - {metrics: [{type: Pods, pods: {metric: {name: rps}, target: {type: AverageValue, averageValue: 10}}}]}
  - {metrics: [{type: External, resource: {name: cpu, target: {type: Utilization, averageUtilization: 80}}}]}
  - {behavior: {scaleDown: {stabilizationWindowSeconds: 7200}}}
  - {behavior: {scaleDown: {policies: [{type: Percent, value: 10, periodSeconds: 60}]}}}
  MetricTarget: [{averageValue: 500m}, {type: AverageValue, averageValue: 500m, averageUtilization: null}]
  PodDisruptionBudgetSpec: [{maxUnavailable: 1}, {minAvailable: null, maxUnavailable: 10%}, {minAvailable: "1"}]
  ConfigMap: [{data: {conf/a: b}}, {data: {.env: b}}, {data: {k: a}, binaryData: {k: YQ==}}]
  Secret:
  - {type: kubernetes.io/tls}
  - {type: kubernetes.io/ssh-auth, stringData: {ssh-privatekey: ""}}
  - {type: kubernetes.io/basic-auth}
  - {type: kubernetes.io/dockerconfigjson, stringData: {.dockerconfigjson: "{}"}}
  - {type: kubernetes.io/dockerconfigjson, data: {.dockerconfigjson: YQ==}}
  - {type: kubernetes.io/service-account-token}
  - {data: {token: not base64!}}
  PersistentVolumeClaimSpec:
  - {accessModes: [ReadWriteOncePod, ReadWriteOnce]}
  - {resources: {requests: {storage: 0}}}
  - {storageClassName: ""}
  - {storageClassName: "-"}
  - {dataSource: {kind: VolumeSnapshot, name: a}}
  - {dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: a}}
  ResourceQuotaSpec:
  - {scopes: [BestEffort]}
  - {scopes: [BestEffort], hard: {cpu: 1}}
  - {scopes: [BestEffort, NotBestEffort]}
  - {scopes: [Terminating], hard: {limits.cpu: 1, count/jobs.batch: 1}}
  - {scopes: [Terminating], hard: {services: 1}}
  - {scopes: [VolumeAttributesClass], hard: {pods: null, requests.storage: 1Gi}}
  PolicyRule: [{nonResourceURLs: [/metrics]}, {apiGroups: null}, {verbs: []}, {verbs: [anything]}]
  rbac.v1.Subject: [{namespace: null}, {kind: User}, {kind: Group, apiGroup: v1}, {apiGroup: rbac.authorization.k8s.io}]
  RoleRef: [{kind: Role}, {apiGroup: null}, {apiGroup: rbac.authorization.k8s.io/v1}]
