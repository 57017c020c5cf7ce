# flightgate pre --from ../cluster.yaml --config policy.yaml --only critical-replicas,recent-backup
apiVersion: flightgate/v1
kind: Policy
rules:
- id: critical-replicas
  question: Has every critical Deployment a second replica?
  for: Deployment
  match: object.metadata.?labels.?tier.orValue('') == 'critical'
  require: object.spec.replicas >= 2
  reason: SingleReplica
  severity: block
  message: ${object.metadata.name} is critical and has ${object.spec.replicas} replica
  fix: oc scale deployment ${object.metadata.name} -n ${object.metadata.namespace} --replicas=2
- id: recent-backup
  question: Has every backup schedule run in the last day?
  for: {apiVersion: velero.io/v1, kind: Schedule, resource: schedules}
  require: object.?status.?lastBackup.hasValue() && now - timestamp(object.status.lastBackup) < duration('26h')
  reason: BackupStale
  message: schedule ${object.metadata.name} last ran at ${object.?status.?lastBackup.orValue('no time')}
  fix: velero backup create --from-schedule ${object.metadata.name} -n ${object.metadata.namespace}
