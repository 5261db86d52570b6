steps:
  - pod:
      merge:
        securityContext: {runAsNonRoot: true}
      default:
        securityContext:
          seccompProfile: {type: RuntimeDefault}
    exclude: &node-agents
      where: pod.spec.hostNetwork or pod.spec.hostPID
  - containers:
      init: true
      merge:
        securityContext:
          allowPrivilegeEscalation: false
          capabilities: {drop: [ALL]}
    exclude: *node-agents
