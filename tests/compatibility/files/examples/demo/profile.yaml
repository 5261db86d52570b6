description: Keep the network agent on every node, and stop its operator from tainting them
steps:
  - profile: daemonsets-tolerate-all
  - args: {container: operator, set: [--taint-nodes=false]}
  - labels: {set: {team: network}}
    match: {kind: [DaemonSet, Deployment]}
