- id: git-decide
  name: git decide guard
  description: Stop a commit that breaks a decision
  entry: hooks/pre-commit
  language: script
  stages: [pre-commit]
  always_run: true
  require_serial: true
  types: []
  verbose: true

- id: git-decide-push
  name: git decide share
  description: Stop a push that breaks a decision, and share the decision log
  entry: hooks/pre-push
  language: script
  stages: [pre-push]
  always_run: true
  pass_filenames: false
  verbose: true

- id: git-decide-message
  name: git decide message
  description: Stop a commit whose message breaks a decision
  entry: hooks/commit-msg
  language: script
  stages: [commit-msg]
  always_run: true
  verbose: true
