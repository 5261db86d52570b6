- define:
  - &web |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      template:
        spec:
          nodeSelector: {os: linux}
          tolerations: [{key: gpu, operator: Exists}]
          initContainers: [{name: setup, image: "setup:1"}]
          containers:
          - name: app
            image: app:1
            args: [--a]
            env: [{name: A, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]
            envFrom: [{secretRef: {name: one}}]
            ports: [{name: dns, containerPort: 53}]
            livenessProbe: {httpGet: {port: 80}, periodSeconds: 5}
            volumeMounts: [{name: data, mountPath: /data}]
            resources: {requests: {memory: 1Gi}}
          - name: agent
            image: agent:1
            securityContext: {privileged: true}
          volumes: [{name: data, emptyDir: {}}]

- name: maps merge, and values are text where Kubernetes wants text
  step: "pod: {merge: {nodeSelector: {v: 1.10, spot: yes}, hostNetwork: yes, tolerations: [{key: spot, value: true}]}}"
  input: *web
  changes:
    Deployment/web:
      $pod.nodeSelector: {os: linux, v: "1.10", spot: "yes"}
      $pod.hostNetwork: true
      $pod.tolerations: [{key: gpu, operator: Exists}, {key: spot, value: "true"}]

- name: a toleration that is covered is not added
  step: "pod: {merge: {tolerations: [{key: gpu, operator: Equal, value: a100, effect: NoSchedule}]}}"
  input: *web
  output: same

- name: null deletes, and creates nothing
  step: "pod: {merge: {nodeSelector: {os: null}, tolerations: null, securityContext: {runAsUser: null}, volumes: [{name: x, emptyDir: null}]}}"
  input: *web
  changes: {Deployment/web: {$pod.nodeSelector: {}, $pod.tolerations: absent}}

- name: a volume's new source replaces the old, and an empty one is kept
  step: "pod: {merge: {volumes: [{name: tmp, emptyDir: {}}, {name: data, secret: {secretName: s}}]}}"
  input: *web
  changes: {Deployment/web: {$pod.volumes: [{name: data, secret: {secretName: s}}, {name: tmp, emptyDir: {}}]}}

- name: an unknown container needs an image
  step: "pod: {merge: {containers: [{name: ap, args: [x]}]}}"
  input: *web
  status: 1
  says: [Deployment web, "no container 'ap'", "did you mean 'app'"]

- name: an init container is not added again as a regular one
  step: "pod: {merge: {containers: [{name: setup, image: 'setup:2'}]}}"
  input: *web
  status: 1
  says: [list it under initContainers]

- name: the Prometheus operator's own containers need no image
  step: "pod: {merge: {priorityClassName: high, containers: [{name: config-reloader, args: [x]}]}}"
  input: "{apiVersion: monitoring.coreos.com/v1, kind: Prometheus, metadata: {name: p}, spec: {replicas: 1}}"
  changes: {Prometheus/p: {spec.priorityClassName: high, spec.containers: [{name: config-reloader, args: [x]}]}}

- name: node selector terms are replaced, and other terms are added
  profile: |
    steps:
    - pod:
        merge:
          affinity:
            nodeAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                nodeSelectorTerms: [{matchExpressions: [{key: gen, operator: In, values: [5]}]}]
            podAntiAffinity:
              requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone}]
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: a}
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms: [{matchExpressions: [{key: old, operator: Exists}]}]
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: host}]
  changes:
    Pod/a:
      spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms:
      - matchExpressions: [{key: gen, operator: In, values: ["5"]}]
      spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: host}, {topologyKey: zone}]

- name: a container's lists merge by identity, and its args are replaced
  profile: |
    steps:
    - containers:
        container: app
        merge:
          args: [--port, 80]
          env: [{name: A, value: 1}]
          envFrom: [{secretRef: {name: two}}]
          ports: [{containerPort: 53, protocol: UDP}, {containerPort: 53, protocol: TCP, hostPort: 53}]
          livenessProbe: {exec: {command: [check]}}
          volumeMounts: [{name: data, mountPath: /more}, {mountPath: /data, readOnly: true}]
  input: *web
  changes:
    Deployment/web:
      $pod.containers[0].args: [--port, "80"]
      $pod.containers[0].env: [{name: A, value: "1"}]
      $pod.containers[0].envFrom: [{secretRef: {name: one}}, {secretRef: {name: two}}]
      $pod.containers[0].ports: [{name: dns, containerPort: 53, protocol: TCP, hostPort: 53}, {containerPort: 53, protocol: UDP}]
      $pod.containers[0].livenessProbe: {exec: {command: [check]}, periodSeconds: 5}
      $pod.containers[0].volumeMounts: [{name: data, mountPath: /data, readOnly: true}, {name: data, mountPath: /more}]

- name: a named port changes its number rather than stand twice
  step: "containers: {container: app, merge: {ports: [{name: dns, containerPort: 5353}]}}"
  input: *web
  changes: {Deployment/web: {"$pod.containers[0].ports[0].containerPort": 5353}}

- name: a default leaves unions and lists that are set
  step: "containers: {container: app, default: {args: [x], env: [{name: A, value: a}], livenessProbe: {tcpSocket: {port: 1}, timeoutSeconds: 2}}}"
  input: *web
  changes: {Deployment/web: {"$pod.containers[0].livenessProbe.timeoutSeconds": 2}}

- name: a default gives way where the API server would refuse it
  step: "containers: {default: {resources: {limits: {memory: 512Mi}}, securityContext: {allowPrivilegeEscalation: false}}}"
  input: *web
  says: [resources.limits.memory is left out, allowPrivilegeEscalation is left out]
  changes:
    Deployment/web:
      $pod.containers[0].securityContext: {allowPrivilegeEscalation: false}
      $pod.containers[1].resources: {limits: {memory: 512Mi}}

- name: a merged limit below the request fails
  step: "containers: {merge: {resources: {limits: {memory: 1G}}}}"
  input: *web
  status: 1
  says: ["'app' would request more memory than its limit"]

- name: a named container may be an init container, and must be found
  step: "containers: {container: [setup, agnt], merge: {tty: true}}"
  input: *web
  status: 1
  says: ["found no container 'agnt'", "'agent'"]

- name: an unknown field is written, with a warning
  step: "pod: {merge: {nodeSelecter: {a: b}}}"
  input: *web
  says: ["did you mean 'nodeSelector'"]
  changes: {Deployment/web: {$pod.nodeSelecter: {a: b}}}

- name: a fragment may read the resource
  step: "pod: {default: {serviceAccountName: '${{ resource.metadata.name }}'}}"
  input: *web
  changes: {Deployment/web: {$pod.serviceAccountName: web}}

- {name: a wrong type, step: "pod: {merge: {tolerations: {key: a}}}", status: 2, says: [must be a list], output: ""}
- {name: a wrong effect, step: "pod: {merge: {tolerations: [{key: a, effect: NoShedule}]}}", status: 2, says: [NoSchedule], output: ""}
- {name: a wrong label, step: "pod: {merge: {nodeSelector: {a: b c}}}", status: 2, says: [label value], output: ""}
- {name: a wrong quantity, step: "containers: {merge: {resources: {limits: {memory: 1GB}}}}", status: 2, says: [64Mi], output: ""}
- {name: a wrong level, step: "pod: {merge: {spec: {hostPID: true}}}", status: 2, says: [leave out spec], output: ""}
- {name: no identity, step: "containers: {merge: {volumeMounts: [{name: a}]}}", status: 2, says: [no mountPath], output: ""}
- {name: a directive, step: "pod: {merge: {volumes: [{name: a, $patch: delete}]}}", status: 2, says: [strategic], output: ""}
- {name: two members of a union, step: "pod: {merge: {volumes: [{name: a, emptyDir: {}, nfs: {}}]}}", status: 2, says: [exclude each other], output: ""}
- {name: a name as a selector, step: "containers: {merge: {name: app, tty: true}}", status: 2, says: [choose one with 'container'], output: ""}
- {name: an empty toleration, step: "pod: {merge: {tolerations: [{}]}}", status: 2, says: [is empty], output: ""}
- {name: a malformed image, step: "pod: {merge: {containers: [{name: a, image: 'https://m.io/a'}]}}", status: 2, says: [not an image reference], output: ""}

- name: a slash at the end makes no other mount path
  step: "containers: {container: app, merge: {volumeMounts: [{mountPath: /data/, readOnly: true}]}}"
  input: *web
  changes: {Deployment/web: {"$pod.containers[0].volumeMounts": [{name: data, mountPath: /data/, readOnly: true}]}}

- name: a default probe goes only where one is allowed, and the rest of the default everywhere
  step: "containers: {init: true, container: [setup, agent], default: {startupProbe: {tcpSocket: {port: 80}}, tty: true}}"
  input: *web
  says: ["the default for startupProbe is left out of the container 'setup'", "[default-left-out]"]
  changes:
    Deployment/web:
      $pod.initContainers[0].tty: true
      $pod.containers[1].tty: true
      $pod.containers[1].startupProbe: {tcpSocket: {port: 80}}

- name: a default timeout tunes the probes that are there, and makes no new one
  step: "containers: {default: {livenessProbe: {timeoutSeconds: 5, failureThreshold: 2}}}"
  input: *web
  says: ["livenessProbe is left out of the container 'agent'"]
  changes:
    Deployment/web:
      $pod.containers[0].livenessProbe.timeoutSeconds: 5
      $pod.containers[0].livenessProbe.failureThreshold: 2

- name: a Windows pod gets only the defaults that it may have
  step: "pod: {default: {securityContext: {runAsNonRoot: true, fsGroup: 1, seccompProfile: {type: RuntimeDefault}}}}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {os: {name: windows}, containers: [{name: c}]}}\n"
  says: [securityContext.fsGroup is left out, securityContext.seccompProfile is left out]
  changes: {Pod/p: {spec.securityContext: {runAsNonRoot: true}}}

- name: a default gives way to a field elsewhere in the pod
  step: "pod: {default: {hostUsers: false, priorityClassName: low}}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {hostNetwork: true, hostPID: true, containers: [{name: c}]}}\n"
  says: [the default for hostUsers is left out]
  changes: {Pod/p: {spec.priorityClassName: low}}

- name: a default that the kind does not allow is left out
  step: "pod: {default: {activeDeadlineSeconds: 600}}"
  input: *web
  says: [activeDeadlineSeconds is left out]
  output: same

- name: a default host port goes to the first container only, as a whole entry
  step: "containers: {default: {ports: [{containerPort: 9, hostPort: 9}]}}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a}, {name: b}]}}\n"
  says: ["ports[0] is left out of the container 'b'"]
  changes: {Pod/p: {"spec.containers[0].ports": [{containerPort: 9, hostPort: 9}]}}

- name: a default that the Prometheus operator's kind lacks is left out
  step: "pod: {default: {runtimeClassName: gvisor, priorityClassName: low}}"
  input: "{apiVersion: monitoring.coreos.com/v1, kind: Alertmanager, metadata: {name: a}, spec: {replicas: 1}}\n"
  says: [runtimeClassName is left out]
  changes: {Alertmanager/a: {spec.priorityClassName: low}}

- name: a default mount may get its volume from a later step
  profile: |
    steps:
    - containers: {container: agent, default: {volumeMounts: [{name: ca, mountPath: /ca}]}}
    - pod: {default: {volumes: [{name: ca, emptyDir: {}}]}}
  input: *web
  prints: [/ca]
