apiVersion: flightgate/v1
kind: Policy
teamLabel: example.com/team
teamAnnotation: example.com/owner
host:
  etcdBackups: /home/core/backups
  etcdBackupAge: 12h
  rules:
  - id: old-agent
    releases: "true"
    when: "'/opt/agent' in paths"
    paths: [/opt/agent]
    severity: block
    message: the old agent is installed
    fix: Remove it.
    source: https://wiki.example.com/agent
rules:
- id: named-by-role
  for: {kind: MachineConfig, proposed: true}
  require: object.metadata.name.contains('-')
  message: ${object.metadata.name} does not name its role
webhook: {urlFromEnv: FLIGHTGATE_WEBHOOK}
