# Makes a closed gate hold against everybody. Needs OpenShift 4.17 or later.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
labels:
  - pairs:
      app.kubernetes.io/name: flightgate
resources:
  - pools.yaml
  - clusterversion.yaml
  - records.yaml
