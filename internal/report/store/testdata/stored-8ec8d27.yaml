apiVersion: v1
binaryData:
  report.json.gz: H4sIAAAAAAAA/9xbbXPbOJL+fr+iD5upxLOkrBfHiZVK7WWTndupm51JJTu7VRu5aiCiKWFEAhwAlKJz/N+vukFSlGyv5dxsau7ywTZJvDzoNzzdQK6ErPTf0HltjZiKvNCLZVjIgKfrkUjEShslpuIdVtYFkYhqKT2Kqagc0pO1hRfTD2Jj3QqduEzERhtlN+8xs0Z5MR2dnQ2HiVijUzoLYiqMTRdWJCKTa5SBO48gW2K2Ar/SVYUK5ltIU3qAJyb3JzRqsLYQU6FwTV2L2gd0YnolNIEbNv9S/nFGP563j+0/wRiaRZ4NxqPBU5EIb2uX0XKaIQdbWRYiEcYq9GJ6fk04q1A7VK8I/Hg4Pk+H5+lw9NfReDocTofDfxAggk9LaQBlRvMKAy6s2/KiabxE/FKjDxHDn6UHXKPbAn0EHTy8/v5byKzJ9aJ2kpolII2CjS4K0AEWGOjXXGYrkHlABxIczq0Nf6ClBBlqL6ZiXthsJRKRa6O0WezDSuVkOL+Yz4eTi6cXIhEOpWc4b616LY2x4R2G2hkakNDpsO0NSUjFtFF2SuZh5z8jqfWqNZTvqUkijCz3Wl4nokTv5YLevpFYWvMeA9gKjV/qPKR2bdJVPUdnMKA/tWtDTynLRln0YGyAYAt0MiCEJUKQ2gSg+f6uw/LbspLaofqbLeoS/cvgapx+b99nS1R1gWANtGAS8LaTd2UV9CdLs7O1GUeZ05RzBIdVITNULNOPYip+B9/oj7BZytAD4oM0ykNuXUJvDTgs7ZoUO5gZm4FUZdOS19SCuWsBKRtQ7VH9kTTAPX16gWfjPHumzs7UhLVXyICKNdzIv5NtowRfSTbwuyS901VfCuL68voyEQtZ+f7g9CmXWfAtuJ6Kp5BGAXIDWNpCsdKW2ixIKqADIy5RbVmGrjbw0y7cQOXsHH8iRZFQWUhk/VIpVpatQ1WTCezNk4B1UHuENOX+4jo5Bu34t4L2kvCyc0YN3xs23pAvyDhhJp3bgjSg2XZKNKExsUC2qaPTLCytSW7k9sgwcZetNZHiwFD/pZGi85Kl9A93+gQ2S50tubOxEHSJPsiyYk15C5mtTfAgPVS0NfiAJvSc/AeTkWZhzaOTOH2oKfaGIDM2lGA77Setv3coP9vt2eo0Ro3IrFF8HD6NYFIe8iFSJYfubC3z7l5D+7Yzs43UoXULCRm6oHNNnffsqZLe75vTbr52+Htn7G2I71CqbQK5QwSbQ+XQ+9phAj5qV84LbLZH8lqWu68roimogCJZgQH8CjdHw1xaH45CKbMlg3zswW4MKO1XCfzwnuEspVMb6RByHVhkYak91JU6FNjdDkg40osJZhIxO39+/rTvfm9wrTN8NffRWO/1veHRVjK81feGU4gsCcroLooBgAywWSIphFbNAaf5oj3IFl7rS6/YZ1hJsVUCmXUOs8DhkoBwcOw5EU8XnUjhvF6wxE9bVJCmkC2dtQFOSV5Q+HmxgjTNvdhTaDrCiTp/Nj/LMM/6gnzNTOuNznN0B1FsI5kB/eqCpKWSsbT7Da+axEcfmH0x7eMPHhwahQ5V2ouirTy/zVlGcfcia7OFQrI1uduQHnsopA+N7SWwkGHJbbAEuZDaDOAHerPRnkiOVNyzsAvyt94gJUc7TCM1BcUMY3AgZfUMs+F5nl2ML0Z9KX+jC3zjdB6+jIQzayiKQ6l9KUO2nEIlwxJU1DLkzpYs3Z4o/0r+WdXBd+SaW/UEQD6e2WrbyiUKImpuhVjFrQmVpsiT6wJBGzhdS3caymrQ6oq+k29spAmoEijlithhVAX1kPCXKOlomceb/lz6JaQZPPYYIEULla4wl7p4AeHloyflKmBZnbwA//LRk59/gRQdpKl0C6hgJh4NZ4J+jWcCTjFkp/vqTqO6T7PaOTQhvjx5Aerloyv/u6+T6xegc/jwAR5d+a++Sr6+hpfw9Vx6PD+Dy8sXkQo3z6mCWT0cTrK9n+KRmokXgIUnVqVNyOGrOSG6UqenX53OZrPZx2tqkWv4BIv/1hWkKsvjUDgTjwJ9/AD/Dim267mET58gqyCVvRU2giAYadXp56Tr/d1eb1c2jy+gXCntqA+BGn51+jXDyWSAOPsOCjfPlqVV9GkU5+WXcbgwE4+jRZIVwOOBrzAbNI71CXLtfHjyZOCDdXKBA7Il/+HyD/AJPBaYhScD7vzyJTyqTuATDBp794MmRp+ewkwkM3GSwJOB3/qApRrURodmmAEZPzGeRzU9USvlbKXN3veX9Pn3MBMDdToT8Pv4+mQHYybYVJoJmt+9pjuEMxGVn/DHJx3giHQm4BP8R2xxcnLy+CCoPBufnaM6H2XPn4/7QeW/KHkpXrlFTZz3C4YXitOUcAOa4LZQyGzlKdZ4bRYrBiUbUL4lnywOj8H3d0MVY23bOMaAJm9UTuqDrCJm+V0qeUxMcFWZWh+IPa2kW3jy+KpCo1Kdpw3il7cjP1DCfPx0nJ89P59fXJztRXbrMqTw/mVEf+pqc3tsSnNCQqG1wDyAXaPryfpdm4YnUJsCve+SI07gt7ZmX3yAZMt7sRxIELNzOZlM8gyfjvepXFXYLcn8fZALLjB8AUFK8DwbqG56pvi+yXs9GPwY2Mx7YnyPGAWmQ2QvA/gxinN/V1PaZ9IRo2Fi3rfDrEBp6oqSX2TK+1nW3PDnfQlnZ6PJ8/lkolS+Z6PfyS0xqLcyW8nFYa76L2V5O9kWhMFD1WBghy5sJov2TdL4ONmpb36r9iWXnnxXg+qiigX8GNB4oov4sSqkNv6m1TPXm2NuXeTULRW0DnbftQkWpOkNyIleEWUHuqStCP66xIhNFhDkiqsQMVRx3aOJUQP4kcjkTl210cYHWRRxPbsP5KZOKxqUaIs1bUGN8uyl3fj/hXVAmhIYVIeO+Ozs7PnF+UhKtZcKvP/Td9rUH9/aQmfb10tpvpgzkq00s0PF09MWS49ZhLFPXUmHrI/H/jbf3EgPTb8BvEOiEVHvzdA8xmntXdy940TR0piNMrnl/pTecZrLGw/3k6TLkLBb2zpA+vZ4DdEiIHW/3Jgc+g+HiZtSF3I0UersYq9U/XpXgfjTx0q7L+nXTV3hsYes0OTdvXII+SGhIdn1DwpG06fPp8PhP5K2VCHB2aIgGdoc5Jz+mAzLvfKyiQRhN10TMvfmc8h1ieiAVeWacnOTcDiMFUDDtSl5OODPtnZGFlGHCwyQeSceWvSNBZjfWE31qArwcAq1IbH0a7DsWvcXql5TsGxrQFDVRdGLXTHEgkFUfq/eU5uVsRtzUHx6kLyHU5aMw4X2wWn0sCE1GxtA+hUqWlM7SU/ObaWFiQ/lFLHUUkc5s9QoJSB/PVJ6v03F7xTZcLP7Vfln6Xd5N1DOTHusdbCxdUHb2hJlEZbNAWWszBLipjTaUklrim2zA2qzOLrgyPvnPkaSaWGlOsD5d10U/eoo90ygSRSsU+iiyOKR1EarsGzQBQ+VtQXHHH9kBZKHT+dydJ49Ox8/uzhT/QD8LpIRYjc/ml459rPLkW+tOjiu8ktb9SIzzu84GRjCk5HnODo5iYd2TDamMK8VBTUa53SD8+iPMKKWY6is8hwTt231sjvlY8qWMwu2XN+cwiiKPCZ7r9/+mMAZl9y4Bk/mMiITmCNZOwtu76iQcr09awmQScMuYM0AfnDTmfkdfMOFYmw3hgSKeNi7sKDsxpDtDyNiBs9Bu5IhW9Kj0t7VFVlKs2pacGp48ZCmYVvhyxLdAiGt4PHVTPgKs5mYXs1Eqc2rtdSsvpmYDq+vH99+rvjWqjfdNH/kae5TWT+WvA8yYF4XNw8mb+l2efcZSCE/pvN29tvs6DNAijbzFVNxj3DE3jGKyf1Dnff7b96DR7dGR1Gt0Ot48h/JhG84f7bNCnT7vupXurqxdTQXJujzRgdyRLB5vrs/sSNUOxM5DjGzSYLdM0rIrA/T6DyGlkNQHUr2ASyrsH2jHSgZZALduDELNJb9S2cS6uro8EgzHQX3lcPWp8ki4hWSsETtWsLDMb0By1JW9JayG6JjhbXHo2qKc0cB40O05vzw8PDQOlDYPCQx5coKqSkf422Nbx/Y2qijkW1wvrR2dSCzqpAht668yWEkb3hpVliPCpre4IOtojSZ9me2JLRzma0eoDhbHI0iOka3RcWIzPdbNtIpn/DxrQ4gndNrPF4aDQeI5ZljwLDR812TXh6kbO8Szl9e/9CcyjAg00V2X7t19OWj4WHI1DGo+MCfGvNRA0eLX2rr6jJ6ljUIpfQBHW8UR09vK3QyWHeUml41aWRzSwq6zg092vZkFJa4BVkUdnPnyec/w9Ve0jrSePqoQkxhuzl/NUuSlT5KTG9sF8h9IFlksijg1dtvm5pjvBrgaId2WKD02FZ9HhLqmWtKKLUh/huzjbZ4RHPtgr4tyodotynU0CZyu36VjdptjtlvWc/xIi3QHd52uRtd5nTQmSwgdoNcu0OafY/QuNoeO3cpU2aLgneLmFWpuqx2V80oieHy2Aumalyg93HJvGs3RseB20t2/eiQ/bzGG1n5pQ0/7XTicOHQk4kfyR3aYrV1HuP5bkP655LLJvhAMbRlga7/DhuxIpXOt6mzxcH+ltU+2PIBMxkLvs6W+0eaNHPlbEX7DdO8qpCG+Bstt6S9ubs3ejEZ7q6XXu2XaEQiOMER01Ei5sSCiShOumubh+056eB23MMH6YKYDhPRsvUpTYZEISf0F7tBL4Nh3+JhK6saEklJBY8b7H7p6Eaj0c1G7AeHV3Q6iOMOIqPZgexQnk+GN0cY70aYdCOc741w3o1wMRlGmk0payf0yXDYvWtvxirMZV0w3Wb+GAVRyo8/GtmS4yjWPdUFG2Sxr00Wq+e2nbG/sRvDb2jzCrrEHZazp9E+GHlwNdKSD+cd9+Y9H96Yl189eN7bJpr0JprcXODksxYYb1naOnDZieTa9uslNQ9KnW5Lt3f2Hk2c502ENms0gd37SlDclYGBZnaNTHCnV+216G4/aI6qB91t0oG21I6iAl+jtmVFvJqAxAMxj8EPZFX5O5t1JyVx7Nj6uBm6rv98iiYs3P6xyUvuxdm0IxfIrAlEVdHd2do3Srtn2D64yOLSIf3NmX60+hgFmc/ypfdEFHKOBXfhYhgF68HuQu9A29Om6VQQlOZi6fTDPc17FyfFZSKIwmUyROu/EllVi6l4TtEQy7gnTMb/qfn/AJA1i/HTIa+nWcbo/8cyxv/Hl9GFgTuW0W2o9y+jaRqX8Vl4EhHLydOreNVyeiUU392YfhCVDEtaaHsoGt91x7Z7B6bUbrV3BYSbH15juKRYxslfpDbEaKr6O1xj0fKARbu3UHTnM6j29K8Vk3RBy6LZgHoSvdO+P1eiO8O442rwr2sRdxr2r2oR4/vwXCe9TJSIIGXF0yvR23nj1i/2r1vc3sZgIEy3fbzu7cldLL4RoBvO1pPNOBHxaoOYjq/p37/9TwAAAP//3xa1ejE1AAA=
data:
  format: "1"
  junit.xml: |
    <?xml version="1.0" encoding="UTF-8"?>
    <testsuites name="flightgate.pre" tests="23" failures="4" errors="1" time="0.000">
      <testsuite name="flightgate.pre" tests="23" failures="4" errors="1" time="0.000" skipped="5" timestamp="2026-06-01T12:00:00">
        <properties>
          <property name="verdict" value="no-go"></property>
          <property name="headline" value="NO-GO, 1 check skipped by --skip (nfs)"></property>
          <property name="pools" value="worker"></property>
          <property name="cluster.id" value="00000000-0000-4000-8000-000000000000"></property>
          <property name="cluster.version" value="4.21.5"></property>
          <property name="flightgate.version" value="dev"></property>
        </properties>
        <testcase classname="flightgate.pre.nodes" name="cni" time="0.000">
          <failure type="PodCannotReturn" message="Node worker-1: DaemonSet openshift-ovn-kubernetes/ovnkube-node does not tolerate the taint NodeWithImpairedVolumes=true:NoSchedule on worker-1, so its CNI pod ovnkube-node-c4vn2 will not be replaced">UNKNOWN  cni
             nodefacts: worker-1: --node-facts holds nothing for it
             # run `flightgate probe` on the node and add its output to --node-facts, or use --probe

    UNKNOWN  cni
             nodefacts: worker-2: --node-facts holds nothing for it
             # run `flightgate probe` on the node and add its output to --node-facts, or use --probe

    BLOCK  cni/PodCannotReturn: Node worker-1
           DaemonSet openshift-ovn-kubernetes/ovnkube-node does not tolerate the taint NodeWithImpairedVolumes=true:NoSchedule on worker-1, so its CNI pod ovnkube-node-c4vn2 will not be replaced
           # Fix what the taint stands for, then remove it.
           oc adm taint node worker-1 NodeWithImpairedVolumes-
           Caused by taints/ImpairedVolumes of Node worker-1
    </failure>
        </testcase>
        <testcase classname="flightgate.pre.nodes" name="taints" time="0.000">
          <failure type="ImpairedVolumes" message="Node worker-1: worker-1 has the taint NodeWithImpairedVolumes=true:NoSchedule, which has no timestamp and so counts as persistent">BLOCK  taints/ImpairedVolumes: Node worker-1
           worker-1 has the taint NodeWithImpairedVolumes=true:NoSchedule, which has no timestamp and so counts as persistent
           # Once no volume is stuck attaching to the node, remove the taint.
           oc adm taint node worker-1 NodeWithImpairedVolumes-
    </failure>
        </testcase>
        <testcase classname="flightgate.pre.nodes" name="csr" time="0.000"></testcase>
        <testcase classname="flightgate.pre.nodes" name="nodes" time="0.000"></testcase>
        <testcase classname="flightgate.pre.nodes" name="host" time="0.000">
          <failure type="DeviceAbsent" message="9 findings, the first on Node worker-0: worker-0: source mounts device at where, and that device is absent">UNKNOWN  host
             nodefacts: worker-1 and worker-2: --node-facts holds nothing for it
             # run `flightgate probe` on the node and add its output to --node-facts, or use --probe

    UNKNOWN  host
             nodefacts: worker-0: unread

    BLOCK  host/DeviceAbsent: Node worker-0
           worker-0: source mounts device at where, and that device is absent
           # Attach the device, correct its name, or remove the mount.
           oc debug node/worker-0 -- chroot /host lsblk --fs

    WARN   host/ConfigDiffers: Node worker-0
           worker-0: its disk holds name, and its annotation names rendered-worker-1
           # If the facts are older than the node&#39;s last update, gather them again. Otherwise read the log of the node&#39;s machine-config daemon.

    WARN   host/FileDrift: Node worker-0
           worker-0: content mismatch: path differs from name
           # This puts it back from the node&#39;s own copy of the config, and keeps the edited file in /var/tmp. If the edit is wanted, make it again in a MachineConfig.
           oc debug node/worker-0 -- chroot /host bash -c &#39;set -eo pipefail; t=$(mktemp); s=$(jq -er --arg p &#34;$0&#34; &#34;$2&#34; /etc/machine-config-daemon/currentconfig); d=${s#*,}; if [[ ${s%%,*} = *base64 ]]; then base64 -d &lt;&lt;&lt;&#34;$d&#34;; else printf %b &#34;${d//%/\\x}&#34;; fi | gzip -dcf &gt;&#34;$t&#34;; [ ! -e &#34;$0&#34; ] || cp -a &#34;$0&#34; &#34;$(mktemp -d -p /var/tmp)&#34;; [ ! -L &#34;$0&#34; ] || rm &#34;$0&#34;; mkdir -p &#34;${0%/*}&#34;; cat &#34;$t&#34; &gt;&#34;$0&#34;; chmod &#34;$1&#34; &#34;$0&#34;; rm &#34;$t&#34;&#39; path want &#39;.spec.config | first((.storage.files[]? | select(.path == $p) | .contents.source // &#34;,&#34;), (.systemd.units[]? | .name as $u | ., (.dropins[]? | .name = $u + &#34;.d/&#34; + .name) | select(&#34;/etc/systemd/system/&#34; + .name == $p) | &#34;base64,&#34; + (.contents // &#34;&#34; | @base64)))&#39;

    WARN   host/KernelArgumentDrift: Node worker-0
           worker-0: its boot entry lacks missingkernelarguments, which name sets
           # Add the argument again, then drain the node and reboot it.
           oc debug node/worker-0 -- chroot /host rpm-ostree kargs --append-if-missing=missingkernelarguments

    WARN   host/ForceFile: Node worker-0
           worker-0: /run/machine-config-daemon-force is left over
           # Remove it, unless that is what you want.
           oc debug node/worker-0 -- chroot /host rm /run/machine-config-daemon-force

    WARN   host/DeploymentStaged: Node worker-0
           worker-0: a staged deployment waits for its next boot
           # See what it holds. Unless it is wanted, discard it with rpm-ostree cleanup --pending.
           oc debug node/worker-0 -- chroot /host rpm-ostree status

    WARN   host/LayeredPackages: Node worker-0
           worker-0: its deployment layers packages and localpackages, and removes removed, and replaces replaced, which no extension explains
           # Remove them before the update, or move them into an extension or a layered image. The removal takes a drain and a reboot. Use rpm-ostree uninstall and rpm-ostree override reset on what this shows.
           oc debug node/worker-0 -- chroot /host rpm-ostree status --booted

    WARN   host/SELinuxPolicyChanged: Node worker-0
           worker-0: its SELinux policy selinuxchanged differs from the image&#39;s
           # See what was changed. Restore the policy from /usr/etc/selinux, and make the change at each boot from a unit, without -P.
           oc debug node/worker-0 -- chroot /host diff -rq /usr/etc/selinux /etc/selinux

    WARN   host/CertificateExpires: Node worker-0
           worker-0: its kubelet&#39;s client certificate expires at 2026-06-01T11:58:00Z, within a rollout of about 30m
           # Find the kubelet&#39;s pending certificate request and approve it. If there is none, read the kubelet&#39;s journal.
           oc get csr
    </failure>
        </testcase>
        <testcase classname="flightgate.pre.nodes" name="images" time="0.000">
          <error type="unknown" message="worker-0: the registries were not asked: unknown; worker-1 and worker-2: --node-facts holds nothing for it">UNKNOWN  images
             nodefacts: worker-0: the registries were not asked: unknown
             # correct that file, or run the probe as root

    UNKNOWN  images
             nodefacts: worker-1 and worker-2: --node-facts holds nothing for it
             # run `flightgate probe` on the node and add its output to --node-facts, or use --probe
    </error>
          <system-err>UNKNOWN  images
             nodefacts: worker-0: the registries were not asked: unknown
             # correct that file, or run the probe as root

    UNKNOWN  images
             nodefacts: worker-1 and worker-2: --node-facts holds nothing for it
             # run `flightgate probe` on the node and add its output to --node-facts, or use --probe
    </system-err>
        </testcase>
        <testcase classname="flightgate.pre.nodes" name="machines" time="0.000"></testcase>
        <testcase classname="flightgate.pre.workloads" name="drain" time="0.000">
          <failure type="ReplacementUnschedulable" message="Pod shop/web-1: worker-0 (1st of 3) will stall: budget shop/web needs 1 of 2 pods ready, and the replacement fits nowhere: 1 node lacks CPU, 4 are tainted, 1 is being drained">BLOCK  drain/ReplacementUnschedulable: Pod shop/web-1 on worker-0
           worker-0 (1st of 3) will stall: budget shop/web needs 1 of 2 pods ready, and the replacement fits nowhere: 1 node lacks CPU, 4 are tainted, 1 is being drained
           # Add a node that it can run on. Or:
           # For the rollout, let it go down to 0 ready pods
           oc patch poddisruptionbudget web -n shop --type=merge -p &#39;{&#34;spec&#34;:{&#34;minAvailable&#34;:0}}&#39;
    </failure>
        </testcase>
        <testcase classname="flightgate.pre.workloads" name="nfs" time="0.000">
          <skipped message="switched off by --skip">switched off by --skip</skipped>
        </testcase>
        <testcase classname="flightgate.pre.workloads" name="disruption" time="0.000"></testcase>
        <testcase classname="flightgate.pre.workloads" name="pods" time="0.000"></testcase>
        <testcase classname="flightgate.pre.workloads" name="storage" time="0.000"></testcase>
        <testcase classname="flightgate.pre.platform" name="webhooks" time="0.000"></testcase>
        <testcase classname="flightgate.pre.platform" name="pools" time="0.000"></testcase>
        <testcase classname="flightgate.pre.platform" name="machineconfig" time="0.000"></testcase>
        <testcase classname="flightgate.pre.platform" name="etcd" time="0.000"></testcase>
        <testcase classname="flightgate.pre.platform" name="operators" time="0.000"></testcase>
        <testcase classname="flightgate.pre.platform" name="version" time="0.000"></testcase>
        <testcase classname="flightgate.pre.platform" name="apis" time="0.000">
          <skipped message="only a minor update removes APIs">only a minor update removes APIs</skipped>
        </testcase>
        <testcase classname="flightgate.pre.platform" name="olm" time="0.000"></testcase>
        <testcase classname="flightgate.pre.platform" name="alerts" time="0.000">
          <skipped message="the alerts were not collected: the dump does not hold them; run against the live cluster, or save it with `flightgate snapshot`">the alerts were not collected: the dump does not hold them; run against the live cluster, or save it with `flightgate snapshot`</skipped>
        </testcase>
        <testcase classname="flightgate.pre.workloads" name="regressions" time="0.000">
          <skipped message="there is no baseline">there is no baseline</skipped>
        </testcase>
        <testcase classname="flightgate.pre.custom" name="named-by-role" time="0.000">
          <skipped message="no such MachineConfig is proposed">no such MachineConfig is proposed</skipped>
        </testcase>
      </testsuite>
    </testsuites>
  parts: "1"
  sha256: cbd0706ab370f0c0ef681bd09390e2a6a682898495500ad23f68c27b74245e25
  summary: |
    no-go, 1 check skipped by --skip (nfs): pre-flight of pool worker at 2026-06-01T12:00:00Z
    block taints: Node worker-1: worker-1 has the taint NodeWithImpairedVolumes=true:NoSchedule, which has no timestamp and so counts as persistent
    block host: Node worker-0: worker-0: source mounts device at where, and that device is absent
    block drain: Pod shop/web-1: worker-0 (1st of 3) will stall: budget shop/web needs 1 of 2 pods ready, and the replacement fits nowhere: 1 node lacks CPU, 4 are tainted, 1 is being drained
    unknown cni: worker-1: --node-facts holds nothing for it
    unknown host: worker-1 and worker-2: --node-facts holds nothing for it
    unknown images: worker-0: the registries were not asked: unknown
    block cni: Node worker-1: DaemonSet openshift-ovn-kubernetes/ovnkube-node does not tolerate the taint NodeWithImpairedVolumes=true:NoSchedule on worker-1, so its CNI pod ovnkube-node-c4vn2 will not be replaced
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/managed-by: flightgate
    flightgate/report: pre-worker
    flightgate/verdict: no-go
  name: pre-worker
  namespace: flightgate
