{{- $ns := .Release.Namespace }}
apiVersion: v1
kind: ServiceAccount
metadata: {name: gate, namespace: {{ $ns }}, labels: {app: gate}}
---
apiVersion: v1
kind: Service
metadata: {name: gate, namespace: {{ $ns }}, labels: {app: gate}}
spec: {selector: {app: gate}, ports: [{name: https, port: 443}]}
---
apiVersion: v1
kind: Service
metadata: {name: alias, namespace: {{ $ns }}}
spec: {type: ExternalName, externalName: gate.{{ $ns }}.svc.cluster.local}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: gate, namespace: {{ $ns }}}
data:
  directory: /var/lib/gate
  dns: kube-dns.kube-system.svc
{{- if .Values.freeText }}
  upstream: https://gate.{{ $ns }}:443/ready
  settings.yaml: |
    watch:
      namespaces:
      - kube-system
      - {{ $ns }}
---
apiVersion: v1
kind: Secret
metadata: {name: dsn, namespace: {{ $ns }}}
data:
  url: {{ printf "postgres://user:hunter2@gate.%s.svc/db" $ns | b64enc }}
{{- end }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: gate
  namespace: {{ $ns }}
  annotations: {config.kubernetes.io/depends-on: "/namespaces/{{ $ns }}/ConfigMap/gate,/namespaces/{{ $ns }}/Service/gate"}
spec:
  selector: {matchLabels: {app: gate}}
  template:
    metadata: {namespace: {{ $ns }}, labels: {app: gate}}
    spec:
      serviceAccountName: gate
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - {labelSelector: {matchLabels: {app: gate}}, namespaces: [{{ $ns }}], topologyKey: zone}
      volumes: [{name: tls, secret: {secretName: gate-tls}}]
      containers:
      - name: gate
        image: example.com/gate/gate:1
        envFrom: [{configMapRef: {name: gate}}]
        args:
        - --user=gate
{{- if .Values.freeText }}
        - --leader-election-namespace
        - {{ $ns }}
        - --publish={{ $ns }}/gate
        - --trust=system:serviceaccount:{{ $ns }}:gate
        env: [{name: POD_NAMESPACE, value: {{ $ns }}}]
{{- end }}
