description: Keep the network up on tainted nodes
vars:
  mirror: mirror.example.com          # a default; null makes the variable required
steps:
  - tolerations: {add: [any-taint]}
    match: {kind: DaemonSet}
  - name: no taints from the operator
    args: {container: operator, set: [--taint-nodes=false]}
  - profile: remove-critical-pod      # a built-in, or a path relative to this file
  - images: {mirror: {registry.example.com: "${{ vars.mirror }}/example"}}
