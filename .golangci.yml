version: "2"

linters:
  default: standard
  enable: [depguard, forbidigo, misspell, unconvert]
  settings:
    # The import rules of docs/architecture.md. "lax" allows whatever no line denies, and the longer match wins.
    depguard:
      rules:
        pure:
          list-mode: lax
          files: ["**/cluster/*.go", "**/checks/*.go", "**/checks/**/*.go", "**/checks/internal/rehearsal/*.go", "!**/checks/checktest/*.go", "!$test"]
          deny:
            - {pkg: k8s.io/client-go, desc: checks hold no client}
            - {pkg: github.com/openshift/client-go, desc: checks hold no client}
            - {pkg: net/http, desc: checks hold no client}
            - {pkg: os, desc: checks read only the snapshot}
        cluster:
          list-mode: lax
          files: ["**/cluster/*.go", "!$test"]
          deny: &nothing-else
            - {pkg: example.com/flightgate, desc: see the import rules in docs/architecture.md}
        contract:
          list-mode: lax
          files: ["**/checks/*.go", "!$test"]
          allow: [example.com/flightgate/cluster, example.com/flightgate/internal/panics]
          deny: *nothing-else
        checks:
          list-mode: lax
          files: ["**/checks/*/*.go", "**/checks/internal/*/*.go", "!$test"]
          allow: [example.com/flightgate/cluster, example.com/flightgate/checks$, example.com/flightgate/checks/internal, example.com/flightgate/checks/internal/rehearsal]
          deny: *nothing-else
        judging:
          list-mode: lax
          files: ["**/internal/{rehearsal,config,plugin,report,monitoring,probe}/*.go", "!$test"]
          allow: [example.com/flightgate/cluster, example.com/flightgate/checks$, example.com/flightgate/internal/panics, example.com/flightgate/internal/policy/plugin, example.com/flightgate/internal/plaintext]
          deny: *nothing-else
        sources:
          list-mode: lax
          files: ["**/internal/evidence/*.go", "**/internal/evidence/*/*.go", "!$test"]
          allow: [example.com/flightgate/cluster, example.com/flightgate/checks$, example.com/flightgate/internal/evidence, example.com/flightgate/internal/evidence/alerts]
          deny: *nothing-else
        acting:
          list-mode: lax
          files: ["**/internal/{gate,rollout,guard,state,store}/*.go", "**/remediate/*.go", "!$test"]
          deny:
            - {pkg: example.com/flightgate/cmd, desc: nothing imports the wiring}
            - {pkg: example.com/flightgate/checks/, desc: what acts is handed a function that evaluates}
            - {pkg: example.com/flightgate/checks/internal/rehearsal, desc: what acts is handed a function that evaluates}
            - {pkg: example.com/flightgate/internal/evidence/live, desc: what acts is handed a function that evaluates}
            - {pkg: example.com/flightgate/internal/evidence/dump, desc: what acts is handed a function that evaluates}
    forbidigo:
      forbid:
        - {pattern: '^time\.(Now|Since|Until)$', msg: a check measures ages from the capture time}
        - {pattern: '^(fmt\.Print.*|print|println)$', msg: a check reports through its pass}
  exclusions:
    rules:
      - linters: [forbidigo]
        path-except: ^(cluster|checks/.+|checks/internal/rehearsal)/[^/]+\.go$
      - linters: [forbidigo]
        path: _test\.go$

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
