description: Judges all releases of an environment together, since the webhook of one can lock out the pods of another.
warningsAsErrors: true
steps:
  - check: {}
