"""`postrender import`: turns a kustomization, or the post-renderers of a Flux HelmRelease, into a profile."""
