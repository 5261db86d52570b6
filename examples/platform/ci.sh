#!/usr/bin/env bash
# Checks a pull request against its base revision, and writes a comment for each environment into comments/.
set -euo pipefail
cd "$(dirname "$0")"
base=${1:?usage: ci.sh BASE_REVISION}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
rm -rf comments
mkdir comments "$scratch/base"

postrender test
./render.sh "$scratch/fresh" # also checks each cluster as a whole
environments=$(ls "$scratch/fresh")

git archive "$base" | tar -x -C "$scratch/base"
for environment in $environments; do
  before=$scratch/base/rendered/$environment
  [ -d "$before" ] || before=/dev/null # a new environment
  {
    printf '## %s\n\n' "$environment"
    postrender diff -f "$scratch/fresh/$environment" --against "$before" --allow-empty --format markdown
  } > "comments/$environment.md"
done

if [ "$(ls rendered)" != "$environments" ]; then
  echo "rendered/ needs one directory for each environment: run ./render.sh, or delete the one that is left over" >&2
  exit 1
fi
for environment in $environments; do
  if ! postrender diff -f "$scratch/fresh/$environment" --against "rendered/$environment" --stat --exit-code; then
    echo "rendered/$environment is stale: run ./render.sh and commit the result" >&2
    exit 1
  fi
done
