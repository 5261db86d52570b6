# Neither hook is given the changed files: a profile affects the tests of others, and a lock-out spans resources.
# `always_run` covers a commit that only deletes a file, or changes one that file() reads.
- id: postrender-test
  name: postrender test
  description: Run the profile tests, and load every profile. Name directories in args to search only those.
  entry: postrender test
  language: python
  pass_filenames: false
  always_run: true

- id: postrender-check
  name: postrender check
  description: Find lock-outs in rendered manifests. Name one cluster's directory in args, as in [-f, rendered/prod].
  entry: postrender check
  args: [-f, .]
  language: python
  pass_filenames: false
  always_run: true
