# Faults of some releases. docs/reference/probe.md describes the fields.
version: 1
rules:
- id: rhel-worker-lacks-crun
  source: https://github.com/openshift/openshift-ansible/pull/12527
  releases: "!to.okd && from.minor < 18 && to.minor >= 18"
  paths: [/usr/bin/crun]
  when: facts.?os.orValue("") == "rhel" && !has(facts.ostree) && paths["/usr/bin/crun"] != "program"
  severity: block
  message: it is a RHEL worker without crun, and CRI-O does not start without it under the config of 4.18
  fix: Install the package crun on the node before the upgrade.

- id: grub-config-of-fedora-install
  source: https://github.com/okd-project/okd/issues/2339
  releases: to.okd && to.minor == 22
  paths: [/boot/efi/EFI/centos/grub.cfg]
  when: >-
    has(facts.uefi) && facts.?ostree.?installed.orValue("").matches("^[34][0-9][.]20[0-9]{6}[.]")
    && paths["/boot/efi/EFI/centos/grub.cfg"] == "absent"
  severity: warn
  message: >-
    it boots by UEFI and was installed as Fedora CoreOS; such nodes stop at a grub prompt on 4.22 unless the EFI partition
    has EFI/centos/grub.cfg
  fix: >-
    Mount the partition labelled EFI-SYSTEM. If EFI/centos has no grub.cfg, copy EFI/fedora/*.cfg there.
    The probe sees that partition only while it is mounted at /boot/efi.

- id: ext4-too-new-for-centos-9
  source: https://github.com/okd-project/okd/issues/2041
  releases: to.okd && from.minor < 16 && to.minor in [16, 17]
  when: facts.?fileSystems.orValue({}).exists(name, system, "orphan_file" in system.?features.orValue([]))
  severity: warn
  message: it has an ext4 file system with the feature orphan_file, on which the e2fsck of CentOS Stream 9 fails at boot
  fix: While the node still runs Fedora CoreOS, unmount the file system and remove the feature with tune2fs -O ^orphan_file.

# CRI-O 1.34 refuses a short name that has several candidates. From 4.21.2 MCO switches that off again.
- id: short-image-names
  source: https://issues.redhat.com/browse/OCPNODE-4070
  releases: "!to.okd && from.major == 4 && from.minor < 21 && to.major == 4 && to.minor == 21 && to.patch < 2"
  for: Pod
  when: >-
    size(searchRegistries) == 1 ? [] :
    (object.spec.?initContainers.orValue([]) + (object.spec.?containers.orValue(null) == null ? [] : object.spec.containers))
    .map(container, container.?image.orValue(""))
    .filter(image, image != "" && !image.matches("^([^/]*[.:][^/]*|localhost)/"))
  severity: warn
  message: it names images without a registry, which the target's CRI-O refuses to pull unless the node has an alias for them
  fix: Put the registry in front of each name, or go to 4.21.2 or later.
