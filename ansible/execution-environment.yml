---
# After `make dist`: ansible-builder build -f ansible/execution-environment.yml -t flightgate-ee
version: 3
images:
  base_image:
    # On AAP, use its minimal execution environment instead, and drop the three entries for Python and Ansible below.
    name: docker.io/redhat/ubi9:latest
dependencies:
  python_interpreter:
    package_system: python3.12
    python_path: /usr/bin/python3.12
  ansible_core:
    package_pip: ansible-core>=2.16
  ansible_runner:
    package_pip: ansible-runner
  galaxy:
    collections:
      - name: flightgate/flightgate-openshift-0.1.0.tar.gz
        type: file
additional_build_files:
  - src: ../dist/flightgate-openshift-0.1.0.tar.gz
    dest: flightgate
  - src: ../dist/linux-amd64/flightgate
    dest: bin
additional_build_steps:
  append_final:
    - COPY _build/bin/flightgate /usr/local/bin/flightgate
    - RUN chmod 0755 /usr/local/bin/flightgate && flightgate version
