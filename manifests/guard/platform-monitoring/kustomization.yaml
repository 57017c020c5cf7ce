# guard/monitoring for the platform's own Prometheus, where monitoring for user-defined projects is off. It also needs:
#   oc label namespace flightgate openshift.io/cluster-monitoring=true
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../monitoring, role.yaml]
