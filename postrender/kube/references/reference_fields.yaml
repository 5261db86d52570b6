# Which field of which kind names or selects what. docs/references.md explains how to read and extend this table.

# How a string spells a reference. A form may match several times, as in a list with commas.
forms:
  name: '^(?P<name>.+)$'
  qualified: '^(?:(?P<namespace>[^/]+)/)?(?P<name>[^/]+)$'
  list: '(?:^|,)\s*(?:(?P<namespace>[^/,\s]+)/)?(?P<name>[^/,\s]+)\s*(?=,|$)'
  host: '^(?:[^.]+\.(?=[^.]+\.[^.]+\.svc(?:\.|$))|\*\.)?(?P<name>[^.]+)(?:\.(?P<namespace>[^.]+)(?:\.svc(?:\..*)?)?)?$'
  address: '^(?:[a-z0-9+]+://)?(?P<name>[^.:/]+)(?:\.(?P<namespace>[^.:/]+)(?:\.svc(?:\.[^:/]*)?)?)?(?=$|[:/])'
  account: '^system:serviceaccount:(?P<namespace>[^:]+):(?P<name>.+)$'
  accounts: '^system:serviceaccounts:(?P<name>.+)$'
  principal: '^(?:spiffe://)?[^/]+/ns/(?P<namespace>[^/]+)/sa/(?P<name>[^/]+)$'
  object: '(?:^|,)\s*(?P<group>[^/,\s]*)/(?:namespaces/(?P<namespace>[^/,]+)/)?(?P<kind>[^/,]+)/(?P<name>[^/,\s]+)'
  tag: '^(?P<name>[^:]+):'
  ordinal: '^(?P<name>.+)-[0-9]+$'
  # Namespace and name with a dash between them, which may be any of the dashes.
  traefik: '(?:^|,)\s*(?P<joined>[a-z0-9.-]{1,317})@kubernetescrd'

# Those of the core group. Where a row gives no group for any other kind, any group will do.
coreKinds: [ConfigMap, Endpoints, Namespace, PersistentVolume, PersistentVolumeClaim, Pod, Secret, Service, ServiceAccount]

# Kubernetes gives these labels the name of an object, so a selector of any kind that asks for one names that object.
labels:
  kubernetes.io/metadata.name: Namespace
  statefulset.kubernetes.io/pod-name: {kind: StatefulSet, form: ordinal}
  batch.kubernetes.io/job-name: Job
  job-name: Job

projects:
- name: Kubernetes
  source: https://github.com/kubernetes/kubernetes/blob/master/api/openapi-spec/swagger.json
  kinds:
    PodSpec:
      "{serviceAccountName,serviceAccount}": ServiceAccount
      imagePullSecrets.name: Secret
      priorityClassName: PriorityClass
      runtimeClassName: RuntimeClass
      subdomain: Service
      nodeName: Node
      "**.windowsOptions.gmsaCredentialSpecName": GMSACredentialSpec
      resourceClaims.resourceClaimName: ResourceClaim
      resourceClaims.resourceClaimTemplateName: ResourceClaimTemplate
      "{containers,initContainers,ephemeralContainers}.{env.valueFrom.configMapKeyRef,envFrom.configMapRef}.name":
        &settings {kind: ConfigMap, readByPod: true}
      "{containers,initContainers,ephemeralContainers}.{env.valueFrom.secretKeyRef,envFrom.secretRef}.name":
        &credentials {kind: Secret, readByPod: true}
      volumes.{configMap,projected.sources.configMap}.name: *settings
      volumes.{secret.secretName,projected.sources.secret.name}: *credentials
      volumes.{azureFile.secretName,csi.nodePublishSecretRef.name,*.secretRef.name}: Secret
      volumes.projected.sources.clusterTrustBundle.name: ClusterTrustBundle
      volumes.persistentVolumeClaim.claimName: PersistentVolumeClaim
      volumes.glusterfs.endpoints: Endpoints
      volumes.ephemeral.volumeClaimTemplate.spec.volumeName: PersistentVolume
      volumes.ephemeral.volumeClaimTemplate.spec.storageClassName: StorageClass
      volumes.ephemeral.volumeClaimTemplate.spec.volumeAttributesClassName: VolumeAttributesClass
      volumes.ephemeral.volumeClaimTemplate.spec.{dataSource,dataSourceRef}.name: &typed {kindField: kind, namespaceField: namespace}
      affinity.**.namespaces: Namespace
    "*":
      metadata.ownerReferences.name: {kindField: kind}
    ServiceAccount:
      secrets.name: &secret {kind: Secret, namespaceField: namespace}
      imagePullSecrets.name: Secret
    Secret:
      metadata.annotations["kubernetes.io/service-account.name"]: ServiceAccount
    Service:
      spec.externalName: &host {kind: Service, form: host}
    Endpoints:
      metadata.name: Service
      subsets.{addresses,notReadyAddresses}.targetRef.name: *typed
      subsets.{addresses,notReadyAddresses}.nodeName: Node
    discovery.k8s.io/EndpointSlice:
      metadata.labels["kubernetes.io/service-name"]: Service
      endpoints.targetRef.name: *typed
      endpoints.{nodeName,hints.forNodes.name}: Node
    PersistentVolumeClaim:
      metadata.annotations["volume.beta.kubernetes.io/storage-class"]: StorageClass
      spec.storageClassName: StorageClass
      spec.volumeAttributesClassName: VolumeAttributesClass
      spec.volumeName: PersistentVolume
      spec.{dataSource,dataSourceRef}.name: *typed
    # An attachment may have a volume's spec inside its own.
    "{PersistentVolume,storage.k8s.io/VolumeAttachment}":
      spec.**.storageClassName: StorageClass
      spec.**.volumeAttributesClassName: VolumeAttributesClass
      spec.**.claimRef.name: {kind: PersistentVolumeClaim, namespaceField: namespace}
      spec.**.{secretRef,csi.*SecretRef}.name: *secret
      spec.**.azureFile.secretName: {kind: Secret, namespaceField: secretNamespace}
      spec.**.glusterfs.endpoints: {kind: Endpoints, namespaceField: endpointsNamespace}
    ResourceQuota:
      spec.scopeSelector.matchExpressions.values:
      - {kind: PriorityClass, when: {scopeName: PriorityClass}}
      - {kind: VolumeAttributesClass, when: {scopeName: VolumeAttributesClass}}
    apps/StatefulSet:
      spec.serviceName: Service
      spec.volumeClaimTemplates.metadata.annotations["volume.beta.kubernetes.io/storage-class"]: StorageClass
      spec.volumeClaimTemplates.spec.volumeName: PersistentVolume
      spec.volumeClaimTemplates.spec.storageClassName: StorageClass
      spec.volumeClaimTemplates.spec.volumeAttributesClassName: VolumeAttributesClass
      spec.volumeClaimTemplates.spec.{dataSource,dataSourceRef}.name: *typed
    batch/Job:
      spec.template.metadata.labels{.job-name,["batch.kubernetes.io/job-name"]}: Job
    autoscaling/HorizontalPodAutoscaler:
      spec.{scaleTargetRef,metrics.object.describedObject}.name: {kindField: kind}
    "{networking.k8s.io,extensions}/Ingress":
      spec.ingressClassName: IngressClass
      spec.tls.secretName: Secret
      spec.{defaultBackend,rules.http.paths.backend}.service.name: Service
      spec.{backend,rules.http.paths.backend}.serviceName: Service
      spec.{defaultBackend,backend,rules.http.paths.backend}.resource.name: {kindField: kind}
    networking.k8s.io/IngressClass:
      spec.parameters.name: *typed
    rbac.authorization.k8s.io/{RoleBinding,ClusterRoleBinding}:
      roleRef.name: {kindField: kind}
      subjects.name:
      - {kind: ServiceAccount, when: {kind: ServiceAccount}, namespaceField: namespace, addsNamespace: true}
      - {kind: ServiceAccount, when: {kind: User}, form: account}
      - {kind: Namespace, when: {kind: Group}, form: accounts}
    rbac.authorization.k8s.io/Role:
      rules.resourceNames: {pluralsField: resources}
    rbac.authorization.k8s.io/ClusterRole:
      rules.resourceNames: &ruleNames {pluralsField: resources, anyNamespace: true}
    admissionregistration.k8s.io/*WebhookConfiguration:
      webhooks.clientConfig.service.name: &service {kind: Service, namespaceField: namespace, addsNamespace: true}
      webhooks.clientConfig.url: &address {kind: Service, form: address}
    admissionregistration.k8s.io/ValidatingAdmissionPolicyBinding:
      spec.policyName: ValidatingAdmissionPolicy
      spec.paramRef.name: &parameters {namespaceField: namespace}
    admissionregistration.k8s.io/MutatingAdmissionPolicyBinding:
      spec.policyName: MutatingAdmissionPolicy
      spec.paramRef.name: *parameters
    admissionregistration.k8s.io/*AdmissionPolicy*:
      spec.{matchConstraints,matchResources}.{resourceRules,excludeResourceRules}.resourceNames: *ruleNames
    apiregistration.k8s.io/APIService:
      spec.service.name: *service
    apiextensions.k8s.io/CustomResourceDefinition:
      spec.conversion.{webhook.clientConfig,webhookClientConfig}.service.name: *service
    flowcontrol.apiserver.k8s.io/FlowSchema:
      spec.priorityLevelConfiguration.name: PriorityLevelConfiguration
      spec.rules.subjects.serviceAccount.name: {kind: ServiceAccount, namespaceField: namespace}
      spec.rules.subjects.user.name: &account {kind: ServiceAccount, form: account}
      spec.rules.subjects.group.name: &accounts {kind: Namespace, form: accounts}
      spec.rules.resourceRules.namespaces: Namespace
    resource.k8s.io/*:
      spec.**.deviceClassName: DeviceClass
      spec.**.nodeName: Node
    storage.k8s.io/VolumeAttachment:
      spec.source.persistentVolumeName: PersistentVolume
      spec.nodeName: Node
    storage.k8s.io/CSIStorageCapacity:
      storageClassName: StorageClass
    Node:
      spec.configSource.configMap.name: {kind: ConfigMap, namespaceField: namespace}
    Binding:
      target.name: *typed
    "{events.k8s.io/,}Event":
      "{involvedObject,regarding,related}.name": *typed
    networking.k8s.io/IPAddress:
      spec.parentRef.name: {kind: Service, when: {resource: services}, namespaceField: namespace}
    coordination.k8s.io/LeaseCandidate:
      spec.leaseName: Lease
    certificates.k8s.io/PodCertificateRequest:
      spec.podName: Pod
      spec.serviceAccountName: ServiceAccount
      spec.nodeName: Node
  # A workload's own selector stands beside its template. Those of webhooks and for nodes aim outside the release.
  selectors:
    PodSpec:
      topologySpreadConstraints.labelSelector: Pod
      volumes.ephemeral.volumeClaimTemplate.spec.selector: PersistentVolume
      affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector: &term
        {kind: Pod, namespacesField: namespaces, namespaceSelectorField: namespaceSelector}
      affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector: *term
      affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector: *term
      affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector: *term
    "{Service,policy/PodDisruptionBudget}":
      spec.selector: Pod
    PersistentVolumeClaim:
      spec.selector: PersistentVolume
    apps/StatefulSet:
      spec.volumeClaimTemplates.spec.selector: PersistentVolume
    "{networking.k8s.io,extensions}/NetworkPolicy":
      spec.podSelector: Pod
      spec.ingress.from.podSelector: &peer {kind: Pod, namespaceSelectorField: namespaceSelector}
      spec.egress.to.podSelector: *peer
    rbac.authorization.k8s.io/ClusterRole:
      aggregationRule.clusterRoleSelectors: ClusterRole

- name: CSI
  source: https://kubernetes-csi.github.io/docs/secrets-and-credentials-storage-class.html
  kinds:
    "{storage.k8s.io/StorageClass,{group,}snapshot.storage.k8s.io/*SnapshotClass}":
      # A "+" stands for the field's own key.
      parameters["csi.storage.k8s.io/*secret-name"]: {kind: Secret, namespaceField: +space}
      parameters.{secretName,adminSecretName,userSecretName}: {kind: Secret, namespaceField: +space, anyNamespace: true}
      parameters.secretRef: {kind: Secret, anyNamespace: true}
    snapshot.storage.k8s.io/VolumeSnapshot:
      spec.source.persistentVolumeClaimName: PersistentVolumeClaim
      spec.source.volumeSnapshotContentName: VolumeSnapshotContent
      spec.volumeSnapshotClassName: VolumeSnapshotClass
    snapshot.storage.k8s.io/VolumeSnapshotContent:
      spec.volumeSnapshotRef.name: {kind: VolumeSnapshot, namespaceField: namespace}
      spec.volumeSnapshotClassName: VolumeSnapshotClass

- name: Rook
  source: https://github.com/rook/rook/tree/master/deploy/charts/rook-ceph-cluster
  kinds:
    "{storage.k8s.io/StorageClass,snapshot.storage.k8s.io/VolumeSnapshotClass}":
      parameters.clusterID: Namespace

- name: kpt and Config Sync
  source: https://kpt.dev/reference/annotations/depends-on/
  kinds:
    "*":
      metadata.annotations["config.kubernetes.io/depends-on"]: {form: object}

- name: ingress-nginx
  source: https://github.com/kubernetes/ingress-nginx/blob/main/docs/user-guide/nginx-configuration/annotations.md
  kinds:
    "{networking.k8s.io,extensions}/Ingress":
      metadata.annotations["{nginx.,}ingress.kubernetes.io/{auth-secret,auth-tls-secret,proxy-ssl-secret}"]:
        {kind: Secret, form: qualified}
      metadata.annotations["nginx.ingress.kubernetes.io/{auth-proxy-set-headers,custom-headers,fastcgi-params-configmap}"]:
        {kind: ConfigMap, form: qualified}
      metadata.annotations["nginx.ingress.kubernetes.io/default-backend"]: Service
      metadata.annotations["nginx.ingress.kubernetes.io/{auth-url,mirror-target}"]: *address

- name: cert-manager
  source: https://github.com/cert-manager/cert-manager/tree/master/deploy/crds
  kinds:
    "*":
      metadata.annotations["cert-manager.io/inject-ca-from"]: {kind: Certificate, group: cert-manager.io, form: qualified}
      metadata.annotations["cert-manager.io/inject-ca-from-secret"]: {kind: Secret, form: qualified}
      metadata.annotations["cert-manager.io/issuer"]: Issuer
      metadata.annotations["cert-manager.io/cluster-issuer"]: ClusterIssuer
    cert-manager.io/{Certificate,CertificateRequest}:
      spec.issuerRef.name: {kind: Issuer, kindField: kind}
    cert-manager.io/Certificate:
      spec.secretName: {kind: Secret, creates: true}
      spec.keystores.*.passwordSecretRef.name: Secret
      spec.{dnsNames,commonName}: *host
    cert-manager.io/Issuer:
      spec.acme.privateKeySecretRef.name: {kind: Secret, creates: true}
      spec.**.{*SecretRef.name,secretRef.name,credentialsRef.name,secretName}: Secret
      spec.**.serviceAccountRef.name: ServiceAccount
    # Its Secrets are in the namespace that cert-manager is told by a flag.
    cert-manager.io/ClusterIssuer:
      spec.**.{*SecretRef.name,secretRef.name,credentialsRef.name,secretName}: {kind: Secret, anyNamespace: true}
      spec.**.serviceAccountRef.name: {kind: ServiceAccount, anyNamespace: true}
    cert-manager.io/{Issuer,ClusterIssuer}:
      spec.acme.solvers.http01.ingress.ingressClassName: IngressClass
      spec.acme.solvers.http01.gatewayHTTPRoute.parentRefs.name: &gateway
        {kind: Gateway, group: gateway.networking.k8s.io, kindField: kind, namespaceField: namespace}
      spec.vault.server: *address

- name: Gateway API
  source: https://github.com/kubernetes-sigs/gateway-api/tree/main/config/crd/experimental
  kinds:
    gateway.networking.k8s.io/GatewayClass:
      spec.parametersRef.name: *typed
    gateway.networking.k8s.io/Gateway:
      spec.gatewayClassName: GatewayClass
      spec.infrastructure.parametersRef.name: {kindField: kind}
    gateway.networking.k8s.io/{Gateway,ListenerSet}:
      spec.**.{certificateRefs,clientCertificateRef}.name: {kind: Secret, kindField: kind, namespaceField: namespace}
      spec.**.caCertificateRefs.name: *typed
    gateway.networking.k8s.io/ListenerSet:
      spec.parentRef.name: *gateway
    gateway.networking.k8s.io/*Route:
      spec.parentRefs.name: *gateway
      spec.rules.**.{backendRefs,backendRef}.name: &backend {kind: Service, kindField: kind, namespaceField: namespace}
      spec.rules.**.extensionRef.name: {kindField: kind}
    gateway.networking.k8s.io/BackendTLSPolicy:
      spec.{targetRefs,validation.caCertificateRefs}.name: {kindField: kind}
      spec.validation.hostname: *host
    gateway.networking.k8s.io/ReferenceGrant:
      spec.from.namespace: Namespace
      spec.to.name: {kindField: kind}

- name: Prometheus operator
  source: https://github.com/prometheus-operator/prometheus-operator/tree/main/example/prometheus-operator-crd
  kinds:
    monitoring.coreos.com/{Prometheus,PrometheusAgent,Alertmanager}:
      spec.secrets: *credentials
      spec.configMaps: *settings
    monitoring.coreos.com/{Prometheus,PrometheusAgent,Alertmanager,ThanosRuler}:
      spec.serviceName: Service
      spec.storage.**.storageClassName: StorageClass
      spec.{externalUrl,remoteWrite.url,remoteRead.url,alertmanagersUrl,queryEndpoints}: *address
    monitoring.coreos.com/Prometheus:
      spec.alerting.alertmanagers.name: *service
    monitoring.coreos.com/Alertmanager:
      spec.configSecret: Secret
      spec.alertmanagerConfiguration.name: AlertmanagerConfig
    monitoring.coreos.com/{ServiceMonitor,PodMonitor}:
      spec.namespaceSelector.matchNames: Namespace
    monitoring.coreos.com/Probe:
      spec.targets.ingress.namespaceSelector.matchNames: Namespace
      spec.prober.url: *address
    monitoring.coreos.com/*:
      spec.**.configMap.name: ConfigMap
      spec.**.{secret,*Secret,credentials,username,password,*Password,*Key,token,*Token,tokenID,tokenRef,*URL,*Url}.name: Secret
      spec.{additional*Configs,thanos.*Config,objectStorageConfig,tracingConfig,queryConfig,alertmanagersConfig,alertRelabelConfigs}.name: Secret
      spec.**.tlsConfig.serverName: *host
  selectors:
    monitoring.coreos.com/ServiceMonitor:
      spec.selector: {kind: Service, namespacesField: namespaceSelector.matchNames, anyNamespaceIf: namespaceSelector.any}
    monitoring.coreos.com/PodMonitor:
      spec.selector: {kind: Pod, namespacesField: namespaceSelector.matchNames, anyNamespaceIf: namespaceSelector.any}
    monitoring.coreos.com/Probe:
      spec.targets.ingress.selector:
        {kind: Ingress, namespacesField: namespaceSelector.matchNames, anyNamespaceIf: namespaceSelector.any}
    monitoring.coreos.com/{Prometheus,PrometheusAgent,Alertmanager,ThanosRuler}:
      spec.serviceMonitorSelector: {kind: ServiceMonitor, namespaceSelectorField: serviceMonitorNamespaceSelector}
      spec.podMonitorSelector: {kind: PodMonitor, namespaceSelectorField: podMonitorNamespaceSelector}
      spec.probeSelector: {kind: Probe, namespaceSelectorField: probeNamespaceSelector}
      spec.ruleSelector: {kind: PrometheusRule, namespaceSelectorField: ruleNamespaceSelector}
      spec.scrapeConfigSelector: {kind: ScrapeConfig, namespaceSelectorField: scrapeConfigNamespaceSelector}
      spec.alertmanagerConfigSelector: {kind: AlertmanagerConfig, namespaceSelectorField: alertmanagerConfigNamespaceSelector}

- name: Istio
  source: https://github.com/istio/api/blob/master/kubernetes/customresourcedefinitions.gen.yaml
  kinds:
    networking.istio.io/VirtualService:
      spec.{hosts,*.route.destination.host,http.mirror.host,http.mirrors.destination.host}: *host
      spec.{gateways,*.match.gateways}: {kind: Gateway, group: networking.istio.io, form: qualified}
      spec.http.delegate.name: {kind: VirtualService, namespaceField: namespace, addsNamespace: true}
      spec.{exportTo,*.match.sourceNamespace}: Namespace
    networking.istio.io/DestinationRule:
      spec.host: *host
      spec.**.tls.credentialName: Secret
      spec.exportTo: Namespace
    networking.istio.io/Gateway:
      spec.servers.tls.{credentialName,credentialNames}: {kind: Secret, anyNamespace: true}
    networking.istio.io/{WorkloadEntry,WorkloadGroup}:
      spec.**.serviceAccount: ServiceAccount
    security.istio.io/AuthorizationPolicy:
      spec.rules.from.source.{principals,notPrincipals}: {kind: ServiceAccount, form: principal}
      spec.rules.from.source.{serviceAccounts,notServiceAccounts}: {kind: ServiceAccount, form: qualified}
      spec.rules.from.source.{namespaces,notNamespaces}: Namespace
    extensions.istio.io/*:
      spec.**.imagePullSecret: Secret
    "{security,telemetry,extensions,networking}.istio.io/*":
      spec.{targetRef,targetRefs}.name: *typed
  # Istio has no matchExpressions, so each path goes on to the plain map of labels.
  selectors:
    "{{security,telemetry,extensions}.istio.io/*,networking.istio.io/ProxyConfig}":
      spec.selector.matchLabels: &meshPods {kind: Pod, rootNamespaces: [istio-system]}
    networking.istio.io/EnvoyFilter:
      spec.workloadSelector.labels: *meshPods
    networking.istio.io/Sidecar:
      spec.workloadSelector.labels: Pod
    networking.istio.io/DestinationRule:
      spec.workloadSelector.matchLabels: Pod

- name: Traefik
  source: https://github.com/traefik/traefik-helm-chart/tree/master/traefik/crds
  kinds:
    "{traefik.io,traefik.containo.us}/IngressRoute":
      spec.routes.middlewares.name: &middleware
      - {kind: Middleware, namespaceField: namespace}
      - {kind: Middleware, form: traefik}
      spec.parentRefs.name: {kind: IngressRoute, namespaceField: namespace}
    "{traefik.io,traefik.containo.us}/IngressRouteTCP":
      spec.routes.middlewares.name: {kind: MiddlewareTCP, namespaceField: namespace}
      spec.routes.services.serversTransport: ServersTransportTCP
    "{traefik.io,traefik.containo.us}/*":
      spec.ingressClassName: IngressClass
      spec.**.{services,service,fallback,mirroring,mirrors}.name: *backend
      spec.**.middlewares.name: *middleware
      spec.**.serversTransport: ServersTransport
      spec.tls.options.name: {kind: TLSOption, namespaceField: namespace}
      spec.tls.store.name: {kind: TLSStore, namespaceField: namespace}
      spec.**.{secret,secretName,secretNames,caSecret,certSecret,rootCAsSecrets,certificatesSecrets}: Secret
      spec.**.rootCAs.configMap: ConfigMap
      spec.forwardAuth.address: *address
    "{networking.k8s.io,extensions}/Ingress":
      metadata.annotations["traefik.ingress.kubernetes.io/router.middlewares"]: {kind: Middleware, form: traefik}
      metadata.annotations["traefik.ingress.kubernetes.io/router.tls.options"]: {kind: TLSOption, form: traefik}
    Service:
      metadata.annotations["traefik.ingress.kubernetes.io/service.serverstransport"]: {kind: ServersTransport, form: traefik}

- name: Flux
  source: https://github.com/fluxcd/flux2/tree/main/manifests/bases
  kinds:
    helm.toolkit.fluxcd.io/HelmRelease:
      spec.{chart.spec.sourceRef,chartRef}.name: &source {kindField: kind, namespaceField: namespace, addsNamespace: true}
      spec.dependsOn.name: {kind: HelmRelease, namespaceField: namespace, addsNamespace: true}
      spec.valuesFrom.name: {kindField: kind}
      spec.{kubeConfig,chart.spec.verify}.secretRef.name: Secret
    kustomize.toolkit.fluxcd.io/Kustomization:
      spec.{sourceRef,healthChecks}.name: *source
      spec.dependsOn.name: {kind: Kustomization, namespaceField: namespace, addsNamespace: true}
      spec.postBuild.substituteFrom.name: {kindField: kind}
      spec.{kubeConfig,decryption}.secretRef.name: Secret
    "{source,image,notification}.toolkit.fluxcd.io/*":
      spec.**.{secretRef,certSecretRef,proxySecretRef}.name: Secret
      spec.{sourceRef,eventSources,resources}.name: *typed
      spec.include.repository.name: GitRepository
      spec.imageRepositoryRef.name: {kind: ImageRepository, namespaceField: namespace}
      spec.providerRef.name: Provider
    "*.toolkit.fluxcd.io/*":
      spec.{serviceAccountName,decryption.serviceAccountName}: ServiceAccount
      spec.kubeConfig.configMapRef.name: ConfigMap

- name: Argo CD, Rollouts and Workflows
  source: https://github.com/argoproj/argo-helm/tree/main/charts
  kinds:
    argoproj.io/Application:
      spec.project: {kind: AppProject, anyNamespace: true}
    argoproj.io/ApplicationSet:
      spec.template.spec.project: {kind: AppProject, anyNamespace: true}
      spec.generators.**.{*Ref.secretName,appSecretName}: Secret
      spec.generators.**.{configMapRef,configMapRef.name,caRef.configMapName}: ConfigMap
    argoproj.io/Rollout:
      spec.workloadRef.name: {kindField: kind}
      spec.strategy.**.{activeService,previewService,canaryService,stableService,pingService,pongService,rootService}: Service
      spec.strategy.**.templates.templateName:
      - {kind: ClusterAnalysisTemplate, when: {clusterScope: true}}
      - AnalysisTemplate
      spec.strategy.canary.trafficRouting.{nginx.stableIngress,nginx.stableIngresses,alb.ingress,alb.ingresses}: Ingress
      spec.strategy.canary.trafficRouting.istio.{virtualService,virtualServices}.name: {kind: VirtualService, form: host}
      spec.strategy.canary.trafficRouting.istio.destinationRule.name: DestinationRule
      spec.strategy.canary.trafficRouting.traefik.weightedTraefikServiceName: TraefikService
    argoproj.io/{Workflow,WorkflowTemplate,CronWorkflow}:
      spec.**.{workflowTemplateRef,templateRef}.name:
      - {kind: ClusterWorkflowTemplate, when: {clusterScope: true}}
      - WorkflowTemplate
      spec.**.artifactRepositoryRef.configMap: ConfigMap
    argoproj.io/{Workflow,WorkflowTemplate,CronWorkflow,AnalysisTemplate,AnalysisRun,Experiment}: &nestedPods
      spec.**.{priorityClassName,podPriorityClassName}: PriorityClass
      spec.**.runtimeClassName: RuntimeClass
      spec.**.storageClassName: StorageClass
      spec.**.serviceAccountName: ServiceAccount
      spec.**.{secretKeyRef.name,secretRef.name,*Secret.name,imagePullSecrets.name,secret.secretName}: Secret
      spec.**.{configMapKeyRef,configMapRef,configMap,*ConfigMap}.name: ConfigMap
      spec.**.persistentVolumeClaim.claimName: PersistentVolumeClaim

- name: OpenShift
  source: https://github.com/openshift/api
  kinds:
    route.openshift.io/Route:
      spec.{to,alternateBackends}.name: {kind: Service, kindField: kind}
      spec.tls.externalCertificate.name: Secret
    security.openshift.io/SecurityContextConstraints:
      users: *account
      groups: *accounts
    apps.openshift.io/DeploymentConfig:
      spec.triggers.imageChangeParams.from.name: &tag
        {kind: ImageStream, when: {kind: ImageStreamTag}, form: tag, namespaceField: namespace}
    build.openshift.io/BuildConfig:
      spec.**.{from,to}.name: *tag
      spec.**.{sourceSecret,pullSecret,pushSecret,secret,secretReference}.name: Secret
      spec.**.configMap.name: ConfigMap
      spec.serviceAccount: ServiceAccount
    Service:
      metadata.annotations["service.{alpha,beta}.openshift.io/serving-cert-secret-name"]: {kind: Secret, creates: true}

- name: KEDA
  source: https://github.com/kedacore/keda/tree/main/config/crd/bases
  kinds:
    keda.sh/ScaledObject:
      spec.scaleTargetRef.name: {kind: Deployment, kindField: kind}
    keda.sh/{ScaledObject,ScaledJob}:
      spec.triggers.authenticationRef.name: {kind: TriggerAuthentication, kindField: kind}
    keda.sh/ScaledJob: *nestedPods
    keda.sh/TriggerAuthentication:
      spec.**.serviceAccountName: ServiceAccount
      spec.{secretTargetRef,**.secretKeyRef}.name: Secret
      spec.configMapTargetRef.name: ConfigMap

- name: Vertical Pod Autoscaler
  source: https://github.com/kubernetes/autoscaler/blob/master/vertical-pod-autoscaler/deploy/vpa-v1-crd-gen.yaml
  kinds:
    autoscaling.k8s.io/VerticalPodAutoscaler:
      spec.targetRef.name: {kindField: kind}

- name: External Secrets
  source: https://github.com/external-secrets/external-secrets/tree/main/config/crds/bases
  kinds:
    external-secrets.io/ExternalSecret:
      spec.target.name: {kind: Secret, creates: true}
      metadata.name: {kind: Secret, creates: true, unless: spec.target.name}
      spec.**.{secretStoreRef,storeRef}.name: &store {kind: SecretStore, kindField: kind}
    external-secrets.io/{ExternalSecret,PushSecret}:
      spec.**.generatorRef.name: {kindField: kind}
      spec.**.templateFrom.configMap.name: ConfigMap
      spec.**.templateFrom.secret.name: Secret
    external-secrets.io/PushSecret:
      spec.**.{secretStoreRefs,storeRef}.name: *store
      spec.selector.secret.name: Secret
    external-secrets.io/{SecretStore,ClusterSecretStore}:
      spec.provider.**.{serviceAccountRef,serviceAccount}.name: {kind: ServiceAccount, namespaceField: namespace}
      spec.provider.**.caProvider.name: {kindField: type, namespaceField: namespace}
      spec.provider.**.{integrationInfo,rules,secrets,vault}.name: []  # the only other names that are no Secret's
      spec.provider.**.name: *secret
      spec.provider.vault.server: *address

- name: Sealed Secrets
  source: https://github.com/bitnami-labs/sealed-secrets#readme
  kinds:
    bitnami.com/SealedSecret:
      metadata.name: {kind: Secret, creates: true}
      spec.template.metadata.name: *secret

# For any custom kind, where nothing above applies: a name with a namespace beside it, and a kind or a telling key.
conventions:
  "**.{backendRef,backendRefs,alertmanagers}.name": *backend
  "**.certificateRefs.name": &anySecret {kind: Secret, kindField: kind, namespaceField: namespace}
  "**.claimRef.name": {kind: PersistentVolumeClaim, kindField: kind, namespaceField: namespace}
  "**.parentRefs.name": {kind: Gateway, kindField: kind, namespaceField: namespace}
  "**.middlewares.name": {kind: Middleware, kindField: kind, namespaceField: namespace}
  "**.*{serviceAccount,ServiceAccount,serviceaccount}*.name": {kind: ServiceAccount, kindField: kind, namespaceField: namespace}
  "**.*{service,Service}*.name": *backend
  "**.*{secret,Secret}*.name": *anySecret
  "**.*{configMap,ConfigMap,configmap}*.name": {kind: ConfigMap, kindField: kind, namespaceField: namespace}
  "**.name": *typed
