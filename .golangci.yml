version: "2"

linters:
  default: standard
  enable: [depguard, forbidigo, misspell, unconvert]
  settings:
    misspell:
      # The Node Tuning Operator's prefix.
      ignore-rules: [nto]
    # The import rules of docs/dev/architecture.md, from the bottom row up. A file must pass every rule that matches it.
    # "lax" allows whatever no line denies. Entries are prefixes unless they end in $, and the longer match wins.
    depguard:
      rules:
        leaves:
          list-mode: lax
          files: ["**/internal/{panics,plaintext,atomicfile,suggest,redact,teams}/**", "!$test"]
          deny: &this-module
            - {pkg: example.com/flightgate, desc: see the import rules in docs/dev/architecture.md}
        nodeconfig:
          list-mode: lax
          files: ["**/internal/nodeconfig/**", "!$test"]
          allow:
            - example.com/flightgate/internal/nodeconfig
            - example.com/flightgate/internal/suggest
            - example.com/flightgate/internal/redact
          deny: *this-module
        content:
          list-mode: lax
          files: ["$all", "!**/internal/nodeconfig/**", "!**/internal/change/**", "!**/internal/evidence/probe/**", "!**/test/**", "!$test"]
          deny:
            - {pkg: example.com/flightgate/internal/nodeconfig/content, desc: a snapshot holds no content; add a fact to nodefile}
            - {pkg: github.com/coreos/ignition, desc: read a MachineConfig with nodeconfig.Of}
        mco:
          list-mode: lax
          files: ["**/internal/mco/**", "!$test"]
          allow:
            - example.com/flightgate/internal/mco
            - example.com/flightgate/internal/nodeconfig
            - example.com/flightgate/internal/suggest
            - example.com/flightgate/internal/redact
          deny: *this-module
        cluster:
          list-mode: lax
          files: ["**/cluster/*.go", "!$test"]
          allow:
            - example.com/flightgate/internal/mco
            - example.com/flightgate/internal/nodeconfig
            - example.com/flightgate/internal/redact
          deny: *this-module
        change:
          list-mode: lax
          files: ["**/internal/change/*.go", "**/internal/probeplan/**", "!$test"]
          allow:
            - example.com/flightgate/cluster
            - example.com/flightgate/internal/mco
            - example.com/flightgate/internal/nodeconfig
            - example.com/flightgate/internal/redact
          deny: *this-module
        contract:
          list-mode: lax
          files: ["**/checks/*.go", "**/internal/rolloutplan/**", "!$test"]
          allow:
            - example.com/flightgate/internal/teams
            - example.com/flightgate/internal/rolloutplan
            - example.com/flightgate/cluster
            - example.com/flightgate/internal/mco
            - example.com/flightgate/internal/nodeconfig
            - example.com/flightgate/internal/change
            - example.com/flightgate/internal/probeplan
            - example.com/flightgate/internal/panics
            - example.com/flightgate/internal/redact
          deny: *this-module
        shared-by-checks:
          list-mode: lax
          files: ["**/checks/internal/**", "!**/checks/internal/rehearsal/**", "!$test"]
          allow:
            - example.com/flightgate/checks$
            - example.com/flightgate/internal/rolloutplan
            - example.com/flightgate/cluster
            - example.com/flightgate/internal/mco
            - example.com/flightgate/internal/nodeconfig
            - example.com/flightgate/internal/change
            - example.com/flightgate/internal/probeplan
            - example.com/flightgate/internal/checks/internal/health
            - example.com/flightgate/internal/checks/internal/nodestate
            - example.com/flightgate/internal/checks/internal/update
            - example.com/flightgate/internal/redact
          deny: *this-module
        checks:
          list-mode: lax
          files: ["**/checks/*/**", "!$test"]
          allow:
            - example.com/flightgate/checks$
            - example.com/flightgate/internal/rolloutplan
            - example.com/flightgate/cluster
            - example.com/flightgate/internal/mco
            - example.com/flightgate/internal/nodeconfig
            - example.com/flightgate/internal/change
            - example.com/flightgate/internal/probeplan
            - example.com/flightgate/internal/checks/internal/
            - example.com/flightgate/internal/panics
            - example.com/flightgate/internal/suggest
            - example.com/flightgate/internal/redact
          deny: *this-module
        kube:
          list-mode: lax
          files: ["**/internal/kube/**", "!$test"]
          allow:
            - example.com/flightgate/checks$
            - example.com/flightgate/internal/rolloutplan
            - example.com/flightgate/cluster
            - example.com/flightgate/internal/mco
            - example.com/flightgate/internal/nodeconfig
            - example.com/flightgate/internal/change
            - example.com/flightgate/internal/probeplan
            - example.com/flightgate/internal/kube
            - example.com/flightgate/internal/panics
            - example.com/flightgate/internal/suggest
            - example.com/flightgate/internal/plaintext
            - example.com/flightgate/internal/atomicfile
            - example.com/flightgate/internal/redact
          deny: *this-module
        evidence:
          list-mode: lax
          files: ["**/internal/evidence/**", "**/internal/change/read/**", "!$test"]
          allow:
            - example.com/flightgate/checks$
            - example.com/flightgate/internal/rolloutplan
            - example.com/flightgate/cluster
            - example.com/flightgate/internal/mco
            - example.com/flightgate/internal/nodeconfig
            - example.com/flightgate/internal/change
            - example.com/flightgate/internal/probeplan
            - example.com/flightgate/internal/kube
            - example.com/flightgate/internal/evidence
            - example.com/flightgate/internal/panics
            - example.com/flightgate/internal/suggest
            - example.com/flightgate/internal/plaintext
            - example.com/flightgate/internal/atomicfile
            - example.com/flightgate/internal/redact
          deny: *this-module
        policy:
          list-mode: lax
          files: ["**/internal/policy/**", "!$test"]
          allow:
            - example.com/flightgate/checks$
            - example.com/flightgate/internal/rolloutplan
            - example.com/flightgate/cluster
            - example.com/flightgate/internal/mco
            - example.com/flightgate/internal/nodeconfig
            - example.com/flightgate/internal/change
            - example.com/flightgate/internal/probeplan
            - example.com/flightgate/internal/kube
            - example.com/flightgate/internal/evidence
            - example.com/flightgate/internal/policy
            - example.com/flightgate/internal/panics
            - example.com/flightgate/internal/suggest
            - example.com/flightgate/internal/plaintext
            - example.com/flightgate/internal/atomicfile
            - example.com/flightgate/internal/redact
          deny: *this-module
        evaluate:
          list-mode: lax
          files: ["**/internal/evaluate/**", "!$test"]
          allow:
            - example.com/flightgate/checks$
            - example.com/flightgate/internal/rolloutplan
            - example.com/flightgate/cluster
            - example.com/flightgate/internal/mco
            - example.com/flightgate/internal/nodeconfig
            - example.com/flightgate/internal/change
            - example.com/flightgate/internal/probeplan
            - example.com/flightgate/internal/kube
            - example.com/flightgate/internal/evidence
            - example.com/flightgate/internal/policy
            - example.com/flightgate/internal/evaluate
            - example.com/flightgate/internal/panics
            - example.com/flightgate/internal/suggest
            - example.com/flightgate/internal/plaintext
            - example.com/flightgate/internal/atomicfile
            - example.com/flightgate/internal/redact
          deny: *this-module
        control:
          list-mode: lax
          files: ["**/internal/control/**", "**/remediate/**", "!$test"]
          allow:
            - example.com/flightgate/checks$
            - example.com/flightgate/internal/rolloutplan
            - example.com/flightgate/cluster
            - example.com/flightgate/internal/mco
            - example.com/flightgate/internal/nodeconfig
            - example.com/flightgate/internal/change
            - example.com/flightgate/internal/probeplan
            - example.com/flightgate/internal/kube
            - example.com/flightgate/internal/control
            - example.com/flightgate/internal/remediate
            - example.com/flightgate/internal/panics
            - example.com/flightgate/internal/suggest
            - example.com/flightgate/internal/plaintext
            - example.com/flightgate/internal/atomicfile
            - example.com/flightgate/internal/redact
          deny: *this-module
        state-machine:
          list-mode: lax
          files: ["**/internal/control/rollout/machine/**", "!$test"]
          allow:
            - example.com/flightgate/checks$
            - example.com/flightgate/internal/rolloutplan
            - example.com/flightgate/cluster
            - example.com/flightgate/internal/mco
            - example.com/flightgate/internal/nodeconfig
            - example.com/flightgate/internal/change
            - example.com/flightgate/internal/probeplan
            - example.com/flightgate/internal/control/findings
            - example.com/flightgate/internal/control/gate
            - example.com/flightgate/internal/control/rollout/machine
            - example.com/flightgate/internal/redact
          deny: *this-module
        report:
          list-mode: lax
          files: ["**/internal/report/**", "!$test"]
          allow:
            - example.com/flightgate/checks$
            - example.com/flightgate/internal/rolloutplan
            - example.com/flightgate/cluster
            - example.com/flightgate/internal/mco
            - example.com/flightgate/internal/nodeconfig
            - example.com/flightgate/internal/change
            - example.com/flightgate/internal/probeplan
            - example.com/flightgate/internal/kube
            - example.com/flightgate/internal/control
            - example.com/flightgate/internal/remediate
            - example.com/flightgate/internal/report
            - example.com/flightgate/internal/teams
            - example.com/flightgate/internal/panics
            - example.com/flightgate/internal/suggest
            - example.com/flightgate/internal/plaintext
            - example.com/flightgate/internal/atomicfile
            - example.com/flightgate/internal/redact
          deny: *this-module
        cmd:
          list-mode: lax
          files: ["**/cmd/*.go", "**/cmd/flightgate/*.go", "!$test"]
          deny:
            - {pkg: example.com/flightgate/test, desc: the program holds no test code}
            - {pkg: example.com/flightgate/tools, desc: the program holds no build tool}
        no-io:
          list-mode: lax
          files: ["**/internal/{mco,nodeconfig,probeplan}/**", "**/internal/change/*.go", "**/cluster/*.go", "**/checks/**", "**/internal/{rolloutplan,teams}/**", "**/internal/control/rollout/machine/**", "**/internal/control/status/**", "!**/checks/checktest/*.go", "!$test"]
          deny:
            - {pkg: example.com/flightgate/internal/change/read, desc: this package does no I/O}
            - {pkg: k8s.io/client-go, desc: this package does no I/O}
            - {pkg: github.com/openshift/client-go, desc: this package does no I/O}
            - {pkg: net/http, desc: this package does no I/O}
            - {pkg: os, desc: this package does no I/O}
    forbidigo:
      forbid:
        - {pattern: '^time\.(Now|Since|Until)$', msg: take the time from the snapshot or the caller}
        - {pattern: '^(fmt\.Print.*|print|println)$', msg: report through the pass or a return value}
  exclusions:
    rules:
      - linters: [forbidigo]
        path-except: ^(cluster|checks|internal/(checks|mco|nodeconfig|change)|internal/control/rollout/machine|internal/control/status)/
      - linters: [forbidigo]
        path: _test\.go$
      # The runner times each check.
      - linters: [forbidigo]
        path: ^checks/runner\.go$
      # People's kustomizations still use its deprecated fields.
      - linters: [staticcheck]
        path: ^internal/change/read/
        text: SA1019

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
