#!/bin/sh
# Installs the real programs that the tests and the benchmark run into .tools/, from conda-forge.
set -eu
cd "$(dirname "$0")/.."

conda=$(command -v micromamba || command -v conda) || {
  echo "Neither micromamba nor conda is on PATH, so tests that need Helm, kustomize or Kubernetes will skip."
  exit 0
}

install() {
  directory=$PWD/.tools/$1
  shift
  [ "$(cat "$directory/pins" 2>/dev/null)" != "$*" ] || return 0
  echo "Installing $*"
  rm -rf "$directory"
  if "$conda" create --yes --quiet --prefix "$directory" --override-channels --channel conda-forge "$@" >/dev/null; then
    echo "$*" >"$directory/pins"
  else
    # conda-forge lacks some of these on some platforms. With CI=true the tests that need them fail.
    echo "Could not install them, so the tests that need them will skip."
  fi
}

# Both Helm versions are called helm, so each needs a directory.
install helm3 kubernetes-helm=3.19.0
install helm4 kubernetes-helm=4.2.0
install clients kustomize=5.8.1 kubernetes-client=1.34.3 helmfile=1.5.2 go-yq=4.53.2
install servers etcd=3.4.16 kubernetes-server=1.34.3 openssl=3
install argocd argocd-cli=3.4.3 redis-server
install opentofu opentofu=1.11.5 terraform-provider-helm=3.1.2
install flux flux=2.8.8
