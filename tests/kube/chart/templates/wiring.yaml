{{- $ns := .Release.Namespace }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: gate}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
subjects:
- {kind: ServiceAccount, name: gate, namespace: {{ $ns }}}
- {kind: User, name: "system:serviceaccount:{{ $ns }}:gate"}
- {kind: ServiceAccount, name: prometheus, namespace: monitoring}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: gate, namespace: kube-system}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: extension-apiserver-authentication-reader}
subjects: [{kind: ServiceAccount, name: gate, namespace: {{ $ns }}}]
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: gate, namespace: {{ $ns }}}
spec:
  secretName: gate-tls
  issuerRef: {kind: ClusterIssuer, name: internal}
  dnsNames: [gate, gate.{{ $ns }}, gate.{{ $ns }}.svc, "*.gate.{{ $ns }}.svc.cluster.local", gate.example.com]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: gate, annotations: {cert-manager.io/inject-ca-from: {{ $ns }}/gate}}
webhooks:
- name: gate.example.com
  clientConfig: {service: {name: gate, namespace: {{ $ns }}}}
  namespaceSelector:
    matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [{{ $ns }}, kube-system]}]
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.gate.example.com, annotations: {cert-manager.io/inject-ca-from-secret: {{ $ns }}/gate-tls}}
spec: {service: {name: gate, namespace: {{ $ns }}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: gate
  namespace: {{ $ns }}
  annotations:
    nginx.ingress.kubernetes.io/proxy-ssl-secret: {{ $ns }}/gate-tls
    nginx.ingress.kubernetes.io/auth-url: https://gate.{{ $ns }}.svc:443/auth
    traefik.ingress.kubernetes.io/router.middlewares: {{ $ns }}-strip-prefix@kubernetescrd,other-limit@kubernetescrd
spec: {defaultBackend: {service: {name: gate, port: {name: https}}}}
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: {name: strip-prefix, namespace: {{ $ns }}}
spec: {stripPrefix: {prefixes: [/gate]}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: gate, namespace: {{ $ns }}}
spec:
  parentRefs: [{name: public, namespace: edge}]
  rules: [{backendRefs: [{name: gate, namespace: {{ $ns }}, port: 443}]}]
---
apiVersion: security.istio.io/v1
kind: AuthorizationPolicy
metadata: {name: gate, namespace: {{ $ns }}}
spec: {rules: [{from: [{source: {principals: [cluster.local/ns/{{ $ns }}/sa/gate]}}]}]}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: {name: gate, namespace: {{ $ns }}}
spec:
  selector: {matchLabels: {app: gate}}
  namespaceSelector: {matchNames: [{{ $ns }}]}
  endpoints: [{port: https, tlsConfig: {serverName: gate.{{ $ns }}.svc}}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: gate, namespace: {{ $ns }}}
spec:
  podSelector: {matchLabels: {app: gate}}
  ingress:
  - from:
    - {podSelector: {matchLabels: {app: gate}}, namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: {{ $ns }}}}}
    - {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: monitoring}}}
