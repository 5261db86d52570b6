"""What `postrender setup argocd` prints."""

from postrender import __version__

_PLUGIN = """\
# plugin.yaml. Argo CD reads it from a file, so it goes into a ConfigMap:
#   kubectl -n argocd create configmap postrender-plugin --from-file=plugin.yaml
apiVersion: argoproj.io/v1alpha1
kind: ConfigManagementPlugin
metadata:
  name: postrender
spec:
  init:
    command: [postrender, argocd]
    args: [init]
  generate:
    command: [postrender, argocd]
    args: [generate]
"""

_SIDECAR = f"""\
# sidecar.yaml. Put in an image of your own that contains helm and postrender, then:
#   kubectl -n argocd patch deployment argocd-repo-server --patch-file sidecar.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: argocd-repo-server
spec:
  template:
    metadata:
      annotations:
        # The patch puts the sidecar first, where kubectl logs and exec would take it.
        kubectl.kubernetes.io/default-container: argocd-repo-server
    spec:
      containers:
        - name: postrender
          image: registry.example.com/postrender:{__version__}
          command: [/var/run/argocd/argocd-cmp-server]
          env:
            - name: HOME  # Helm writes its cache there
              value: /tmp
          securityContext:
            runAsNonRoot: true
            runAsUser: 999
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
            seccompProfile:
              type: RuntimeDefault
          volumeMounts:
            - name: var-files
              mountPath: /var/run/argocd
            - name: plugins
              mountPath: /home/argocd/cmp-server/plugins
            - name: postrender-plugin
              mountPath: /home/argocd/cmp-server/config/plugin.yaml
              subPath: plugin.yaml
            - name: postrender-tmp
              mountPath: /tmp
      volumes:
        - name: postrender-plugin
          configMap:
            name: postrender-plugin
        - name: postrender-tmp
          emptyDir: {{}}
"""

MANIFESTS = f"{_PLUGIN}---\n{_SIDECAR}"
