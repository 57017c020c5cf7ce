package dump

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"example.com/flightgate/cluster"
)

// on is an object that was created on a day of June 2026, at 11:00.
func on(day int, apiVersion, kind, name string, more ...string) string {
	created := fmt.Sprintf(`"metadata": {"creationTimestamp": "2026-06-%02dT11:00:00Z", `, day)
	return strings.Replace(manifest(apiVersion, kind, name, more...), `"metadata": {`, created, 1)
}

func podsOn(day int, names ...string) []string {
	var pods []string
	for _, name := range names {
		pods = append(pods, on(day, "v1", "Pod", name))
	}
	return pods
}

func plainList(items ...string) string { return listOf("v1", "", items...) }

func gatherOn(day int, pods map[string][]string) tree {
	root := fmt.Sprintf("must-gather.local.%d/", day)
	files := tree{
		root + "timestamp": fmt.Sprintf("2026-06-%02d 12:00:00.1 +0000 UTC m=+0.1\n", day),
		root + "image/cluster-scoped-resources/core/nodes/a.yaml": node("a"),
	}
	for namespace, items := range pods {
		files[root+"image/namespaces/"+namespace+"/core/pods.yaml"] = listOf("v1", "Pod", items...)
	}
	return files
}

func namesOf(snapshot *cluster.Snapshot, kind cluster.Kind) string {
	names := []string{string(snapshot.Coverage(kind).State)}
	for _, object := range snapshot.Objects(kind) {
		names = append(names, object.GetName())
	}
	return strings.Join(names, " ")
}

func TestTheNewestWholeListWins(t *testing.T) {
	type wants map[cluster.Kind]string
	dns, etcd := on(1, "v1", "Pod", "openshift-dns/dns"), on(1, "v1", "Pod", "openshift-etcd/etcd")
	stuck, fresh := on(1, "v1", "Pod", "shop/stuck"), on(2, "v1", "Pod", "bank/fresh")
	budget := func(day int, name string) string { return on(day, "policy/v1", "PodDisruptionBudget", name) }
	beating := manifest("v1", "Node", "a", `"status": {"conditions": [{"type": "Ready", "lastHeartbeatTime": "2026-06-02T11:00:00Z"}]}`)
	tick := plainList(on(2, "v1", "Event", "shop/tick"))
	monday := gatherOn(1, map[string][]string{"openshift-dns": {dns}, "openshift-etcd": {etcd}, "shop": {stuck}}).with(tree{
		"must-gather.local.1/image/namespaces/shop/policy/poddisruptionbudgets.yaml": listOf("policy/v1", "PodDisruptionBudget", budget(1, "shop/db")),
	})
	more := func(folder string) tree {
		return tree{folder + "/pods.yaml": plainList(dns, etcd), folder + "/poddisruptionbudgets.policy.yaml": plainList(), folder + "/events.yaml": tick}
	}
	worker := func(day int, name string) string {
		return strings.Replace(on(day, "v1", "Node", name), `"metadata": {`, `"metadata": {"labels": {"role": "worker"}, `, 1)
	}
	pool := func(count string) string {
		return manifest("machineconfiguration.openshift.io/v1", "MachineConfigPool", "worker",
			`"spec": {"nodeSelector": {"matchLabels": {"role": "worker"}}}, "status": {"machineCount": `+count+`}`)
	}
	for name, c := range map[string]struct {
		files tree
		hour  int
		wants wants
	}{
		"more, a day later":     {monday.with(more("more")), 11, wants{cluster.Pods: "complete dns etcd", cluster.Budgets: "complete"}},
		"more, within the tree": {monday.with(more("must-gather.local.1/image/more")), 11, wants{cluster.Pods: "complete dns etcd"}},
		"more, with its requests and time": {monday.with(tree{
			"new/timestamp": "2026-06-02 13:00:00 +0000\n", "new/pods.yaml": "# oc get pods -A\n" + plainList(dns),
			"new/poddisruptionbudgets.yaml": "# oc get poddisruptionbudgets -A\n" + plainList() + "Error from server (Forbidden): no\n",
		}), 13, wants{cluster.Pods: "complete dns", cluster.Budgets: "partial db"}},
		"more, whose list failed": {monday.with(more("more")).with(tree{"more/pods.yaml": ""}), 11,
			wants{cluster.Pods: "partial dns etcd stuck"}},
		"more, older than the must-gather": {
			gatherOn(2, map[string][]string{"shop": nil}).with(tree{"more/pods.yaml": plainList(dns, stuck), "more/jobs.batch.yaml": plainList()}), 12,
			wants{cluster.Pods: "complete dns"}},
		"two must-gathers": {monday.with(gatherOn(2, map[string][]string{"shop": nil})), 12, wants{cluster.Pods: "partial dns etcd"}},
		"a list of every namespace": {monday.with(tree{"later/all.yaml": plainList(dns, etcd, on(2, "v1", "Event", "shop/tick"))}), 11,
			wants{cluster.Pods: "complete dns etcd", cluster.Budgets: "partial db"}},
		"a list of one namespace": {monday.with(tree{"later/pods.yaml": plainList(podsOn(2, "shop/web")...)}), 11, wants{cluster.Pods: "partial dns etcd web"}},
		"a list with a selector": {monday.with(tree{"later/pods.yaml": plainList(podsOn(2, "shop/web", "bank/api")...)}), 11,
			wants{cluster.Pods: "partial api dns etcd stuck web"}},
		"one object": {monday.with(tree{"later/pod.yaml": podsOn(2, "shop/web")[0]}), 11, wants{cluster.Pods: "partial dns etcd stuck web"}},
		"two files in one folder": {tree{"z-monday.json": plainList(node("a"), node("b"), dns, stuck), "a-tuesday.json": plainList(beating, dns, fresh)}, 11,
			wants{cluster.Pods: "complete fresh dns", cluster.Nodes: "complete a"}},
		"overlapping parts in one folder": {tree{"1.json": plainList(node("a"), node("b"), dns, stuck), "2.json": plainList(node("a"), dns, fresh)}, 11,
			wants{cluster.Pods: "complete fresh dns stuck", cluster.Nodes: "complete a b"}},
		"one script, run twice": {tree{
			"1/pods.yaml": plainList(dns, stuck), "1/pdb.yaml": plainList(budget(1, "shop/db")), "2/pods.yaml": plainList(dns, fresh), "2/pdb.yaml": plainList(),
		}, 11, wants{cluster.Budgets: "complete"}},
		"parts of one dump": {tree{"a/pdb.yaml": plainList(budget(1, "shop/db")), "b/pdb.yaml": plainList(budget(2, "bank/api"), budget(2, "mail/smtp"))}, 11,
			wants{cluster.Budgets: "complete api smtp db"}},
		"fewer nodes than their pool counts": {tree{
			"1/all.yaml": plainList(worker(1, "a"), worker(1, "b"), worker(1, "c"), pool("3")), "2/nodes.yaml": plainList(worker(2, "a"), worker(1, "b")),
		}, 11, wants{cluster.Nodes: "complete a b c"}},
	} {
		t.Run(name, func(t *testing.T) {
			for _, path := range []string{c.files.write(t), saveFile(t, "a.tar", c.files.tar(t))} {
				snapshot := mustLoad(t, optionsFor(path))
				assert.Equal(t, time.Date(2026, 6, 2, c.hour, 0, 0, 0, time.UTC), snapshot.Time)
				for kind, want := range c.wants {
					assert.Equal(t, want, namesOf(snapshot, kind), kind.Info().ID)
				}
			}
		})
	}
}

func TestTheNewerCopyWinsInAnyOrderAndAlsoAsASnapshot(t *testing.T) {
	web := func(phase string) string { return on(1, "v1", "Pod", "shop/web", `"status": {"phase": "`+phase+`"}`) }
	older := gatherOn(1, map[string][]string{"shop": append(podsOn(1, "shop/stuck"), web("Pending"))}).write(t)
	newer := gatherOn(2, map[string][]string{"shop": {web("Running")}}).write(t)
	saved := func(path string) string {
		var text strings.Builder
		assert.NoError(t, SaveAs(&text, "a.json", mustLoad(t, optionsFor(path)), "test"))
		return filepath.Join(tree{"a.json": text.String()}.write(t), "a.json")
	}
	for _, paths := range [][]string{{older, newer}, {newer, older}, {saved(newer), older}, {newer, saved(older)}, {saved(newer), saved(older)}} {
		snapshot := mustLoad(t, optionsFor(paths...))
		assert.Equal(t, 2, snapshot.Time.Day())
		assert.Equal(t, "partial web", namesOf(snapshot, cluster.Pods))
		assert.True(t, snapshot.Coverage(cluster.Pods).Covers("shop"))
		assert.EqualValues(t, "Running", cluster.Pods.Get(snapshot, "shop", "web").Status.Phase)
	}
}
