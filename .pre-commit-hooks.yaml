- id: flightgate-lint
  name: flightgate lint
  description: Check MachineConfigs, KubeletConfigs, ContainerRuntimeConfigs, mirror sets and Butane configs
  entry: flightgate lint --allow-empty
  language: golang
  files: (?i)\.(ya?ml|json|bu|butane)$
  require_serial: true
- id: flightgate-lint-system
  name: flightgate lint
  description: The same, with the flightgate that is on PATH
  entry: flightgate lint --allow-empty
  language: system
  files: (?i)\.(ya?ml|json|bu|butane)$
  require_serial: true
