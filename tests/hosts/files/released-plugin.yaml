# plugin.yaml. Argo CD reads it from a file, so it goes into a ConfigMap:
#   kubectl -n argocd create configmap postrender-plugin --from-file=plugin.yaml
apiVersion: argoproj.io/v1alpha1
kind: ConfigManagementPlugin
metadata:
  name: postrender
spec:
  init:
    command: [sh, -euc]
    args:
      - |
        dependencies=$(helm dependency list --max-col-width 1000)
        case $dependencies in *missing*) ;; *) exit 0 ;; esac
        # Applications share this container, but not their chart repositories.
        scratch=$(mktemp -d)
        trap 'rm -rf "$scratch"' EXIT
        export HELM_REPOSITORY_CONFIG="$scratch/repositories.yaml" HELM_REPOSITORY_CACHE="$scratch"
        printf '%s\n' "$dependencies" | grep -Eo 'https?://[^[:space:]]+' | sort -u | grep -n . |
          while IFS=: read -r number url; do helm repo add "repository-$number" "$url"; done
        helm dependency build
  generate:
    command: [sh, -euc]
    args:
      - |
        namespace=${ARGOCD_APP_NAMESPACE:-default}
        set -- --namespace "$namespace" --include-crds
        [ -z "${KUBE_VERSION:-}" ] || set -- "$@" --kube-version "$KUBE_VERSION"
        [ -z "${KUBE_API_VERSIONS:-}" ] || set -- "$@" --api-versions "$KUBE_API_VERSIONS"
        [ -z "${ARGOCD_ENV_HELM_VALUE_FILES:-}" ] || set -- "$@" --values "$ARGOCD_ENV_HELM_VALUE_FILES"
        # An Application outside Argo CD's own namespace is called NAMESPACE_NAME here.
        release=${ARGOCD_ENV_HELM_RELEASE_NAME:-${ARGOCD_APP_NAME#*_}}
        # No pipe from Helm: its failure must end the command before anything is printed.
        rendered=$(printf '%s\n' "${ARGOCD_ENV_HELM_VALUES:-}" | helm template "$@" --values - -- "$release" .)
        export POSTRENDER_PROFILE="${ARGOCD_ENV_POSTRENDER_PROFILE:-${POSTRENDER_PROFILE:-postrender.yaml}}"
        printf '%s\n' "$rendered" | postrender --default-namespace "$namespace"
