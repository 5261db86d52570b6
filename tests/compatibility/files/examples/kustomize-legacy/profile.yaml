# Without the function annotation, kustomize looks for the plugin that 'postrender setup kustomize' installs.
apiVersion: postrender.dev/v1
kind: Profile
metadata:
  name: no-taints
steps:
  - profile: ../helm/profile.yaml
