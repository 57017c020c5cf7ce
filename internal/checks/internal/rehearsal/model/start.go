package model

import (
	"fmt"
	"regexp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/utils/ptr"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

// rootCA is a ConfigMap of every namespace. A list without it is taken to be incomplete.
const rootCA = "kube-root-ca.crt"

// goneFromVolume matches what the kubelet says when it refreshes a volume whose source, or a key of it, has been deleted.
var goneFromVolume = regexp.MustCompile(`failed for volume "([^"]+)" ?: \[?((secret|configmap)s? "([^"]+)" not found|(?:configmap )?references non-existent (?:secret|config) key: [^\s,\]]+)`)

// WhyCannotStart returns why a pod that has been bound to a node never starts there, or nil.
func (m *Model) WhyCannotStart(pod *Pod) *Obstacle {
	for _, lack := range pod.Class.lacksImage {
		if pod.Info.lacks == nil && lack.nodes.Has(pod.Node.Index) {
			return lack.obstacle
		}
	}
	return pod.Info.lacks
}

// findMissingSources marks the pods whose replacements need a ConfigMap or a Secret that is gone.
func (m *Model) findMissingSources() {
	for _, event := range cluster.Events.All(m.Snapshot) {
		m.noteFailedMount(event)
	}
	var last *PodInfo
	for _, info := range m.Pods {
		// A pod that is newer than the capture may have a ConfigMap that is newer than the list.
		if info.Owner.Replaces == ReplaceNever || info.Health == Finished || info.CreationTimestamp.After(m.Snapshot.Time) {
			continue
		}
		if last != nil && last.NextClass == info.NextClass && info.Owner.Template != nil {
			info.lacks = last.lacks
		} else if info.lacks = m.lacksConfigMap(info); info.lacks == nil {
			info.lacks = info.Owner.unmountable
		}
		last = info
	}
}

func (m *Model) lacksConfigMap(info *PodInfo) *Obstacle {
	o, namespace := info.Owner, info.Namespace
	stated, injected := configMapsOf(&info.Spec), []string(nil)
	if o.Template != nil && (o.StatefulSet == nil || !o.partitioned(info)) {
		if o.hashed {
			injected = stated
		}
		stated = configMapsOf(&o.Template.Spec)
	}
	for i, name := range slices.Concat(stated, injected) {
		if cluster.ConfigMapNames.Get(m.Snapshot, namespace, name) != nil || !m.knowsConfigMaps(namespace) {
			continue
		}
		ref := cluster.Ref{Kind: "ConfigMap", Namespace: namespace, Name: name}
		obstacle := restoring(ref, info, "its "+ref.String()+" does not exist")
		if i >= len(stated) {
			obstacle.Doubt = "a webhook added that to the pod, and may not to the next"
		}
		return obstacle
	}
	return nil
}

func (m *Model) knowsConfigMaps(namespace string) bool {
	return m.covered(cluster.ConfigMapNames, namespace) && cluster.ConfigMapNames.Get(m.Snapshot, namespace, rootCA) != nil
}

// restoring offers no command that creates the object: with an empty one the pod would start, and do the wrong thing.
func restoring(ref cluster.Ref, user *PodInfo, why string) *Obstacle {
	obstacle := &Obstacle{
		Cause: ReplacementCannotStart, Object: ref, Why: "the replacement will not start: " + why,
		Advice:  fmt.Sprintf("Restore %s from its source before any of these pods stops: they may hold the last copy. This shows where it is used", ref),
		Command: checks.CommandOn("describe", user.Owner.Workload.Ref),
	}
	if user.Owner.Template == nil && len(user.Owner.kinds) == 0 && user.Owner.Ref.Kind != "VirtualMachineInstance" {
		obstacle.Doubt = user.Owner.Ref.String() + " may create it again with the pod"
		obstacle.Command = checks.CommandOn("describe", user.Ref())
	}
	return obstacle
}

// noteFailedMount takes the kubelet's word on a running pod, since Secrets are never read.
func (m *Model) noteFailedMount(event *corev1.Event) {
	about, seen := event.InvolvedObject, nodestate.LastSeen(event)
	if event.Reason != "FailedMount" || about.Kind != "Pod" || m.Snapshot.Age(seen) > nodestate.StillGoing {
		return
	}
	pod, said := cluster.Pods.Get(m.Snapshot, about.Namespace, about.Name), goneFromVolume.FindStringSubmatch(event.Message)
	if pod == nil || said == nil || about.UID != "" && about.UID != pod.UID || !cluster.PodReady(pod) {
		return
	}
	o := m.owners[ownerRef(pod)]
	if o == nil || o.unmountable != nil || o.startedSince(seen) || !o.stillMounts(pod, said[1]) {
		return
	}
	ref := cluster.Ref{Kind: "Secret", Namespace: pod.Namespace, Name: said[4]}
	switch {
	case said[3] == "configmap" && m.knowsConfigMaps(pod.Namespace):
		return
	case said[3] == "configmap":
		ref.Kind = "ConfigMap"
	case said[3] == "":
		ref = cluster.Pods.Ref(pod)
	}
	why := fmt.Sprintf("the kubelet can no longer mount the volume %s of %s (%s, last seen %s ago)", said[1], pod.Name, said[2], checks.Duration(m.Snapshot.Age(seen)))
	o.unmountable = restoring(ref, &PodInfo{Pod: pod, Owner: o}, why)
	if said[3] == "" {
		o.unmountable.Advice = "Put the key back before any of these pods stops: they may hold the last copy. This shows the volume's source"
	}
}

// startedSince reports whether one of the owner's pods has started after a time, which shows that its volumes mounted then.
func (o *Owner) startedSince(when time.Time) bool {
	return slices.ContainsFunc(o.Pods, func(info *PodInfo) bool {
		// A pod's Ready condition also moves when a probe fails, so its containers come first.
		started := cluster.PodCondition(info.Pod, corev1.PodReady).LastTransitionTime.Time
		for _, status := range info.Status.ContainerStatuses {
			if running := status.State.Running; running != nil && running.StartedAt.Time.Before(started) {
				started = running.StartedAt.Time
			}
		}
		return info.Health == Healthy && !started.Before(when)
	})
}

// stillMounts reports whether a new pod would have a volume of a running one. Admission adds the token's, which is not the owner's.
func (o *Owner) stillMounts(pod *corev1.Pod, name string) bool {
	named := func(volume corev1.Volume) bool { return volume.Name == name }
	mounted := slices.IndexFunc(pod.Spec.Volumes, named)
	if mounted < 0 || o.Template == nil || o.hashed {
		return mounted >= 0
	}
	stated := slices.IndexFunc(o.Template.Spec.Volumes, named)
	return stated >= 0 && equality.Semantic.DeepDerivative(o.Template.Spec.Volumes[stated], pod.Spec.Volumes[mounted])
}

// startKinds lists the evidence that says whether a pod's replacement would start.
func (m *Model) startKinds(info *PodInfo) (kinds []cluster.Kind) {
	spec := &info.NextClass.Spec
	if len(configMapsOf(spec)) > 0 || info.Owner.Template != nil && len(configMapsOf(&info.Owner.Template.Spec)) > 0 {
		kinds = append(kinds, cluster.ConfigMapNames)
	}
	if slices.ContainsFunc(spec.Volumes, func(v corev1.Volume) bool { return v.Secret != nil || v.ConfigMap != nil || v.Projected != nil }) {
		kinds = append(kinds, cluster.Events)
	}
	return kinds
}

// configMapsOf lists the ConfigMaps without which a pod does not start. The kubelet sets up only the volumes that a container mounts.
func configMapsOf(spec *corev1.PodSpec) (names []string) {
	need := func(name string, optional *bool) {
		if !ptr.Deref(optional, false) && name != "" {
			names = append(names, name)
		}
	}
	var mounted []string
	for _, containers := range [][]corev1.Container{spec.InitContainers, spec.Containers} {
		for i := range containers {
			for _, mount := range containers[i].VolumeMounts {
				mounted = append(mounted, mount.Name)
			}
			for _, source := range containers[i].EnvFrom {
				if ref := source.ConfigMapRef; ref != nil {
					need(ref.Name, ref.Optional)
				}
			}
			for _, variable := range containers[i].Env {
				if from := variable.ValueFrom; from != nil && from.ConfigMapKeyRef != nil {
					need(from.ConfigMapKeyRef.Name, from.ConfigMapKeyRef.Optional)
				}
			}
		}
	}
	for i := range spec.Volumes {
		switch volume := &spec.Volumes[i]; {
		case !slices.Contains(mounted, volume.Name):
		case volume.ConfigMap != nil:
			need(volume.ConfigMap.Name, volume.ConfigMap.Optional)
		case volume.Projected != nil:
			for _, source := range volume.Projected.Sources {
				if source.ConfigMap != nil {
					need(source.ConfigMap.Name, source.ConfigMap.Optional)
				}
			}
		}
	}
	return names
}
