#!/usr/bin/env bash
# Renders every release for every environment, into rendered/ or the given directory.
set -euo pipefail
cd "$(dirname "$0")"
output=${1:-rendered}
cluster=$(mktemp)
trap 'rm -f "$cluster"' EXIT

for variables in environments/*.yaml; do
  # Not a pipe: after a failed release, --prune would remove that release's files.
  for profile in releases/*.yaml; do
    release=$(basename "$profile" .yaml)
    helm template "$release" "charts/$release" --namespace "$release" |
      postrender -p "$profile" --vars-file "$variables" -n "$release"
  done > "$cluster"
  postrender -p profiles/cluster.yaml --output-dir "$output/$(basename "$variables" .yaml)" --prune < "$cluster"
done
