"""The built-in types, as field_types.py reads them. Written by scripts/generate-kube-tables.py; do not edit."""

# fmt: off
# ruff: noqa: E501
VERSION = "1.34"

VERSIONS = {
    "": "v1",
    "admissionregistration.k8s.io": "v1beta1 v1",
    "apiextensions.k8s.io": "v1",
    "apiregistration.k8s.io": "v1",
    "apps": "v1",
    "authentication.k8s.io": "v1",
    "authorization.k8s.io": "v1",
    "autoscaling": "v2 v1",
    "batch": "v1",
    "certificates.k8s.io": "v1 v1beta1 v1alpha1",
    "coordination.k8s.io": "v1 v1beta1",
    "discovery.k8s.io": "v1",
    "events.k8s.io": "v1",
    "flowcontrol.apiserver.k8s.io": "v1",
    "internal.apiserver.k8s.io": "v1alpha1",
    "networking.k8s.io": "v1",
    "node.k8s.io": "v1",
    "policy": "v1",
    "rbac.authorization.k8s.io": "v1",
    "resource.k8s.io": "v1 v1alpha3",
    "scheduling.k8s.io": "v1",
    "storage.k8s.io": "v1",
    "storagemigration.k8s.io": "v1alpha1",
}

KINDS = {
    "admissionregistration.k8s.io/v1": "MutatingWebhookConfiguration:MutatingWebhookConfiguration "
    "ValidatingAdmissionPolicy:ValidatingAdmissionPolicy "
    "ValidatingAdmissionPolicyBinding:ValidatingAdmissionPolicyBinding "
    "ValidatingWebhookConfiguration:ValidatingWebhookConfiguration",
    "admissionregistration.k8s.io/v1alpha1": "MutatingAdmissionPolicy:any MutatingAdmissionPolicyBinding:any",
    "admissionregistration.k8s.io/v1beta1": "MutatingAdmissionPolicy:MutatingAdmissionPolicy "
    "MutatingAdmissionPolicyBinding:MutatingAdmissionPolicyBinding",
    "apiextensions.k8s.io/v1": "CustomResourceDefinition:CustomResourceDefinition",
    "apiregistration.k8s.io/v1": "APIService:APIService",
    "apps/v1": "ControllerRevision:ControllerRevision DaemonSet:DaemonSet Deployment:Deployment ReplicaSet:ReplicaSet "
    "StatefulSet:StatefulSet",
    "authentication.k8s.io/v1": "SelfSubjectReview:SelfSubjectReview TokenReview:TokenReview",
    "authorization.k8s.io/v1": "LocalSubjectAccessReview:LocalSubjectAccessReview "
    "SelfSubjectAccessReview:SelfSubjectAccessReview SelfSubjectRulesReview:SelfSubjectRulesReview "
    "SubjectAccessReview:SubjectAccessReview",
    "autoscaling/v1": "HorizontalPodAutoscaler:autoscaling.v1.HorizontalPodAutoscaler",
    "autoscaling/v2": "HorizontalPodAutoscaler:autoscaling.v2.HorizontalPodAutoscaler",
    "batch/v1": "CronJob:CronJob Job:Job",
    "certificates.k8s.io/v1": "CertificateSigningRequest:CertificateSigningRequest",
    "certificates.k8s.io/v1alpha1": "ClusterTrustBundle:any PodCertificateRequest:PodCertificateRequest",
    "certificates.k8s.io/v1beta1": "ClusterTrustBundle:ClusterTrustBundle",
    "coordination.k8s.io/v1": "Lease:Lease",
    "coordination.k8s.io/v1alpha2": "LeaseCandidate:any",
    "coordination.k8s.io/v1beta1": "LeaseCandidate:LeaseCandidate",
    "discovery.k8s.io/v1": "EndpointSlice:EndpointSlice",
    "events.k8s.io/v1": "Event:events.v1.Event",
    "flowcontrol.apiserver.k8s.io/v1": "FlowSchema:FlowSchema PriorityLevelConfiguration:PriorityLevelConfiguration",
    "internal.apiserver.k8s.io/v1alpha1": "StorageVersion:StorageVersion",
    "networking.k8s.io/v1": "IPAddress:IPAddress Ingress:Ingress IngressClass:IngressClass "
    "NetworkPolicy:NetworkPolicy ServiceCIDR:ServiceCIDR",
    "networking.k8s.io/v1beta1": "IPAddress:any ServiceCIDR:any",
    "node.k8s.io/v1": "RuntimeClass:RuntimeClass",
    "policy/v1": "PodDisruptionBudget:PodDisruptionBudget",
    "rbac.authorization.k8s.io/v1": "ClusterRole:ClusterRole ClusterRoleBinding:ClusterRoleBinding Role:Role "
    "RoleBinding:RoleBinding",
    "resource.k8s.io/v1": "DeviceClass:DeviceClass ResourceClaim:resource.v1.ResourceClaim "
    "ResourceClaimTemplate:ResourceClaimTemplate ResourceSlice:ResourceSlice",
    "resource.k8s.io/v1alpha3": "DeviceTaintRule:DeviceTaintRule",
    "resource.k8s.io/v1beta1": "DeviceClass:any ResourceClaim:any ResourceClaimTemplate:any ResourceSlice:any",
    "resource.k8s.io/v1beta2": "DeviceClass:any ResourceClaim:any ResourceClaimTemplate:any ResourceSlice:any",
    "scheduling.k8s.io/v1": "PriorityClass:PriorityClass",
    "storage.k8s.io/v1": "CSIDriver:CSIDriver CSINode:CSINode CSIStorageCapacity:CSIStorageCapacity "
    "StorageClass:StorageClass VolumeAttachment:VolumeAttachment VolumeAttributesClass:VolumeAttributesClass",
    "storage.k8s.io/v1alpha1": "VolumeAttributesClass:any",
    "storage.k8s.io/v1beta1": "VolumeAttributesClass:any",
    "storagemigration.k8s.io/v1alpha1": "StorageVersionMigration:StorageVersionMigration",
    "v1": "Binding:Binding ComponentStatus:ComponentStatus ConfigMap:ConfigMap Endpoints:Endpoints "
    "Event:core.v1.Event LimitRange:LimitRange Namespace:Namespace Node:Node PersistentVolume:PersistentVolume "
    "PersistentVolumeClaim:PersistentVolumeClaim Pod:Pod PodTemplate:PodTemplate "
    "ReplicationController:ReplicationController ResourceQuota:ResourceQuota Secret:Secret Service:Service "
    "ServiceAccount:ServiceAccount",
}

RECORDS = {
    "APIService": "apiVersion kind metadata:ObjectMeta spec:APIServiceSpec status:APIServiceStatus",
    "APIServiceCondition": "lastTransitionTime:time message reason status type",
    "APIServiceSpec": "caBundle:base64 group groupPriorityMinimum:int insecureSkipTLSVerify:bool "
    "service:apiregistration.v1.ServiceReference version versionPriority:int",
    "APIServiceStatus": "conditions:[]APIServiceCondition=type",
    "AWSElasticBlockStoreVolumeSource": "fsType partition:int readOnly:bool volumeID",
    "Affinity": "nodeAffinity:NodeAffinity podAffinity:PodAffinity podAntiAffinity:PodAntiAffinity",
    "AggregationRule": "clusterRoleSelectors:[]LabelSelector",
    "AllocatedDeviceStatus": "conditions:[]Condition data:any device driver networkData:NetworkDeviceData pool "
    "shareID",
    "AllocationResult": "allocationTimestamp:time devices:DeviceAllocationResult nodeSelector:NodeSelector",
    "AppArmorProfile": "localhostProfile type:|Localhost|RuntimeDefault|Unconfined",
    "ApplyConfiguration": "expression",
    "AttachedVolume": "devicePath name",
    "AuditAnnotation": "key valueExpression",
    "AzureDiskVolumeSource": "cachingMode:|None|ReadOnly|ReadWrite diskName diskURI fsType "
    "kind:|Dedicated|Managed|Shared readOnly:bool",
    "AzureFilePersistentVolumeSource": "readOnly:bool secretName secretNamespace shareName",
    "AzureFileVolumeSource": "readOnly:bool secretName shareName",
    "Binding": "apiVersion kind metadata:ObjectMeta target:ObjectReference",
    "CSIDriver": "apiVersion kind metadata:ObjectMeta spec:CSIDriverSpec",
    "CSIDriverSpec": "attachRequired:bool fsGroupPolicy nodeAllocatableUpdatePeriodSeconds:int64 podInfoOnMount:bool "
    "requiresRepublish:bool seLinuxMount:bool storageCapacity:bool tokenRequests:[]TokenRequest "
    "volumeLifecycleModes:[]",
    "CSINode": "apiVersion kind metadata:ObjectMeta spec:CSINodeSpec",
    "CSINodeDriver": "allocatable:VolumeNodeResources name nodeID topologyKeys:[]",
    "CSINodeSpec": "drivers:[]CSINodeDriver=name",
    "CSIPersistentVolumeSource": "controllerExpandSecretRef:SecretReference "
    "controllerPublishSecretRef:SecretReference driver fsType nodeExpandSecretRef:SecretReference "
    "nodePublishSecretRef:SecretReference nodeStageSecretRef:SecretReference readOnly:bool volumeAttributes:{} "
    "volumeHandle",
    "CSIStorageCapacity": "apiVersion capacity:quantity kind maximumVolumeSize:quantity metadata:ObjectMeta "
    "nodeTopology:LabelSelector storageClassName",
    "CSIVolumeSource": "driver fsType nodePublishSecretRef:LocalObjectReference readOnly:bool volumeAttributes:{}",
    "Capabilities": "add:[] drop:[]",
    "CapacityRequestPolicy": "default:quantity validRange:CapacityRequestPolicyRange validValues:[]quantity",
    "CapacityRequestPolicyRange": "max:quantity min:quantity step:quantity",
    "CapacityRequirements": "requests:{}quantity",
    "CephFSPersistentVolumeSource": "monitors:[] path readOnly:bool secretFile secretRef:SecretReference user",
    "CephFSVolumeSource": "monitors:[] path readOnly:bool secretFile secretRef:LocalObjectReference user",
    "CertificateSigningRequest": "apiVersion kind metadata:ObjectMeta spec:CertificateSigningRequestSpec "
    "status:CertificateSigningRequestStatus",
    "CertificateSigningRequestCondition": "lastTransitionTime:time lastUpdateTime:time message reason status type",
    "CertificateSigningRequestSpec": "expirationSeconds:int extra:{}[] groups:[] request:base64 signerName uid "
    "usages:[] username",
    "CertificateSigningRequestStatus": "certificate:base64 conditions:[]CertificateSigningRequestCondition",
    "CinderPersistentVolumeSource": "fsType readOnly:bool secretRef:SecretReference volumeID",
    "CinderVolumeSource": "fsType readOnly:bool secretRef:LocalObjectReference volumeID",
    "ClientIPConfig": "timeoutSeconds:int",
    "ClusterRole": "aggregationRule:AggregationRule apiVersion kind metadata:ObjectMeta rules:[]PolicyRule",
    "ClusterRoleBinding": "apiVersion kind metadata:ObjectMeta roleRef:RoleRef subjects:[]rbac.v1.Subject",
    "ClusterTrustBundle": "apiVersion kind metadata:ObjectMeta spec:ClusterTrustBundleSpec",
    "ClusterTrustBundleProjection": "labelSelector:LabelSelector name optional:bool path signerName",
    "ClusterTrustBundleSpec": "signerName trustBundle",
    "ComponentCondition": "error message status type",
    "ComponentStatus": "apiVersion conditions:[]ComponentCondition=type kind metadata:ObjectMeta",
    "Condition": "lastTransitionTime:time message observedGeneration:int64 reason status type",
    "ConfigMap": "apiVersion binaryData:{}base64 data:{} immutable:bool kind metadata:ObjectMeta",
    "ConfigMapEnvSource": "name optional:bool",
    "ConfigMapKeySelector": "key name optional:bool",
    "ConfigMapNodeConfigSource": "kubeletConfigKey name namespace resourceVersion uid",
    "ConfigMapProjection": "items:[]KeyToPath name optional:bool",
    "ConfigMapVolumeSource": "defaultMode:int items:[]KeyToPath name optional:bool",
    "Container": "args:[] command:[] env:[]EnvVar=name envFrom:[]EnvFromSource image "
    "imagePullPolicy:|Always|IfNotPresent|Never lifecycle:Lifecycle livenessProbe:Probe name "
    "ports:[]ContainerPort=containerPort readinessProbe:Probe resizePolicy:[]ContainerResizePolicy "
    "resources:ResourceRequirements restartPolicy restartPolicyRules:[]ContainerRestartRule "
    "securityContext:SecurityContext startupProbe:Probe stdin:bool stdinOnce:bool terminationMessagePath "
    "terminationMessagePolicy:|FallbackToLogsOnError|File tty:bool volumeDevices:[]VolumeDevice=devicePath "
    "volumeMounts:[]VolumeMount=mountPath workingDir",
    "ContainerExtendedResourceRequest": "containerName requestName resourceName",
    "ContainerImage": "names:[] sizeBytes:int64",
    "ContainerPort": "containerPort:int hostIP hostPort:int name protocol:|SCTP|TCP|UDP",
    "ContainerResizePolicy": "resourceName restartPolicy",
    "ContainerResourceMetricSource": "container name target:MetricTarget",
    "ContainerResourceMetricStatus": "container current:MetricValueStatus name",
    "ContainerRestartRule": "action exitCodes:ContainerRestartRuleOnExitCodes",
    "ContainerRestartRuleOnExitCodes": "operator values:[]int",
    "ContainerState": "running:ContainerStateRunning terminated:ContainerStateTerminated "
    "waiting:ContainerStateWaiting",
    "ContainerStateRunning": "startedAt:time",
    "ContainerStateTerminated": "containerID exitCode:int finishedAt:time message reason signal:int startedAt:time",
    "ContainerStateWaiting": "message reason",
    "ContainerStatus": "allocatedResources:{}quantity allocatedResourcesStatus:[]ResourceStatus=name containerID "
    "image imageID lastState:ContainerState name ready:bool resources:ResourceRequirements restartCount:int "
    "started:bool state:ContainerState stopSignal user:ContainerUser volumeMounts:[]VolumeMountStatus=mountPath",
    "ContainerUser": "linux:LinuxContainerUser",
    "ControllerRevision": "apiVersion data:any kind metadata:ObjectMeta revision:int64",
    "Counter": "value:quantity",
    "CounterSet": "counters:{}Counter name",
    "CronJob": "apiVersion kind metadata:ObjectMeta spec:CronJobSpec status:CronJobStatus",
    "CronJobSpec": "concurrencyPolicy:|Allow|Forbid|Replace failedJobsHistoryLimit:int jobTemplate:JobTemplateSpec "
    "schedule startingDeadlineSeconds:int64 successfulJobsHistoryLimit:int suspend:bool timeZone",
    "CronJobStatus": "active:[]ObjectReference lastScheduleTime:time lastSuccessfulTime:time",
    "CustomResourceColumnDefinition": "description format jsonPath name priority:int type",
    "CustomResourceConversion": "strategy webhook:WebhookConversion",
    "CustomResourceDefinition": "apiVersion kind metadata:ObjectMeta spec:CustomResourceDefinitionSpec "
    "status:CustomResourceDefinitionStatus",
    "CustomResourceDefinitionCondition": "lastTransitionTime:time message reason status type",
    "CustomResourceDefinitionNames": "categories:[] kind listKind plural shortNames:[] singular",
    "CustomResourceDefinitionSpec": "conversion:CustomResourceConversion group names:CustomResourceDefinitionNames "
    "preserveUnknownFields:bool scope versions:[]CustomResourceDefinitionVersion",
    "CustomResourceDefinitionStatus": "acceptedNames:CustomResourceDefinitionNames "
    "conditions:[]CustomResourceDefinitionCondition storedVersions:[]",
    "CustomResourceDefinitionVersion": "additionalPrinterColumns:[]CustomResourceColumnDefinition deprecated:bool "
    "deprecationWarning name schema:CustomResourceValidation selectableFields:[]SelectableField served:bool "
    "storage:bool subresources:CustomResourceSubresources",
    "CustomResourceSubresourceScale": "labelSelectorPath specReplicasPath statusReplicasPath",
    "CustomResourceSubresources": "scale:CustomResourceSubresourceScale status:any",
    "CustomResourceValidation": "openAPIV3Schema:JSONSchemaProps",
    "DaemonEndpoint": "Port:int",
    "DaemonSet": "apiVersion kind metadata:ObjectMeta spec:DaemonSetSpec status:DaemonSetStatus",
    "DaemonSetCondition": "lastTransitionTime:time message reason status type",
    "DaemonSetSpec": "minReadySeconds:int revisionHistoryLimit:int selector:LabelSelector template:PodTemplateSpec "
    "updateStrategy:DaemonSetUpdateStrategy",
    "DaemonSetStatus": "collisionCount:int conditions:[]DaemonSetCondition=type currentNumberScheduled:int "
    "desiredNumberScheduled:int numberAvailable:int numberMisscheduled:int numberReady:int numberUnavailable:int "
    "observedGeneration:int64 updatedNumberScheduled:int",
    "DaemonSetUpdateStrategy": "rollingUpdate:RollingUpdateDaemonSet type:|OnDelete|RollingUpdate",
    "Deployment": "apiVersion kind metadata:ObjectMeta spec:DeploymentSpec status:DeploymentStatus",
    "DeploymentCondition": "lastTransitionTime:time lastUpdateTime:time message reason status type",
    "DeploymentSpec": "minReadySeconds:int paused:bool progressDeadlineSeconds:int replicas:int "
    "revisionHistoryLimit:int selector:LabelSelector strategy:DeploymentStrategy template:PodTemplateSpec",
    "DeploymentStatus": "availableReplicas:int collisionCount:int conditions:[]DeploymentCondition=type "
    "observedGeneration:int64 readyReplicas:int replicas:int terminatingReplicas:int unavailableReplicas:int "
    "updatedReplicas:int",
    "DeploymentStrategy": "rollingUpdate:RollingUpdateDeployment type:|Recreate|RollingUpdate",
    "Device": "allNodes:bool allowMultipleAllocations:bool attributes:{}DeviceAttribute bindingConditions:[] "
    "bindingFailureConditions:[] bindsToNode:bool capacity:{}DeviceCapacity "
    "consumesCounters:[]DeviceCounterConsumption name nodeName nodeSelector:NodeSelector "
    "taints:[]resource.v1.DeviceTaint",
    "DeviceAllocationConfiguration": "opaque:OpaqueDeviceConfiguration requests:[] source",
    "DeviceAllocationResult": "config:[]DeviceAllocationConfiguration results:[]DeviceRequestAllocationResult",
    "DeviceAttribute": "bool:bool int:int64 string version",
    "DeviceCapacity": "requestPolicy:CapacityRequestPolicy value:quantity",
    "DeviceClaim": "config:[]DeviceClaimConfiguration constraints:[]DeviceConstraint requests:[]DeviceRequest",
    "DeviceClaimConfiguration": "opaque:OpaqueDeviceConfiguration requests:[]",
    "DeviceClass": "apiVersion kind metadata:ObjectMeta spec:DeviceClassSpec",
    "DeviceClassConfiguration": "opaque:OpaqueDeviceConfiguration",
    "DeviceClassSpec": "config:[]DeviceClassConfiguration extendedResourceName selectors:[]resource.v1.DeviceSelector",
    "DeviceConstraint": "distinctAttribute matchAttribute requests:[]",
    "DeviceCounterConsumption": "counterSet counters:{}Counter",
    "DeviceRequest": "exactly:ExactDeviceRequest firstAvailable:[]DeviceSubRequest name",
    "DeviceRequestAllocationResult": "adminAccess:bool bindingConditions:[] bindingFailureConditions:[] "
    "consumedCapacity:{}quantity device driver pool request shareID tolerations:[]DeviceToleration",
    "DeviceSubRequest": "allocationMode capacity:CapacityRequirements count:int64 deviceClassName name "
    "selectors:[]resource.v1.DeviceSelector tolerations:[]DeviceToleration",
    "DeviceTaintRule": "apiVersion kind metadata:ObjectMeta spec:DeviceTaintRuleSpec",
    "DeviceTaintRuleSpec": "deviceSelector:DeviceTaintSelector taint:resource.v1alpha3.DeviceTaint",
    "DeviceTaintSelector": "device deviceClassName driver pool selectors:[]resource.v1alpha3.DeviceSelector",
    "DeviceToleration": "effect:|NoExecute|NoSchedule key operator:|Equal|Exists tolerationSeconds:int64 value",
    "DownwardAPIProjection": "items:[]DownwardAPIVolumeFile",
    "DownwardAPIVolumeFile": "fieldRef:ObjectFieldSelector mode:int path resourceFieldRef:ResourceFieldSelector",
    "DownwardAPIVolumeSource": "defaultMode:int items:[]DownwardAPIVolumeFile",
    "EmptyDirVolumeSource": "medium sizeLimit:quantity",
    "Endpoint": "addresses:[] conditions:EndpointConditions deprecatedTopology:{} hints:EndpointHints hostname "
    "nodeName targetRef:ObjectReference zone",
    "EndpointAddress": "hostname ip nodeName targetRef:ObjectReference",
    "EndpointConditions": "ready:bool serving:bool terminating:bool",
    "EndpointHints": "forNodes:[]ForNode forZones:[]ForZone",
    "EndpointSlice": "addressType:|FQDN|IPv4|IPv6 apiVersion endpoints:[]Endpoint kind metadata:ObjectMeta "
    "ports:[]discovery.v1.EndpointPort",
    "EndpointSubset": "addresses:[]EndpointAddress notReadyAddresses:[]EndpointAddress ports:[]core.v1.EndpointPort",
    "Endpoints": "apiVersion kind metadata:ObjectMeta subsets:[]EndpointSubset",
    "EnvFromSource": "configMapRef:ConfigMapEnvSource prefix secretRef:SecretEnvSource",
    "EnvVar": "name value valueFrom:EnvVarSource",
    "EnvVarSource": "configMapKeyRef:ConfigMapKeySelector fieldRef:ObjectFieldSelector fileKeyRef:FileKeySelector "
    "resourceFieldRef:ResourceFieldSelector secretKeyRef:SecretKeySelector",
    "EphemeralContainer": "args:[] command:[] env:[]EnvVar=name envFrom:[]EnvFromSource image "
    "imagePullPolicy:|Always|IfNotPresent|Never lifecycle:Lifecycle livenessProbe:Probe name "
    "ports:[]ContainerPort=containerPort readinessProbe:Probe resizePolicy:[]ContainerResizePolicy "
    "resources:ResourceRequirements restartPolicy restartPolicyRules:[]ContainerRestartRule "
    "securityContext:SecurityContext startupProbe:Probe stdin:bool stdinOnce:bool targetContainerName "
    "terminationMessagePath terminationMessagePolicy:|FallbackToLogsOnError|File tty:bool "
    "volumeDevices:[]VolumeDevice=devicePath volumeMounts:[]VolumeMount=mountPath workingDir",
    "EphemeralVolumeSource": "volumeClaimTemplate:PersistentVolumeClaimTemplate",
    "EventSource": "component host",
    "ExactDeviceRequest": "adminAccess:bool allocationMode capacity:CapacityRequirements count:int64 deviceClassName "
    "selectors:[]resource.v1.DeviceSelector tolerations:[]DeviceToleration",
    "ExecAction": "command:[]",
    "ExemptPriorityLevelConfiguration": "lendablePercent:int nominalConcurrencyShares:int",
    "ExpressionWarning": "fieldRef warning",
    "ExternalDocumentation": "description url",
    "ExternalMetricSource": "metric:MetricIdentifier target:MetricTarget",
    "ExternalMetricStatus": "current:MetricValueStatus metric:MetricIdentifier",
    "FCVolumeSource": "fsType lun:int readOnly:bool targetWWNs:[] wwids:[]",
    "FieldSelectorAttributes": "rawSelector requirements:[]FieldSelectorRequirement",
    "FieldSelectorRequirement": "key operator values:[]",
    "FileKeySelector": "key optional:bool path volumeName",
    "FlexPersistentVolumeSource": "driver fsType options:{} readOnly:bool secretRef:SecretReference",
    "FlexVolumeSource": "driver fsType options:{} readOnly:bool secretRef:LocalObjectReference",
    "FlockerVolumeSource": "datasetName datasetUUID",
    "FlowDistinguisherMethod": "type",
    "FlowSchema": "apiVersion kind metadata:ObjectMeta spec:FlowSchemaSpec status:FlowSchemaStatus",
    "FlowSchemaCondition": "lastTransitionTime:time message reason status type",
    "FlowSchemaSpec": "distinguisherMethod:FlowDistinguisherMethod matchingPrecedence:int "
    "priorityLevelConfiguration:PriorityLevelConfigurationReference rules:[]PolicyRulesWithSubjects",
    "FlowSchemaStatus": "conditions:[]FlowSchemaCondition=type",
    "ForNode": "name",
    "ForZone": "name",
    "GCEPersistentDiskVolumeSource": "fsType partition:int pdName readOnly:bool",
    "GRPCAction": "port:int service",
    "GitRepoVolumeSource": "directory repository revision",
    "GlusterfsPersistentVolumeSource": "endpoints endpointsNamespace path readOnly:bool",
    "GlusterfsVolumeSource": "endpoints path readOnly:bool",
    "GroupSubject": "name",
    "GroupVersionResource": "group resource version",
    "HPAScalingPolicy": "periodSeconds:int type value:int",
    "HPAScalingRules": "policies:[]HPAScalingPolicy selectPolicy stabilizationWindowSeconds:int tolerance:quantity",
    "HTTPGetAction": "host httpHeaders:[]HTTPHeader path port:int-or-string scheme:|HTTP|HTTPS",
    "HTTPHeader": "name value",
    "HTTPIngressPath": "backend:IngressBackend path pathType:|Exact|ImplementationSpecific|Prefix",
    "HTTPIngressRuleValue": "paths:[]HTTPIngressPath",
    "HorizontalPodAutoscalerBehavior": "scaleDown:HPAScalingRules scaleUp:HPAScalingRules",
    "HorizontalPodAutoscalerCondition": "lastTransitionTime:time message reason status type",
    "HostAlias": "hostnames:[] ip",
    "HostIP": "ip",
    "HostPathVolumeSource": "path type:||BlockDevice|CharDevice|Directory|DirectoryOrCreate|File|FileOrCreate|Socket",
    "IPAddress": "apiVersion kind metadata:ObjectMeta spec:IPAddressSpec",
    "IPAddressSpec": "parentRef:ParentReference",
    "IPBlock": "cidr except:[]",
    "ISCSIPersistentVolumeSource": "chapAuthDiscovery:bool chapAuthSession:bool fsType initiatorName iqn "
    "iscsiInterface lun:int portals:[] readOnly:bool secretRef:SecretReference targetPortal",
    "ISCSIVolumeSource": "chapAuthDiscovery:bool chapAuthSession:bool fsType initiatorName iqn iscsiInterface lun:int "
    "portals:[] readOnly:bool secretRef:LocalObjectReference targetPortal",
    "ImageVolumeSource": "pullPolicy:|Always|IfNotPresent|Never reference",
    "Ingress": "apiVersion kind metadata:ObjectMeta spec:IngressSpec status:IngressStatus",
    "IngressBackend": "resource:TypedLocalObjectReference service:IngressServiceBackend",
    "IngressClass": "apiVersion kind metadata:ObjectMeta spec:IngressClassSpec",
    "IngressClassParametersReference": "apiGroup kind name namespace scope",
    "IngressClassSpec": "controller parameters:IngressClassParametersReference",
    "IngressLoadBalancerIngress": "hostname ip ports:[]IngressPortStatus",
    "IngressLoadBalancerStatus": "ingress:[]IngressLoadBalancerIngress",
    "IngressPortStatus": "error port:int protocol:|SCTP|TCP|UDP",
    "IngressRule": "host http:HTTPIngressRuleValue",
    "IngressServiceBackend": "name port:ServiceBackendPort",
    "IngressSpec": "defaultBackend:IngressBackend ingressClassName rules:[]IngressRule tls:[]IngressTLS",
    "IngressStatus": "loadBalancer:IngressLoadBalancerStatus",
    "IngressTLS": "hosts:[] secretName",
    "JSONPatch": "expression",
    "JSONSchemaProps": "$ref $schema additionalItems:any additionalProperties:any allOf:[]JSONSchemaProps "
    "anyOf:[]JSONSchemaProps default:any definitions:{}JSONSchemaProps dependencies:{}any description enum:[]any "
    "example:any exclusiveMaximum:bool exclusiveMinimum:bool externalDocs:ExternalDocumentation format id items:any "
    "maxItems:int64 maxLength:int64 maxProperties:int64 maximum:number minItems:int64 minLength:int64 "
    "minProperties:int64 minimum:number multipleOf:number not:JSONSchemaProps nullable:bool oneOf:[]JSONSchemaProps "
    "pattern patternProperties:{}JSONSchemaProps properties:{}JSONSchemaProps required:[] title type uniqueItems:bool "
    "x-kubernetes-embedded-resource:bool x-kubernetes-int-or-string:bool x-kubernetes-list-map-keys:[] "
    "x-kubernetes-list-type x-kubernetes-map-type x-kubernetes-preserve-unknown-fields:bool "
    "x-kubernetes-validations:[]ValidationRule=rule",
    "Job": "apiVersion kind metadata:ObjectMeta spec:JobSpec status:JobStatus",
    "JobCondition": "lastProbeTime:time lastTransitionTime:time message reason status type",
    "JobSpec": "activeDeadlineSeconds:int64 backoffLimit:int backoffLimitPerIndex:int "
    "completionMode:|Indexed|NonIndexed completions:int managedBy manualSelector:bool maxFailedIndexes:int "
    "parallelism:int podFailurePolicy:PodFailurePolicy podReplacementPolicy:|Failed|TerminatingOrFailed "
    "selector:LabelSelector successPolicy:SuccessPolicy suspend:bool template:PodTemplateSpec "
    "ttlSecondsAfterFinished:int",
    "JobStatus": "active:int completedIndexes completionTime:time conditions:[]JobCondition=type failed:int "
    "failedIndexes ready:int startTime:time succeeded:int terminating:int "
    "uncountedTerminatedPods:UncountedTerminatedPods",
    "JobTemplateSpec": "metadata:ObjectMeta spec:JobSpec",
    "KeyToPath": "key mode:int path",
    "LabelSelector": "matchExpressions:[]LabelSelectorRequirement matchLabels:{}",
    "LabelSelectorAttributes": "rawSelector requirements:[]LabelSelectorRequirement",
    "LabelSelectorRequirement": "key operator values:[]",
    "Lease": "apiVersion kind metadata:ObjectMeta spec:LeaseSpec",
    "LeaseCandidate": "apiVersion kind metadata:ObjectMeta spec:LeaseCandidateSpec",
    "LeaseCandidateSpec": "binaryVersion emulationVersion leaseName pingTime:time renewTime:time strategy",
    "LeaseSpec": "acquireTime:time holderIdentity leaseDurationSeconds:int leaseTransitions:int preferredHolder "
    "renewTime:time strategy",
    "Lifecycle": "postStart:LifecycleHandler preStop:LifecycleHandler stopSignal",
    "LifecycleHandler": "exec:ExecAction httpGet:HTTPGetAction sleep:SleepAction tcpSocket:TCPSocketAction",
    "LimitRange": "apiVersion kind metadata:ObjectMeta spec:LimitRangeSpec",
    "LimitRangeItem": "default:{}quantity defaultRequest:{}quantity max:{}quantity maxLimitRequestRatio:{}quantity "
    "min:{}quantity type",
    "LimitRangeSpec": "limits:[]LimitRangeItem",
    "LimitResponse": "queuing:QueuingConfiguration type",
    "LimitedPriorityLevelConfiguration": "borrowingLimitPercent:int lendablePercent:int limitResponse:LimitResponse "
    "nominalConcurrencyShares:int",
    "LinuxContainerUser": "gid:int64 supplementalGroups:[]int64 uid:int64",
    "LoadBalancerIngress": "hostname ip ipMode ports:[]PortStatus",
    "LoadBalancerStatus": "ingress:[]LoadBalancerIngress",
    "LocalObjectReference": "name",
    "LocalSubjectAccessReview": "apiVersion kind metadata:ObjectMeta spec:SubjectAccessReviewSpec "
    "status:SubjectAccessReviewStatus",
    "LocalVolumeSource": "fsType path",
    "ManagedFieldsEntry": "apiVersion fieldsType fieldsV1:any manager operation subresource time:time",
    "MetricIdentifier": "name selector:LabelSelector",
    "MetricSpec": "containerResource:ContainerResourceMetricSource external:ExternalMetricSource "
    "object:ObjectMetricSource pods:PodsMetricSource resource:ResourceMetricSource type",
    "MetricStatus": "containerResource:ContainerResourceMetricStatus external:ExternalMetricStatus "
    "object:ObjectMetricStatus pods:PodsMetricStatus resource:ResourceMetricStatus type",
    "MetricTarget": "averageUtilization:int averageValue:quantity type value:quantity",
    "MetricValueStatus": "averageUtilization:int averageValue:quantity value:quantity",
    "MigrationCondition": "lastUpdateTime:time message reason status type",
    "ModifyVolumeStatus": "status:|InProgress|Infeasible|Pending targetVolumeAttributesClassName",
    "MutatingAdmissionPolicy": "apiVersion kind metadata:ObjectMeta spec:MutatingAdmissionPolicySpec",
    "MutatingAdmissionPolicyBinding": "apiVersion kind metadata:ObjectMeta spec:MutatingAdmissionPolicyBindingSpec",
    "MutatingAdmissionPolicyBindingSpec": "matchResources:admissionregistration.v1beta1.MatchResources "
    "paramRef:admissionregistration.v1beta1.ParamRef policyName",
    "MutatingAdmissionPolicySpec": "failurePolicy matchConditions:[]admissionregistration.v1beta1.MatchCondition=name "
    "matchConstraints:admissionregistration.v1beta1.MatchResources mutations:[]Mutation "
    "paramKind:admissionregistration.v1beta1.ParamKind reinvocationPolicy "
    "variables:[]admissionregistration.v1beta1.Variable",
    "MutatingWebhook": "admissionReviewVersions:[] clientConfig:admissionregistration.v1.WebhookClientConfig "
    "failurePolicy:|Fail|Ignore matchConditions:[]admissionregistration.v1.MatchCondition=name "
    "matchPolicy:|Equivalent|Exact name namespaceSelector:LabelSelector objectSelector:LabelSelector "
    "reinvocationPolicy rules:[]RuleWithOperations sideEffects:|None|NoneOnDryRun|Some|Unknown timeoutSeconds:int",
    "MutatingWebhookConfiguration": "apiVersion kind metadata:ObjectMeta webhooks:[]MutatingWebhook=name",
    "Mutation": "applyConfiguration:ApplyConfiguration jsonPatch:JSONPatch patchType:|ApplyConfiguration|JSONPatch",
    "NFSVolumeSource": "path readOnly:bool server",
    "Namespace": "apiVersion kind metadata:ObjectMeta spec:NamespaceSpec status:NamespaceStatus",
    "NamespaceCondition": "lastTransitionTime:time message reason status type",
    "NamespaceSpec": "finalizers:[]",
    "NamespaceStatus": "conditions:[]NamespaceCondition=type phase:|Active|Terminating",
    "NetworkDeviceData": "hardwareAddress interfaceName ips:[]",
    "NetworkPolicy": "apiVersion kind metadata:ObjectMeta spec:NetworkPolicySpec",
    "NetworkPolicyEgressRule": "ports:[]NetworkPolicyPort to:[]NetworkPolicyPeer",
    "NetworkPolicyIngressRule": "from:[]NetworkPolicyPeer ports:[]NetworkPolicyPort",
    "NetworkPolicyPeer": "ipBlock:IPBlock namespaceSelector:LabelSelector podSelector:LabelSelector",
    "NetworkPolicyPort": "endPort:int port:int-or-string protocol:|SCTP|TCP|UDP",
    "NetworkPolicySpec": "egress:[]NetworkPolicyEgressRule ingress:[]NetworkPolicyIngressRule "
    "podSelector:LabelSelector policyTypes:[]|Egress|Ingress",
    "Node": "apiVersion kind metadata:ObjectMeta spec:NodeSpec status:NodeStatus",
    "NodeAddress": "address type",
    "NodeAffinity": "preferredDuringSchedulingIgnoredDuringExecution:[]PreferredSchedulingTerm "
    "requiredDuringSchedulingIgnoredDuringExecution:NodeSelector",
    "NodeCondition": "lastHeartbeatTime:time lastTransitionTime:time message reason status type",
    "NodeConfigSource": "configMap:ConfigMapNodeConfigSource",
    "NodeConfigStatus": "active:NodeConfigSource assigned:NodeConfigSource error lastKnownGood:NodeConfigSource",
    "NodeDaemonEndpoints": "kubeletEndpoint:DaemonEndpoint",
    "NodeFeatures": "supplementalGroupsPolicy:bool",
    "NodeRuntimeHandler": "features:NodeRuntimeHandlerFeatures name",
    "NodeRuntimeHandlerFeatures": "recursiveReadOnlyMounts:bool userNamespaces:bool",
    "NodeSelector": "nodeSelectorTerms:[]NodeSelectorTerm",
    "NodeSelectorRequirement": "key operator:|DoesNotExist|Exists|Gt|In|Lt|NotIn values:[]",
    "NodeSelectorTerm": "matchExpressions:[]NodeSelectorRequirement matchFields:[]NodeSelectorRequirement",
    "NodeSpec": "configSource:NodeConfigSource externalID podCIDR podCIDRs:[]= providerID taints:[]Taint "
    "unschedulable:bool",
    "NodeStatus": "addresses:[]NodeAddress=type allocatable:{}quantity capacity:{}quantity "
    "conditions:[]NodeCondition=type config:NodeConfigStatus daemonEndpoints:NodeDaemonEndpoints "
    "features:NodeFeatures images:[]ContainerImage nodeInfo:NodeSystemInfo phase:|Pending|Running|Terminated "
    "runtimeHandlers:[]NodeRuntimeHandler volumesAttached:[]AttachedVolume volumesInUse:[]",
    "NodeSwapStatus": "capacity:int64",
    "NodeSystemInfo": "architecture bootID containerRuntimeVersion kernelVersion kubeProxyVersion kubeletVersion "
    "machineID operatingSystem osImage swap:NodeSwapStatus systemUUID",
    "NonResourceAttributes": "path verb",
    "NonResourcePolicyRule": "nonResourceURLs:[] verbs:[]",
    "NonResourceRule": "nonResourceURLs:[] verbs:[]",
    "ObjectFieldSelector": "apiVersion fieldPath",
    "ObjectMeta": "annotations:{} creationTimestamp:time deletionGracePeriodSeconds:int64 deletionTimestamp:time "
    "finalizers:[]= generateName generation:int64 labels:{} managedFields:[]ManagedFieldsEntry name namespace "
    "ownerReferences:[]OwnerReference=uid resourceVersion selfLink uid",
    "ObjectMetricSource": "describedObject:autoscaling.v2.CrossVersionObjectReference metric:MetricIdentifier "
    "target:MetricTarget",
    "ObjectMetricStatus": "current:MetricValueStatus describedObject:autoscaling.v2.CrossVersionObjectReference "
    "metric:MetricIdentifier",
    "ObjectReference": "apiVersion fieldPath kind name namespace resourceVersion uid",
    "OpaqueDeviceConfiguration": "driver parameters:any",
    "Overhead": "podFixed:{}quantity",
    "OwnerReference": "apiVersion blockOwnerDeletion:bool controller:bool kind name uid",
    "ParentReference": "group name namespace resource",
    "PersistentVolume": "apiVersion kind metadata:ObjectMeta spec:PersistentVolumeSpec status:PersistentVolumeStatus",
    "PersistentVolumeClaim": "apiVersion kind metadata:ObjectMeta spec:PersistentVolumeClaimSpec "
    "status:PersistentVolumeClaimStatus",
    "PersistentVolumeClaimCondition": "lastProbeTime:time lastTransitionTime:time message reason status type",
    "PersistentVolumeClaimSpec": "accessModes:[]|ReadOnlyMany|ReadWriteMany|ReadWriteOnce|ReadWriteOncePod "
    "dataSource:TypedLocalObjectReference dataSourceRef:TypedObjectReference resources:VolumeResourceRequirements "
    "selector:LabelSelector storageClassName volumeAttributesClassName volumeMode:|Block|Filesystem volumeName",
    "PersistentVolumeClaimStatus": "accessModes:[]|ReadOnlyMany|ReadWriteMany|ReadWriteOnce|ReadWriteOncePod "
    "allocatedResourceStatuses:{}|ControllerResizeInProgress|ControllerResizeInfeasible|NodeResizeInProgress|NodeResizeInfeasible|NodeResizePending "
    "allocatedResources:{}quantity capacity:{}quantity conditions:[]PersistentVolumeClaimCondition=type "
    "currentVolumeAttributesClassName modifyVolumeStatus:ModifyVolumeStatus phase:|Bound|Lost|Pending",
    "PersistentVolumeClaimTemplate": "metadata:ObjectMeta spec:PersistentVolumeClaimSpec",
    "PersistentVolumeClaimVolumeSource": "claimName readOnly:bool",
    "PersistentVolumeSpec": "accessModes:[]|ReadOnlyMany|ReadWriteMany|ReadWriteOnce|ReadWriteOncePod "
    "awsElasticBlockStore:AWSElasticBlockStoreVolumeSource azureDisk:AzureDiskVolumeSource "
    "azureFile:AzureFilePersistentVolumeSource capacity:{}quantity cephfs:CephFSPersistentVolumeSource "
    "cinder:CinderPersistentVolumeSource claimRef:ObjectReference csi:CSIPersistentVolumeSource fc:FCVolumeSource "
    "flexVolume:FlexPersistentVolumeSource flocker:FlockerVolumeSource "
    "gcePersistentDisk:GCEPersistentDiskVolumeSource glusterfs:GlusterfsPersistentVolumeSource "
    "hostPath:HostPathVolumeSource iscsi:ISCSIPersistentVolumeSource local:LocalVolumeSource mountOptions:[] "
    "nfs:NFSVolumeSource nodeAffinity:VolumeNodeAffinity persistentVolumeReclaimPolicy:|Delete|Recycle|Retain "
    "photonPersistentDisk:PhotonPersistentDiskVolumeSource portworxVolume:PortworxVolumeSource "
    "quobyte:QuobyteVolumeSource rbd:RBDPersistentVolumeSource scaleIO:ScaleIOPersistentVolumeSource storageClassName "
    "storageos:StorageOSPersistentVolumeSource volumeAttributesClassName volumeMode:|Block|Filesystem "
    "vsphereVolume:VsphereVirtualDiskVolumeSource",
    "PersistentVolumeStatus": "lastPhaseTransitionTime:time message phase:|Available|Bound|Failed|Pending|Released "
    "reason",
    "PhotonPersistentDiskVolumeSource": "fsType pdID",
    "Pod": "apiVersion kind metadata:ObjectMeta spec:PodSpec status:PodStatus",
    "PodAffinity": "preferredDuringSchedulingIgnoredDuringExecution:[]WeightedPodAffinityTerm "
    "requiredDuringSchedulingIgnoredDuringExecution:[]PodAffinityTerm",
    "PodAffinityTerm": "labelSelector:LabelSelector matchLabelKeys:[] mismatchLabelKeys:[] "
    "namespaceSelector:LabelSelector namespaces:[] topologyKey",
    "PodAntiAffinity": "preferredDuringSchedulingIgnoredDuringExecution:[]WeightedPodAffinityTerm "
    "requiredDuringSchedulingIgnoredDuringExecution:[]PodAffinityTerm",
    "PodCertificateProjection": "certificateChainPath credentialBundlePath keyPath keyType maxExpirationSeconds:int "
    "signerName",
    "PodCertificateRequest": "apiVersion kind metadata:ObjectMeta spec:PodCertificateRequestSpec "
    "status:PodCertificateRequestStatus",
    "PodCertificateRequestSpec": "maxExpirationSeconds:int nodeName nodeUID pkixPublicKey:base64 podName podUID "
    "proofOfPossession:base64 serviceAccountName serviceAccountUID signerName",
    "PodCertificateRequestStatus": "beginRefreshAt:time certificateChain conditions:[]Condition=type notAfter:time "
    "notBefore:time",
    "PodCondition": "lastProbeTime:time lastTransitionTime:time message observedGeneration:int64 reason status type",
    "PodDNSConfig": "nameservers:[] options:[]PodDNSConfigOption searches:[]",
    "PodDNSConfigOption": "name value",
    "PodDisruptionBudget": "apiVersion kind metadata:ObjectMeta spec:PodDisruptionBudgetSpec "
    "status:PodDisruptionBudgetStatus",
    "PodDisruptionBudgetSpec": "maxUnavailable:int-or-string minAvailable:int-or-string selector:LabelSelector! "
    "unhealthyPodEvictionPolicy:|AlwaysAllow|IfHealthyBudget",
    "PodDisruptionBudgetStatus": "conditions:[]Condition=type currentHealthy:int desiredHealthy:int "
    "disruptedPods:{}time disruptionsAllowed:int expectedPods:int observedGeneration:int64",
    "PodExtendedResourceClaimStatus": "requestMappings:[]ContainerExtendedResourceRequest resourceClaimName",
    "PodFailurePolicy": "rules:[]PodFailurePolicyRule",
    "PodFailurePolicyOnExitCodesRequirement": "containerName operator:|In|NotIn values:[]int",
    "PodFailurePolicyOnPodConditionsPattern": "status type",
    "PodFailurePolicyRule": "action:|Count|FailIndex|FailJob|Ignore "
    "onExitCodes:PodFailurePolicyOnExitCodesRequirement onPodConditions:[]PodFailurePolicyOnPodConditionsPattern",
    "PodIP": "ip",
    "PodOS": "name",
    "PodReadinessGate": "conditionType",
    "PodResourceClaim": "name resourceClaimName resourceClaimTemplateName",
    "PodResourceClaimStatus": "name resourceClaimName",
    "PodSchedulingGate": "name",
    "PodSecurityContext": "appArmorProfile:AppArmorProfile fsGroup:int64 fsGroupChangePolicy:|Always|OnRootMismatch "
    "runAsGroup:int64 runAsNonRoot:bool runAsUser:int64 seLinuxChangePolicy seLinuxOptions:SELinuxOptions "
    "seccompProfile:SeccompProfile supplementalGroups:[]int64 supplementalGroupsPolicy:|Merge|Strict sysctls:[]Sysctl "
    "windowsOptions:WindowsSecurityContextOptions",
    "PodSpec": "activeDeadlineSeconds:int64 affinity:Affinity automountServiceAccountToken:bool "
    "containers:[]Container=name dnsConfig:PodDNSConfig dnsPolicy:|ClusterFirst|ClusterFirstWithHostNet|Default|None "
    "enableServiceLinks:bool ephemeralContainers:[]EphemeralContainer=name hostAliases:[]HostAlias=ip hostIPC:bool "
    "hostNetwork:bool hostPID:bool hostUsers:bool hostname hostnameOverride "
    "imagePullSecrets:[]LocalObjectReference=name initContainers:[]Container=name nodeName nodeSelector:{} os:PodOS "
    "overhead:{}quantity preemptionPolicy:|Never|PreemptLowerPriority priority:int priorityClassName "
    "readinessGates:[]PodReadinessGate resourceClaims:[]PodResourceClaim=name resources:ResourceRequirements "
    "restartPolicy:|Always|Never|OnFailure runtimeClassName schedulerName schedulingGates:[]PodSchedulingGate=name "
    "securityContext:PodSecurityContext serviceAccount serviceAccountName setHostnameAsFQDN:bool "
    "shareProcessNamespace:bool subdomain terminationGracePeriodSeconds:int64 tolerations:[]Toleration "
    "topologySpreadConstraints:[]TopologySpreadConstraint=topologyKey volumes:[]Volume=name",
    "PodStatus": "conditions:[]PodCondition=type containerStatuses:[]ContainerStatus "
    "ephemeralContainerStatuses:[]ContainerStatus extendedResourceClaimStatus:PodExtendedResourceClaimStatus hostIP "
    "hostIPs:[]HostIP=ip initContainerStatuses:[]ContainerStatus message nominatedNodeName observedGeneration:int64 "
    "phase:|Failed|Pending|Running|Succeeded|Unknown podIP podIPs:[]PodIP=ip "
    "qosClass:|BestEffort|Burstable|Guaranteed reason resize resourceClaimStatuses:[]PodResourceClaimStatus=name "
    "startTime:time",
    "PodTemplate": "apiVersion kind metadata:ObjectMeta template:PodTemplateSpec",
    "PodTemplateSpec": "metadata:ObjectMeta spec:PodSpec",
    "PodsMetricSource": "metric:MetricIdentifier target:MetricTarget",
    "PodsMetricStatus": "current:MetricValueStatus metric:MetricIdentifier",
    "PolicyRule": "apiGroups:[] nonResourceURLs:[] resourceNames:[] resources:[] verbs:[]",
    "PolicyRulesWithSubjects": "nonResourceRules:[]NonResourcePolicyRule resourceRules:[]ResourcePolicyRule "
    "subjects:[]flowcontrol.v1.Subject",
    "PortStatus": "error port:int protocol:|SCTP|TCP|UDP",
    "PortworxVolumeSource": "fsType readOnly:bool volumeID",
    "PreferredSchedulingTerm": "preference:NodeSelectorTerm weight:int",
    "PriorityClass": "apiVersion description globalDefault:bool kind metadata:ObjectMeta "
    "preemptionPolicy:|Never|PreemptLowerPriority value:int",
    "PriorityLevelConfiguration": "apiVersion kind metadata:ObjectMeta spec:PriorityLevelConfigurationSpec "
    "status:PriorityLevelConfigurationStatus",
    "PriorityLevelConfigurationCondition": "lastTransitionTime:time message reason status type",
    "PriorityLevelConfigurationReference": "name",
    "PriorityLevelConfigurationSpec": "exempt:ExemptPriorityLevelConfiguration "
    "limited:LimitedPriorityLevelConfiguration type",
    "PriorityLevelConfigurationStatus": "conditions:[]PriorityLevelConfigurationCondition=type",
    "Probe": "exec:ExecAction failureThreshold:int grpc:GRPCAction httpGet:HTTPGetAction initialDelaySeconds:int "
    "periodSeconds:int successThreshold:int tcpSocket:TCPSocketAction terminationGracePeriodSeconds:int64 "
    "timeoutSeconds:int",
    "ProjectedVolumeSource": "defaultMode:int sources:[]VolumeProjection",
    "QueuingConfiguration": "handSize:int queueLengthLimit:int queues:int",
    "QuobyteVolumeSource": "group readOnly:bool registry tenant user volume",
    "RBDPersistentVolumeSource": "fsType image keyring monitors:[] pool readOnly:bool secretRef:SecretReference user",
    "RBDVolumeSource": "fsType image keyring monitors:[] pool readOnly:bool secretRef:LocalObjectReference user",
    "ReplicaSet": "apiVersion kind metadata:ObjectMeta spec:ReplicaSetSpec status:ReplicaSetStatus",
    "ReplicaSetCondition": "lastTransitionTime:time message reason status type",
    "ReplicaSetSpec": "minReadySeconds:int replicas:int selector:LabelSelector template:PodTemplateSpec",
    "ReplicaSetStatus": "availableReplicas:int conditions:[]ReplicaSetCondition=type fullyLabeledReplicas:int "
    "observedGeneration:int64 readyReplicas:int replicas:int terminatingReplicas:int",
    "ReplicationController": "apiVersion kind metadata:ObjectMeta spec:ReplicationControllerSpec "
    "status:ReplicationControllerStatus",
    "ReplicationControllerCondition": "lastTransitionTime:time message reason status type",
    "ReplicationControllerSpec": "minReadySeconds:int replicas:int selector:{} template:PodTemplateSpec",
    "ReplicationControllerStatus": "availableReplicas:int conditions:[]ReplicationControllerCondition=type "
    "fullyLabeledReplicas:int observedGeneration:int64 readyReplicas:int replicas:int",
    "ResourceAttributes": "fieldSelector:FieldSelectorAttributes group labelSelector:LabelSelectorAttributes name "
    "namespace resource subresource verb version",
    "ResourceClaimConsumerReference": "apiGroup name resource uid",
    "ResourceClaimSpec": "devices:DeviceClaim",
    "ResourceClaimStatus": "allocation:AllocationResult devices:[]AllocatedDeviceStatus "
    "reservedFor:[]ResourceClaimConsumerReference=uid",
    "ResourceClaimTemplate": "apiVersion kind metadata:ObjectMeta spec:ResourceClaimTemplateSpec",
    "ResourceClaimTemplateSpec": "metadata:ObjectMeta spec:ResourceClaimSpec",
    "ResourceFieldSelector": "containerName divisor:quantity resource",
    "ResourceHealth": "health resourceID",
    "ResourceMetricSource": "name target:MetricTarget",
    "ResourceMetricStatus": "current:MetricValueStatus name",
    "ResourcePolicyRule": "apiGroups:[] clusterScope:bool namespaces:[] resources:[] verbs:[]",
    "ResourcePool": "generation:int64 name resourceSliceCount:int64",
    "ResourceQuota": "apiVersion kind metadata:ObjectMeta spec:ResourceQuotaSpec status:ResourceQuotaStatus",
    "ResourceQuotaSpec": "hard:{}quantity scopeSelector:ScopeSelector "
    "scopes:[]|BestEffort|CrossNamespacePodAffinity|NotBestEffort|NotTerminating|PriorityClass|Terminating|VolumeAttributesClass",
    "ResourceQuotaStatus": "hard:{}quantity used:{}quantity",
    "ResourceRequirements": "claims:[]core.v1.ResourceClaim limits:{}quantity requests:{}quantity",
    "ResourceRule": "apiGroups:[] resourceNames:[] resources:[] verbs:[]",
    "ResourceSlice": "apiVersion kind metadata:ObjectMeta spec:ResourceSliceSpec",
    "ResourceSliceSpec": "allNodes:bool devices:[]Device driver nodeName nodeSelector:NodeSelector "
    "perDeviceNodeSelection:bool pool:ResourcePool sharedCounters:[]CounterSet",
    "ResourceStatus": "name resources:[]ResourceHealth",
    "Role": "apiVersion kind metadata:ObjectMeta rules:[]PolicyRule",
    "RoleBinding": "apiVersion kind metadata:ObjectMeta roleRef:RoleRef subjects:[]rbac.v1.Subject",
    "RoleRef": "apiGroup kind name",
    "RollingUpdateDaemonSet": "maxSurge:int-or-string maxUnavailable:int-or-string",
    "RollingUpdateDeployment": "maxSurge:int-or-string maxUnavailable:int-or-string",
    "RollingUpdateStatefulSetStrategy": "maxUnavailable:int-or-string partition:int",
    "RuleWithOperations": "apiGroups:[] apiVersions:[] operations:[]|*|CONNECT|CREATE|DELETE|UPDATE resources:[] "
    "scope",
    "RuntimeClass": "apiVersion handler kind metadata:ObjectMeta overhead:Overhead scheduling:Scheduling",
    "SELinuxOptions": "level role type user",
    "ScaleIOPersistentVolumeSource": "fsType gateway protectionDomain readOnly:bool secretRef:SecretReference "
    "sslEnabled:bool storageMode storagePool system volumeName",
    "ScaleIOVolumeSource": "fsType gateway protectionDomain readOnly:bool secretRef:LocalObjectReference "
    "sslEnabled:bool storageMode storagePool system volumeName",
    "Scheduling": "nodeSelector:{} tolerations:[]Toleration",
    "ScopeSelector": "matchExpressions:[]ScopedResourceSelectorRequirement",
    "ScopedResourceSelectorRequirement": "operator:|DoesNotExist|Exists|In|NotIn "
    "scopeName:|BestEffort|CrossNamespacePodAffinity|NotBestEffort|NotTerminating|PriorityClass|Terminating|VolumeAttributesClass "
    "values:[]",
    "SeccompProfile": "localhostProfile type:|Localhost|RuntimeDefault|Unconfined",
    "Secret": "apiVersion data:{}base64 immutable:bool kind metadata:ObjectMeta stringData:{} type",
    "SecretEnvSource": "name optional:bool",
    "SecretKeySelector": "key name optional:bool",
    "SecretProjection": "items:[]KeyToPath name optional:bool",
    "SecretReference": "name namespace",
    "SecretVolumeSource": "defaultMode:int items:[]KeyToPath optional:bool secretName",
    "SecurityContext": "allowPrivilegeEscalation:bool appArmorProfile:AppArmorProfile capabilities:Capabilities "
    "privileged:bool procMount:|Default|Unmasked readOnlyRootFilesystem:bool runAsGroup:int64 runAsNonRoot:bool "
    "runAsUser:int64 seLinuxOptions:SELinuxOptions seccompProfile:SeccompProfile "
    "windowsOptions:WindowsSecurityContextOptions",
    "SelectableField": "jsonPath",
    "SelfSubjectAccessReview": "apiVersion kind metadata:ObjectMeta spec:SelfSubjectAccessReviewSpec "
    "status:SubjectAccessReviewStatus",
    "SelfSubjectAccessReviewSpec": "nonResourceAttributes:NonResourceAttributes resourceAttributes:ResourceAttributes",
    "SelfSubjectReview": "apiVersion kind metadata:ObjectMeta status:SelfSubjectReviewStatus",
    "SelfSubjectReviewStatus": "userInfo:UserInfo",
    "SelfSubjectRulesReview": "apiVersion kind metadata:ObjectMeta spec:SelfSubjectRulesReviewSpec "
    "status:SubjectRulesReviewStatus",
    "SelfSubjectRulesReviewSpec": "namespace",
    "ServerStorageVersion": "apiServerID decodableVersions:[] encodingVersion servedVersions:[]",
    "Service": "apiVersion kind metadata:ObjectMeta spec:ServiceSpec status:ServiceStatus",
    "ServiceAccount": "apiVersion automountServiceAccountToken:bool imagePullSecrets:[]LocalObjectReference kind "
    "metadata:ObjectMeta secrets:[]ObjectReference=name",
    "ServiceAccountSubject": "name namespace",
    "ServiceAccountTokenProjection": "audience expirationSeconds:int64 path",
    "ServiceBackendPort": "name number:int",
    "ServiceCIDR": "apiVersion kind metadata:ObjectMeta spec:ServiceCIDRSpec status:ServiceCIDRStatus",
    "ServiceCIDRSpec": "cidrs:[]",
    "ServiceCIDRStatus": "conditions:[]Condition=type",
    "ServicePort": "appProtocol name nodePort:int port:int protocol:|SCTP|TCP|UDP targetPort:int-or-string",
    "ServiceSpec": "allocateLoadBalancerNodePorts:bool clusterIP clusterIPs:[] externalIPs:[] externalName "
    "externalTrafficPolicy:|Cluster|Local healthCheckNodePort:int internalTrafficPolicy:|Cluster|Local "
    "ipFamilies:[]||IPv4|IPv6 ipFamilyPolicy:|PreferDualStack|RequireDualStack|SingleStack loadBalancerClass "
    "loadBalancerIP loadBalancerSourceRanges:[] ports:[]ServicePort=port publishNotReadyAddresses:bool selector:{} "
    "sessionAffinity:|ClientIP|None sessionAffinityConfig:SessionAffinityConfig trafficDistribution "
    "type:|ClusterIP|ExternalName|LoadBalancer|NodePort",
    "ServiceStatus": "conditions:[]Condition=type loadBalancer:LoadBalancerStatus",
    "SessionAffinityConfig": "clientIP:ClientIPConfig",
    "SleepAction": "seconds:int64",
    "StatefulSet": "apiVersion kind metadata:ObjectMeta spec:StatefulSetSpec status:StatefulSetStatus",
    "StatefulSetCondition": "lastTransitionTime:time message reason status type",
    "StatefulSetOrdinals": "start:int",
    "StatefulSetPersistentVolumeClaimRetentionPolicy": "whenDeleted whenScaled",
    "StatefulSetSpec": "minReadySeconds:int ordinals:StatefulSetOrdinals "
    "persistentVolumeClaimRetentionPolicy:StatefulSetPersistentVolumeClaimRetentionPolicy "
    "podManagementPolicy:|OrderedReady|Parallel replicas:int revisionHistoryLimit:int selector:LabelSelector "
    "serviceName template:PodTemplateSpec updateStrategy:StatefulSetUpdateStrategy "
    "volumeClaimTemplates:[]PersistentVolumeClaim",
    "StatefulSetStatus": "availableReplicas:int collisionCount:int conditions:[]StatefulSetCondition=type "
    "currentReplicas:int currentRevision observedGeneration:int64 readyReplicas:int replicas:int updateRevision "
    "updatedReplicas:int",
    "StatefulSetUpdateStrategy": "rollingUpdate:RollingUpdateStatefulSetStrategy type:|OnDelete|RollingUpdate",
    "StorageClass": "allowVolumeExpansion:bool allowedTopologies:[]TopologySelectorTerm apiVersion kind "
    "metadata:ObjectMeta mountOptions:[] parameters:{} provisioner reclaimPolicy:|Delete|Recycle|Retain "
    "volumeBindingMode:|Immediate|WaitForFirstConsumer",
    "StorageOSPersistentVolumeSource": "fsType readOnly:bool secretRef:ObjectReference volumeName volumeNamespace",
    "StorageOSVolumeSource": "fsType readOnly:bool secretRef:LocalObjectReference volumeName volumeNamespace",
    "StorageVersion": "apiVersion kind metadata:ObjectMeta spec:any status:StorageVersionStatus",
    "StorageVersionCondition": "lastTransitionTime:time message observedGeneration:int64 reason status type",
    "StorageVersionMigration": "apiVersion kind metadata:ObjectMeta spec:StorageVersionMigrationSpec "
    "status:StorageVersionMigrationStatus",
    "StorageVersionMigrationSpec": "continueToken resource:GroupVersionResource",
    "StorageVersionMigrationStatus": "conditions:[]MigrationCondition=type resourceVersion",
    "StorageVersionStatus": "commonEncodingVersion conditions:[]StorageVersionCondition "
    "storageVersions:[]ServerStorageVersion",
    "SubjectAccessReview": "apiVersion kind metadata:ObjectMeta spec:SubjectAccessReviewSpec "
    "status:SubjectAccessReviewStatus",
    "SubjectAccessReviewSpec": "extra:{}[] groups:[] nonResourceAttributes:NonResourceAttributes "
    "resourceAttributes:ResourceAttributes uid user",
    "SubjectAccessReviewStatus": "allowed:bool denied:bool evaluationError reason",
    "SubjectRulesReviewStatus": "evaluationError incomplete:bool nonResourceRules:[]NonResourceRule "
    "resourceRules:[]ResourceRule",
    "SuccessPolicy": "rules:[]SuccessPolicyRule",
    "SuccessPolicyRule": "succeededCount:int succeededIndexes",
    "Sysctl": "name value",
    "TCPSocketAction": "host port:int-or-string",
    "Taint": "effect:|NoExecute|NoSchedule|PreferNoSchedule key timeAdded:time value",
    "TokenRequest": "audience expirationSeconds:int64",
    "TokenReview": "apiVersion kind metadata:ObjectMeta spec:TokenReviewSpec status:TokenReviewStatus",
    "TokenReviewSpec": "audiences:[] token",
    "TokenReviewStatus": "audiences:[] authenticated:bool error user:UserInfo",
    "Toleration": "effect:|NoExecute|NoSchedule|PreferNoSchedule key operator:|Equal|Exists tolerationSeconds:int64 "
    "value",
    "TopologySelectorLabelRequirement": "key values:[]",
    "TopologySelectorTerm": "matchLabelExpressions:[]TopologySelectorLabelRequirement",
    "TopologySpreadConstraint": "labelSelector:LabelSelector matchLabelKeys:[] maxSkew:int minDomains:int "
    "nodeAffinityPolicy:|Honor|Ignore nodeTaintsPolicy:|Honor|Ignore topologyKey "
    "whenUnsatisfiable:|DoNotSchedule|ScheduleAnyway",
    "TypeChecking": "expressionWarnings:[]ExpressionWarning",
    "TypedLocalObjectReference": "apiGroup kind name",
    "TypedObjectReference": "apiGroup kind name namespace",
    "UncountedTerminatedPods": "failed:[] succeeded:[]",
    "UserInfo": "extra:{}[] groups:[] uid username",
    "UserSubject": "name",
    "ValidatingAdmissionPolicy": "apiVersion kind metadata:ObjectMeta spec:ValidatingAdmissionPolicySpec "
    "status:ValidatingAdmissionPolicyStatus",
    "ValidatingAdmissionPolicyBinding": "apiVersion kind metadata:ObjectMeta "
    "spec:ValidatingAdmissionPolicyBindingSpec",
    "ValidatingAdmissionPolicyBindingSpec": "matchResources:admissionregistration.v1.MatchResources "
    "paramRef:admissionregistration.v1.ParamRef policyName validationActions:[]|Audit|Deny|Warn",
    "ValidatingAdmissionPolicySpec": "auditAnnotations:[]AuditAnnotation failurePolicy:|Fail|Ignore "
    "matchConditions:[]admissionregistration.v1.MatchCondition=name "
    "matchConstraints:admissionregistration.v1.MatchResources paramKind:admissionregistration.v1.ParamKind "
    "validations:[]Validation variables:[]admissionregistration.v1.Variable=name",
    "ValidatingAdmissionPolicyStatus": "conditions:[]Condition observedGeneration:int64 typeChecking:TypeChecking",
    "ValidatingWebhook": "admissionReviewVersions:[] clientConfig:admissionregistration.v1.WebhookClientConfig "
    "failurePolicy:|Fail|Ignore matchConditions:[]admissionregistration.v1.MatchCondition=name "
    "matchPolicy:|Equivalent|Exact name namespaceSelector:LabelSelector objectSelector:LabelSelector "
    "rules:[]RuleWithOperations sideEffects:|None|NoneOnDryRun|Some|Unknown timeoutSeconds:int",
    "ValidatingWebhookConfiguration": "apiVersion kind metadata:ObjectMeta webhooks:[]ValidatingWebhook=name",
    "Validation": "expression message messageExpression reason",
    "ValidationRule": "fieldPath message messageExpression optionalOldSelf:bool "
    "reason:|FieldValueDuplicate|FieldValueForbidden|FieldValueInvalid|FieldValueRequired rule",
    "Volume": "awsElasticBlockStore:AWSElasticBlockStoreVolumeSource azureDisk:AzureDiskVolumeSource "
    "azureFile:AzureFileVolumeSource cephfs:CephFSVolumeSource cinder:CinderVolumeSource "
    "configMap:ConfigMapVolumeSource csi:CSIVolumeSource downwardAPI:DownwardAPIVolumeSource "
    "emptyDir:EmptyDirVolumeSource ephemeral:EphemeralVolumeSource fc:FCVolumeSource flexVolume:FlexVolumeSource "
    "flocker:FlockerVolumeSource gcePersistentDisk:GCEPersistentDiskVolumeSource gitRepo:GitRepoVolumeSource "
    "glusterfs:GlusterfsVolumeSource hostPath:HostPathVolumeSource image:ImageVolumeSource iscsi:ISCSIVolumeSource "
    "name nfs:NFSVolumeSource persistentVolumeClaim:PersistentVolumeClaimVolumeSource "
    "photonPersistentDisk:PhotonPersistentDiskVolumeSource portworxVolume:PortworxVolumeSource "
    "projected:ProjectedVolumeSource quobyte:QuobyteVolumeSource rbd:RBDVolumeSource scaleIO:ScaleIOVolumeSource "
    "secret:SecretVolumeSource storageos:StorageOSVolumeSource vsphereVolume:VsphereVirtualDiskVolumeSource",
    "VolumeAttachment": "apiVersion kind metadata:ObjectMeta spec:VolumeAttachmentSpec status:VolumeAttachmentStatus",
    "VolumeAttachmentSource": "inlineVolumeSpec:PersistentVolumeSpec persistentVolumeName",
    "VolumeAttachmentSpec": "attacher nodeName source:VolumeAttachmentSource",
    "VolumeAttachmentStatus": "attachError:VolumeError attached:bool attachmentMetadata:{} detachError:VolumeError",
    "VolumeAttributesClass": "apiVersion driverName kind metadata:ObjectMeta parameters:{}",
    "VolumeDevice": "devicePath name",
    "VolumeError": "errorCode:int message time:time",
    "VolumeMount": "mountPath mountPropagation:|Bidirectional|HostToContainer|None name readOnly:bool "
    "recursiveReadOnly subPath subPathExpr",
    "VolumeMountStatus": "mountPath name readOnly:bool recursiveReadOnly",
    "VolumeNodeAffinity": "required:NodeSelector",
    "VolumeNodeResources": "count:int",
    "VolumeProjection": "clusterTrustBundle:ClusterTrustBundleProjection configMap:ConfigMapProjection "
    "downwardAPI:DownwardAPIProjection podCertificate:PodCertificateProjection secret:SecretProjection "
    "serviceAccountToken:ServiceAccountTokenProjection",
    "VolumeResourceRequirements": "limits:{}quantity requests:{}quantity",
    "VsphereVirtualDiskVolumeSource": "fsType storagePolicyID storagePolicyName volumePath",
    "WebhookConversion": "clientConfig:apiextensions.v1.WebhookClientConfig conversionReviewVersions:[]",
    "WeightedPodAffinityTerm": "podAffinityTerm:PodAffinityTerm weight:int",
    "WindowsSecurityContextOptions": "gmsaCredentialSpec gmsaCredentialSpecName hostProcess:bool runAsUserName",
    "admissionregistration.v1.MatchCondition": "expression name",
    "admissionregistration.v1.MatchResources": "excludeResourceRules:[]admissionregistration.v1.NamedRuleWithOperations "
    "matchPolicy:|Equivalent|Exact namespaceSelector:LabelSelector objectSelector:LabelSelector "
    "resourceRules:[]admissionregistration.v1.NamedRuleWithOperations",
    "admissionregistration.v1.NamedRuleWithOperations": "apiGroups:[] apiVersions:[] "
    "operations:[]|*|CONNECT|CREATE|DELETE|UPDATE resourceNames:[] resources:[] scope",
    "admissionregistration.v1.ParamKind": "apiVersion kind",
    "admissionregistration.v1.ParamRef": "name namespace parameterNotFoundAction selector:LabelSelector",
    "admissionregistration.v1.ServiceReference": "name namespace path port:int",
    "admissionregistration.v1.Variable": "expression name",
    "admissionregistration.v1.WebhookClientConfig": "caBundle:base64 "
    "service:admissionregistration.v1.ServiceReference url",
    "admissionregistration.v1beta1.MatchCondition": "expression name",
    "admissionregistration.v1beta1.MatchResources": "excludeResourceRules:[]admissionregistration.v1beta1.NamedRuleWithOperations "
    "matchPolicy namespaceSelector:LabelSelector objectSelector:LabelSelector "
    "resourceRules:[]admissionregistration.v1beta1.NamedRuleWithOperations",
    "admissionregistration.v1beta1.NamedRuleWithOperations": "apiGroups:[] apiVersions:[] "
    "operations:[]|*|CONNECT|CREATE|DELETE|UPDATE resourceNames:[] resources:[] scope",
    "admissionregistration.v1beta1.ParamKind": "apiVersion kind",
    "admissionregistration.v1beta1.ParamRef": "name namespace parameterNotFoundAction selector:LabelSelector",
    "admissionregistration.v1beta1.Variable": "expression name",
    "apiextensions.v1.ServiceReference": "name namespace path port:int",
    "apiextensions.v1.WebhookClientConfig": "caBundle:base64 service:apiextensions.v1.ServiceReference url",
    "apiregistration.v1.ServiceReference": "name namespace port:int",
    "autoscaling.v1.CrossVersionObjectReference": "apiVersion kind name",
    "autoscaling.v1.HorizontalPodAutoscaler": "apiVersion kind metadata:ObjectMeta "
    "spec:autoscaling.v1.HorizontalPodAutoscalerSpec status:autoscaling.v1.HorizontalPodAutoscalerStatus",
    "autoscaling.v1.HorizontalPodAutoscalerSpec": "maxReplicas:int minReplicas:int "
    "scaleTargetRef:autoscaling.v1.CrossVersionObjectReference targetCPUUtilizationPercentage:int",
    "autoscaling.v1.HorizontalPodAutoscalerStatus": "currentCPUUtilizationPercentage:int currentReplicas:int "
    "desiredReplicas:int lastScaleTime:time observedGeneration:int64",
    "autoscaling.v2.CrossVersionObjectReference": "apiVersion kind name",
    "autoscaling.v2.HorizontalPodAutoscaler": "apiVersion kind metadata:ObjectMeta "
    "spec:autoscaling.v2.HorizontalPodAutoscalerSpec status:autoscaling.v2.HorizontalPodAutoscalerStatus",
    "autoscaling.v2.HorizontalPodAutoscalerSpec": "behavior:HorizontalPodAutoscalerBehavior maxReplicas:int "
    "metrics:[]MetricSpec minReplicas:int scaleTargetRef:autoscaling.v2.CrossVersionObjectReference",
    "autoscaling.v2.HorizontalPodAutoscalerStatus": "conditions:[]HorizontalPodAutoscalerCondition=type "
    "currentMetrics:[]MetricStatus currentReplicas:int desiredReplicas:int lastScaleTime:time "
    "observedGeneration:int64",
    "core.v1.EndpointPort": "appProtocol name port:int protocol:|SCTP|TCP|UDP",
    "core.v1.Event": "action apiVersion count:int eventTime:time firstTimestamp:time involvedObject:ObjectReference "
    "kind lastTimestamp:time message metadata:ObjectMeta reason related:ObjectReference reportingComponent "
    "reportingInstance series:core.v1.EventSeries source:EventSource type",
    "core.v1.EventSeries": "count:int lastObservedTime:time",
    "core.v1.ResourceClaim": "name request",
    "discovery.v1.EndpointPort": "appProtocol name port:int protocol:|SCTP|TCP|UDP",
    "events.v1.Event": "action apiVersion deprecatedCount:int deprecatedFirstTimestamp:time "
    "deprecatedLastTimestamp:time deprecatedSource:EventSource eventTime:time kind metadata:ObjectMeta note reason "
    "regarding:ObjectReference related:ObjectReference reportingController reportingInstance "
    "series:events.v1.EventSeries type",
    "events.v1.EventSeries": "count:int lastObservedTime:time",
    "flowcontrol.v1.Subject": "group:GroupSubject kind serviceAccount:ServiceAccountSubject user:UserSubject",
    "rbac.v1.Subject": "apiGroup kind name namespace",
    "resource.v1.CELDeviceSelector": "expression",
    "resource.v1.DeviceSelector": "cel:resource.v1.CELDeviceSelector",
    "resource.v1.DeviceTaint": "effect:|NoExecute|NoSchedule key timeAdded:time value",
    "resource.v1.ResourceClaim": "apiVersion kind metadata:ObjectMeta spec:ResourceClaimSpec "
    "status:ResourceClaimStatus",
    "resource.v1alpha3.CELDeviceSelector": "expression",
    "resource.v1alpha3.DeviceSelector": "cel:resource.v1alpha3.CELDeviceSelector",
    "resource.v1alpha3.DeviceTaint": "effect:|NoExecute|NoSchedule key timeAdded:time value",
}

REQUIRED = {
    "APIServiceCondition": "type status",
    "APIServiceSpec": "groupPriorityMinimum versionPriority",
    "AWSElasticBlockStoreVolumeSource": "volumeID",
    "AllocatedDeviceStatus": "driver pool device",
    "AppArmorProfile": "type",
    "AttachedVolume": "name devicePath",
    "AuditAnnotation": "key valueExpression",
    "AzureDiskVolumeSource": "diskName diskURI",
    "AzureFilePersistentVolumeSource": "secretName shareName",
    "AzureFileVolumeSource": "secretName shareName",
    "Binding": "target",
    "CSIDriver": "spec",
    "CSINode": "spec",
    "CSINodeDriver": "name nodeID",
    "CSINodeSpec": "drivers",
    "CSIPersistentVolumeSource": "driver volumeHandle",
    "CSIStorageCapacity": "storageClassName",
    "CSIVolumeSource": "driver",
    "CapacityRequestPolicyRange": "min",
    "CephFSPersistentVolumeSource": "monitors",
    "CephFSVolumeSource": "monitors",
    "CertificateSigningRequest": "spec",
    "CertificateSigningRequestCondition": "type status",
    "CertificateSigningRequestSpec": "request signerName",
    "CinderPersistentVolumeSource": "volumeID",
    "CinderVolumeSource": "volumeID",
    "ClusterRoleBinding": "roleRef",
    "ClusterTrustBundle": "spec",
    "ClusterTrustBundleProjection": "path",
    "ClusterTrustBundleSpec": "trustBundle",
    "ComponentCondition": "type status",
    "Condition": "type status lastTransitionTime reason message",
    "ConfigMapKeySelector": "key",
    "ConfigMapNodeConfigSource": "namespace name kubeletConfigKey",
    "Container": "name",
    "ContainerExtendedResourceRequest": "containerName resourceName requestName",
    "ContainerPort": "containerPort",
    "ContainerResizePolicy": "resourceName restartPolicy",
    "ContainerResourceMetricSource": "name target container",
    "ContainerResourceMetricStatus": "name current container",
    "ContainerRestartRule": "action",
    "ContainerRestartRuleOnExitCodes": "operator",
    "ContainerStateTerminated": "exitCode",
    "ContainerStatus": "name ready restartCount image imageID",
    "ControllerRevision": "revision",
    "Counter": "value",
    "CounterSet": "name counters",
    "CronJobSpec": "schedule jobTemplate",
    "CustomResourceColumnDefinition": "name type jsonPath",
    "CustomResourceConversion": "strategy",
    "CustomResourceDefinition": "spec",
    "CustomResourceDefinitionCondition": "type status",
    "CustomResourceDefinitionNames": "plural kind",
    "CustomResourceDefinitionSpec": "group names scope versions",
    "CustomResourceDefinitionVersion": "name served storage",
    "CustomResourceSubresourceScale": "specReplicasPath statusReplicasPath",
    "DaemonEndpoint": "Port",
    "DaemonSetCondition": "type status",
    "DaemonSetSpec": "selector template",
    "DaemonSetStatus": "currentNumberScheduled numberMisscheduled desiredNumberScheduled numberReady",
    "DeploymentCondition": "type status",
    "DeploymentSpec": "selector template",
    "Device": "name",
    "DeviceAllocationConfiguration": "source",
    "DeviceCapacity": "value",
    "DeviceClass": "spec",
    "DeviceCounterConsumption": "counterSet counters",
    "DeviceRequest": "name",
    "DeviceRequestAllocationResult": "request driver pool device",
    "DeviceSubRequest": "name deviceClassName",
    "DeviceTaintRule": "spec",
    "DeviceTaintRuleSpec": "taint",
    "DownwardAPIVolumeFile": "path",
    "Endpoint": "addresses",
    "EndpointAddress": "ip",
    "EndpointSlice": "addressType endpoints",
    "EnvVar": "name",
    "EphemeralContainer": "name",
    "ExactDeviceRequest": "deviceClassName",
    "ExpressionWarning": "fieldRef warning",
    "ExternalMetricSource": "metric target",
    "ExternalMetricStatus": "metric current",
    "FieldSelectorRequirement": "key operator",
    "FileKeySelector": "volumeName path key",
    "FlexPersistentVolumeSource": "driver",
    "FlexVolumeSource": "driver",
    "FlowDistinguisherMethod": "type",
    "FlowSchemaSpec": "priorityLevelConfiguration",
    "ForNode": "name",
    "ForZone": "name",
    "GCEPersistentDiskVolumeSource": "pdName",
    "GRPCAction": "port",
    "GitRepoVolumeSource": "repository",
    "GlusterfsPersistentVolumeSource": "endpoints path",
    "GlusterfsVolumeSource": "endpoints path",
    "GroupSubject": "name",
    "HPAScalingPolicy": "type value periodSeconds",
    "HTTPGetAction": "port",
    "HTTPHeader": "name value",
    "HTTPIngressPath": "pathType backend",
    "HTTPIngressRuleValue": "paths",
    "HorizontalPodAutoscalerCondition": "type status",
    "HostAlias": "ip",
    "HostIP": "ip",
    "HostPathVolumeSource": "path",
    "IPAddressSpec": "parentRef",
    "IPBlock": "cidr",
    "ISCSIPersistentVolumeSource": "targetPortal iqn lun",
    "ISCSIVolumeSource": "targetPortal iqn lun",
    "IngressClassParametersReference": "kind name",
    "IngressPortStatus": "port protocol",
    "IngressServiceBackend": "name",
    "JobCondition": "type status",
    "JobSpec": "template",
    "KeyToPath": "key path",
    "LabelSelectorRequirement": "key operator",
    "LeaseCandidateSpec": "leaseName binaryVersion strategy",
    "LimitRangeItem": "type",
    "LimitRangeSpec": "limits",
    "LimitResponse": "type",
    "LinuxContainerUser": "uid gid",
    "LocalSubjectAccessReview": "spec",
    "LocalVolumeSource": "path",
    "MetricIdentifier": "name",
    "MetricSpec": "type",
    "MetricStatus": "type",
    "MetricTarget": "type",
    "MigrationCondition": "type status",
    "ModifyVolumeStatus": "status",
    "MutatingWebhook": "name clientConfig sideEffects admissionReviewVersions",
    "Mutation": "patchType",
    "NFSVolumeSource": "server path",
    "NamespaceCondition": "type status",
    "NodeAddress": "type address",
    "NodeCondition": "type status",
    "NodeSelector": "nodeSelectorTerms",
    "NodeSelectorRequirement": "key operator",
    "NodeSystemInfo": "machineID systemUUID bootID kernelVersion osImage containerRuntimeVersion kubeletVersion "
    "kubeProxyVersion operatingSystem architecture",
    "NonResourcePolicyRule": "verbs nonResourceURLs",
    "NonResourceRule": "verbs",
    "ObjectFieldSelector": "fieldPath",
    "ObjectMetricSource": "describedObject target metric",
    "ObjectMetricStatus": "metric current describedObject",
    "OpaqueDeviceConfiguration": "driver parameters",
    "OwnerReference": "apiVersion kind name uid",
    "ParentReference": "resource name",
    "PersistentVolumeClaimCondition": "type status",
    "PersistentVolumeClaimTemplate": "spec",
    "PersistentVolumeClaimVolumeSource": "claimName",
    "PhotonPersistentDiskVolumeSource": "pdID",
    "PodAffinityTerm": "topologyKey",
    "PodCertificateProjection": "signerName keyType",
    "PodCertificateRequest": "spec",
    "PodCertificateRequestSpec": "signerName podName podUID serviceAccountName serviceAccountUID nodeName nodeUID "
    "pkixPublicKey proofOfPossession",
    "PodCondition": "type status",
    "PodDisruptionBudgetStatus": "disruptionsAllowed currentHealthy desiredHealthy expectedPods",
    "PodExtendedResourceClaimStatus": "requestMappings resourceClaimName",
    "PodFailurePolicy": "rules",
    "PodFailurePolicyOnExitCodesRequirement": "operator values",
    "PodFailurePolicyOnPodConditionsPattern": "type status",
    "PodFailurePolicyRule": "action",
    "PodIP": "ip",
    "PodOS": "name",
    "PodReadinessGate": "conditionType",
    "PodResourceClaim": "name",
    "PodResourceClaimStatus": "name",
    "PodSchedulingGate": "name",
    "PodSpec": "containers",
    "PodsMetricSource": "metric target",
    "PodsMetricStatus": "metric current",
    "PolicyRule": "verbs",
    "PolicyRulesWithSubjects": "subjects",
    "PortStatus": "port protocol",
    "PortworxVolumeSource": "volumeID",
    "PreferredSchedulingTerm": "weight preference",
    "PriorityClass": "value",
    "PriorityLevelConfigurationReference": "name",
    "PriorityLevelConfigurationSpec": "type",
    "QuobyteVolumeSource": "registry volume",
    "RBDPersistentVolumeSource": "monitors image",
    "RBDVolumeSource": "monitors image",
    "ReplicaSetCondition": "type status",
    "ReplicaSetSpec": "selector",
    "ReplicaSetStatus": "replicas",
    "ReplicationControllerCondition": "type status",
    "ReplicationControllerStatus": "replicas",
    "ResourceClaimConsumerReference": "resource name uid",
    "ResourceClaimTemplate": "spec",
    "ResourceClaimTemplateSpec": "spec",
    "ResourceFieldSelector": "resource",
    "ResourceHealth": "resourceID",
    "ResourceMetricSource": "name target",
    "ResourceMetricStatus": "name current",
    "ResourcePolicyRule": "verbs apiGroups resources",
    "ResourcePool": "name generation resourceSliceCount",
    "ResourceRule": "verbs",
    "ResourceSlice": "spec",
    "ResourceSliceSpec": "driver pool",
    "ResourceStatus": "name",
    "RoleBinding": "roleRef",
    "RoleRef": "apiGroup kind name",
    "RuntimeClass": "handler",
    "ScaleIOPersistentVolumeSource": "gateway system secretRef",
    "ScaleIOVolumeSource": "gateway system secretRef",
    "ScopedResourceSelectorRequirement": "scopeName operator",
    "SeccompProfile": "type",
    "SecretKeySelector": "key",
    "SelectableField": "jsonPath",
    "SelfSubjectAccessReview": "spec",
    "SelfSubjectRulesReview": "spec",
    "ServiceAccountSubject": "namespace name",
    "ServiceAccountTokenProjection": "path",
    "ServicePort": "port",
    "SleepAction": "seconds",
    "StatefulSetCondition": "type status",
    "StatefulSetSpec": "selector template",
    "StatefulSetStatus": "replicas",
    "StorageClass": "provisioner",
    "StorageVersion": "spec status",
    "StorageVersionCondition": "type status reason message",
    "StorageVersionMigrationSpec": "resource",
    "SubjectAccessReview": "spec",
    "SubjectAccessReviewStatus": "allowed",
    "SubjectRulesReviewStatus": "resourceRules nonResourceRules incomplete",
    "SuccessPolicy": "rules",
    "Sysctl": "name value",
    "TCPSocketAction": "port",
    "Taint": "key effect",
    "TokenRequest": "audience",
    "TokenReview": "spec",
    "TopologySelectorLabelRequirement": "key values",
    "TopologySpreadConstraint": "maxSkew topologyKey whenUnsatisfiable",
    "TypedLocalObjectReference": "kind name",
    "TypedObjectReference": "kind name",
    "UserSubject": "name",
    "ValidatingWebhook": "name clientConfig sideEffects admissionReviewVersions",
    "Validation": "expression",
    "ValidationRule": "rule",
    "Volume": "name",
    "VolumeAttachment": "spec",
    "VolumeAttachmentSpec": "attacher source nodeName",
    "VolumeAttachmentStatus": "attached",
    "VolumeAttributesClass": "driverName",
    "VolumeDevice": "name devicePath",
    "VolumeMount": "name mountPath",
    "VolumeMountStatus": "name mountPath",
    "VsphereVirtualDiskVolumeSource": "volumePath",
    "WebhookConversion": "conversionReviewVersions",
    "WeightedPodAffinityTerm": "weight podAffinityTerm",
    "admissionregistration.v1.MatchCondition": "name expression",
    "admissionregistration.v1.ServiceReference": "namespace name",
    "admissionregistration.v1.Variable": "name expression",
    "admissionregistration.v1beta1.MatchCondition": "name expression",
    "admissionregistration.v1beta1.Variable": "name expression",
    "apiextensions.v1.ServiceReference": "namespace name",
    "autoscaling.v1.CrossVersionObjectReference": "kind name",
    "autoscaling.v1.HorizontalPodAutoscalerSpec": "scaleTargetRef maxReplicas",
    "autoscaling.v1.HorizontalPodAutoscalerStatus": "currentReplicas desiredReplicas",
    "autoscaling.v2.CrossVersionObjectReference": "kind name",
    "autoscaling.v2.HorizontalPodAutoscalerSpec": "scaleTargetRef maxReplicas",
    "autoscaling.v2.HorizontalPodAutoscalerStatus": "desiredReplicas",
    "core.v1.EndpointPort": "port",
    "core.v1.Event": "metadata involvedObject",
    "core.v1.ResourceClaim": "name",
    "events.v1.Event": "eventTime",
    "events.v1.EventSeries": "count lastObservedTime",
    "flowcontrol.v1.Subject": "kind",
    "rbac.v1.Subject": "kind name",
    "resource.v1.CELDeviceSelector": "expression",
    "resource.v1.DeviceTaint": "key effect",
    "resource.v1.ResourceClaim": "spec",
    "resource.v1alpha3.CELDeviceSelector": "expression",
    "resource.v1alpha3.DeviceTaint": "key effect",
}
