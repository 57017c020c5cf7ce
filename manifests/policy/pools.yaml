# Only transitions are refused: MCO writes whole pools, and a refused write of its own would degrade the pool.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: flightgate-pools
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [machineconfiguration.openshift.io]
        apiVersions: ["*"]
        operations: [UPDATE]
        resources: [machineconfigpools]
  matchConditions:
    - name: not-mco
      expression: "!request.userInfo.username.startsWith('system:serviceaccount:openshift-machine-config-operator:')"
    - name: was-closed
      expression: oldObject.metadata.?annotations[?'flightgate/gate'].orValue('open') != 'open'
  variables:
    - name: gate
      expression: object.metadata.?annotations[?'flightgate/gate'].orValue('absent')
    - name: unpauses
      expression: oldObject.?spec.?paused.orValue(false) && !object.?spec.?paused.orValue(false)
  validations:
    - expression: variables.gate == 'open' || variables.gate != 'absent' && !variables.unpauses
      reason: Forbidden
      messageExpression: >-
        'the gate of pool ' + object.metadata.name + ' is closed. See why with `flightgate gate status`, and open it with
        `flightgate gate open --pool ' + object.metadata.name + '`. To force it open without flightgate, run:
        oc patch machineconfigpool ' + object.metadata.name + ' --type=merge -p
        \'{"metadata":{"annotations":{"flightgate/gate":"open","flightgate/gate-detail":"forced"}},"spec":{"paused":false}}\''
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: flightgate-pools
spec:
  policyName: flightgate-pools
  validationActions: [Deny]
