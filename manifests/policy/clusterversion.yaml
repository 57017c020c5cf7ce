# A closed gate refuses every new desiredUpdate, and an open one all but the release that was checked.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: flightgate-clusterversion
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [config.openshift.io]
        apiVersions: ["*"]
        operations: [UPDATE]
        resources: [clusterversions]
  matchConditions:
    - name: not-cvo
      expression: "!request.userInfo.username.startsWith('system:serviceaccount:openshift-cluster-version:')"
    - name: was-gated
      expression: oldObject.metadata.?annotations[?'flightgate/gate'].hasValue()
  variables:
    - name: wasOpen
      expression: oldObject.metadata.annotations['flightgate/gate'] == 'open'
    - name: gate
      expression: object.metadata.?annotations[?'flightgate/gate'].orValue('absent')
    # A write that drops the gate is still judged by it.
    - name: detail
      expression: >-
        (variables.gate == 'absent' ? oldObject : object).metadata.annotations[?'flightgate/gate-detail'].orValue('')
    - name: version
      expression: object.spec.?desiredUpdate.?version.orValue('')
    - name: image
      expression: object.spec.?desiredUpdate.?image.orValue('')
    - name: architecture
      expression: object.spec.?desiredUpdate.?architecture.orValue('')
    - name: asksNothingNew
      expression: >-
        variables.version + variables.image + variables.architecture == '' ||
        has(oldObject.spec.desiredUpdate) && object.spec.desiredUpdate == oldObject.spec.desiredUpdate
    # CEL reads no JSON. The detail's free text has its quotes escaped, so it cannot pose as one of these fields.
    # The CVO follows the image whatever the version says, so every field that is set must match.
    - name: asksWhatWasChecked
      expression: >-
        !variables.detail.contains('"target":') ||
        variables.architecture == '' &&
        (variables.version == '' || variables.detail.contains('"target":"' + variables.version + '"')) &&
        (variables.image == '' || variables.detail.contains('"image":"' + variables.image + '"'))
  validations:
    - expression: >-
        (variables.gate != 'absent' || variables.wasOpen) &&
        (variables.asksNothingNew || variables.gate in ['open', 'absent'] && variables.asksWhatWasChecked)
      reason: Forbidden
      messageExpression: >-
        'the gate of the cluster version is ' + (variables.wasOpen ? 'open only for the release that was checked' : 'closed') +
        '. See why with `flightgate gate status`, and open it with `flightgate gate open --to VERSION`.
        To force it open without flightgate, run:
        oc annotate clusterversion version --overwrite flightgate/gate=open flightgate/gate-detail=forced'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: flightgate-clusterversion
spec:
  policyName: flightgate-clusterversion
  validationActions: [Deny]
