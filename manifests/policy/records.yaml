# RBAC cannot grant a name that is not known beforehand, so an account that stores reports could also write the policy,
# the journal and a rollout's record, all of which an administrator's next run would obey.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: flightgate-records
spec:
  failurePolicy: Fail
  matchConstraints:
    namespaceSelector:
      matchLabels: {kubernetes.io/metadata.name: flightgate}
    resourceRules:
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [CREATE, UPDATE, DELETE]
        resources: [configmaps]
  matchConditions:
    - name: shipped-account
      expression: request.userInfo.username.matches('^system:serviceaccount:flightgate:flightgate-(check|gate|rollout)')
  variables:
    - name: name
      expression: "(request.operation == 'DELETE' ? oldObject : object).metadata.name"
    - name: rolls
      expression: request.userInfo.username.startsWith('system:serviceaccount:flightgate:flightgate-rollout')
  validations:
    - expression: "variables.rolls ? variables.name != 'flightgate-policy' : !variables.name.startsWith('flightgate-')"
      reason: Forbidden
      message: this account may not write that record of flightgate's
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: flightgate-records
spec:
  policyName: flightgate-records
  validationActions: [Deny]
