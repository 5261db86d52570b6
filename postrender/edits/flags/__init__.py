"""Edits the command-line flags of containers and of kubeadm's components."""
