description: Stop the operator from tainting nodes
steps:
  - args: {container: operator, set: [--taint-nodes=false]}
