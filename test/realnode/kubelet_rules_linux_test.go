package realnode

import (
	"bufio"
	"context"
	"flag"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"example.com/flightgate/internal/nodeconfig/nodefile"
	"example.com/flightgate/test/lab"
	"example.com/flightgate/test/samples"
)

var kubeletSeeds = flag.Int("seeds", 1, "number of draws of kubelet settings")

// Each seed draws, for each rule, a sample that breaks that rule and as few others as can be, and one sample of each
// group that flightgate passes. A test in nodefile shows that the samples reach every rule.
func TestKubeletRefusesWhatFlightgateBlocks(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("the real kubelet needs root")
	}
	k := newKubeletTrials(t)
	byRule, sound := sortSamples()
	for seed := range *kubeletSeeds {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		var faulty []samples.Settings
		for _, rule := range slices.Sorted(maps.Keys(byRule)) {
			faulty = append(faulty, byRule[rule][random.IntN(len(byRule[rule]))])
		}
		k.expectRefused(faulty)
		var passed []samples.Settings
		for _, i := range random.Perm(len(sound)) {
			passed = append(passed, sound[i][random.IntN(len(sound[i]))])
		}
		for _, batch := range batches(passed, func(batch []samples.Settings) bool { return len(blocking(batch...)) == 0 }) {
			k.expectStarted(batch)
		}
	}
	accepted, blocked, missed := k.accepted.Load(), k.blocked.Load(), k.missed.Load()
	t.Logf("%d rules, %d starts: the kubelet took %d samples and refused %d, of which flightgate missed %d", len(byRule), k.starts.Load(), accepted, blocked+missed, missed)
	assert.Positive(t, accepted)
	assert.Greater(t, blocked, 10*missed)
}

const (
	systemReserved = "1Gi"
	// labRelease is the minor of the OpenShift that has the lab's kubelet.
	labRelease = 21
)

func blocking(all ...samples.Settings) []nodefile.Problem {
	facts := nodefile.Inspect(nodefile.KubeletConf, samples.KubeletConf(all...))
	problems := append(facts.Problems, nodefile.ReservationProblems(facts.Kubelet, &nodefile.Sizing{Reserved: map[string]string{"memory": systemReserved}})...)
	return slices.DeleteFunc(problems, func(problem nodefile.Problem) bool {
		return problem.Kind != nodefile.KubeletRefuses || problem.Until > 0 && problem.Until <= labRelease
	})
}

// entryOrAmount matches what differs between the findings of one rule.
var entryOrAmount = regexp.MustCompile(`\.\S+,|up to \S+`)

func sortSamples() (byRule map[string][]samples.Settings, sound [][]samples.Settings) {
	byRule = map[string][]samples.Settings{}
	fewest := map[string]int{}
	for _, group := range samples.KubeletSettings() {
		var passed []samples.Settings
		for _, sample := range group {
			problems := blocking(sample)
			if len(problems) == 0 {
				passed = append(passed, sample)
			}
			for _, problem := range problems {
				rule := entryOrAmount.ReplaceAllString(problem.Message, "")
				if fewest[rule] == 0 || len(problems) < fewest[rule] {
					fewest[rule], byRule[rule] = len(problems), nil
				}
				if len(problems) == fewest[rule] {
					byRule[rule] = append(byRule[rule], sample)
				}
			}
		}
		if passed != nil {
			sound = append(sound, passed)
		}
	}
	return byRule, sound
}

// batches puts samples together that share no setting, since a start of the kubelet is slow.
func batches(all []samples.Settings, fits func([]samples.Settings) bool) (batches [][]samples.Settings) {
	for _, sample := range all {
		overlaps := func(other samples.Settings) bool {
			return slices.ContainsFunc(slices.Collect(maps.Keys(other)), func(key string) bool { _, has := sample[key]; return has })
		}
		i := slices.IndexFunc(batches, func(batch []samples.Settings) bool {
			return !slices.ContainsFunc(batch, overlaps) && fits(append(slices.Clone(batch), sample))
		})
		if i < 0 {
			i, batches = len(batches), append(batches, nil)
		}
		batches[i] = append(batches[i], sample)
	}
	return batches
}

type kubeletTrials struct {
	t                                 *testing.T
	dir                               string
	starts, accepted, blocked, missed atomic.Int32
}

// unreachable gives the kubelet a client, without which it checks less. Nothing listens in its network namespace.
const unreachable = `{kind: Config, apiVersion: v1, current-context: a, contexts: [{name: a, context: {cluster: a}}],
clusters: [{name: a, cluster: {server: "https://127.0.0.1:1"}}]}`

// newKubeletTrials starts a runtime of its own, so that no trial sees the real node's pods.
func newKubeletTrials(t *testing.T) *kubeletTrials {
	dir := filepath.Join(scratch, "trials")
	writeFile(t, dir+"/kubeconfig", unreachable, 0o600)
	runtime := exec.CommandContext(t.Context(), "containerd", "--config=testdata/containerd.toml", "--root="+dir+"/root", "--state="+dir+"/state", "--address="+dir+"/cri")
	_, err := lab.Spawn(runtime)
	require.NoError(t, err)
	lab.Eventually(t, func() error { return ctr(t, "--address="+dir+"/cri", "version") })
	return &kubeletTrials{t: t, dir: dir}
}

// expectRefused counts a sample of a batch as refused if the kubelet's validation names each setting at fault.
// The others get a start of their own.
func (k *kubeletTrials) expectRefused(faulty []samples.Settings) {
	var alone errgroup.Group
	alone.SetLimit(4)
	// A fault of decoding or of logging stops the kubelet before it validates, and would hide the others.
	validated := func(batch []samples.Settings) bool {
		return !slices.ContainsFunc(batch, func(sample samples.Settings) bool {
			return sample["logging"] != nil || nodefile.Inspect(nodefile.KubeletConf, samples.KubeletConf(sample)).Kubelet == nil
		})
	}
	for _, batch := range batches(faulty, validated) {
		var refusal string
		if len(batch) > 5 {
			refusal = k.start(batch...)
		}
		for _, sample := range batch {
			k.blocked.Add(1)
			problems := blocking(sample)
			if !slices.ContainsFunc(problems, func(problem nodefile.Problem) bool {
				return !strings.Contains(refusal, "invalid configuration: "+problem.Key+" ")
			}) {
				continue
			}
			alone.Go(func() error {
				assert.NotEmpty(k.t, k.start(sample), "the kubelet starts with %v, in spite of %v", sample, problems)
				return nil
			})
		}
	}
	require.NoError(k.t, alone.Wait())
}

// expectStarted halves a batch that is refused, until it has the samples that flightgate missed.
func (k *kubeletTrials) expectStarted(batch []samples.Settings) {
	switch refusal := k.start(batch...); {
	case refusal == "":
		k.accepted.Add(int32(len(batch)))
	case len(batch) == 1:
		k.missed.Add(1)
		k.t.Logf("missed %v: %s", batch[0], refusal)
	default:
		k.expectStarted(batch[:len(batch)/2])
		k.expectStarted(batch[len(batch)/2:])
	}
}

// isolated keeps a trial from the files and cgroups of the real node, which may run beside it.
const isolated = `set -e
mount -t tmpfs tmpfs /var/lib
mount -t tmpfs tmpfs /var/log
while read -r _ point type _; do
	case $type in cgroup*) mount -o remount,bind,ro "$point" ;; esac
done </proc/mounts
exec kubelet --config=/dev/stdin "$@"`

// start returns the kubelet's last words, or "" if it has started.
func (k *kubeletTrials) start(settings ...samples.Settings) (refusal string) {
	k.starts.Add(1)
	ctx, stop := context.WithTimeout(k.t.Context(), 2*time.Minute)
	defer stop()
	cmd := exec.CommandContext(ctx, "sh", "-c", isolated, "sh", "--kubeconfig="+k.dir+"/kubeconfig", "--container-runtime-endpoint=unix://"+k.dir+"/cri",
		"--node-ip="+nodeAddress, "--volume-plugin-dir=/var/lib/volumeplugins", "--system-reserved=cpu=500m,memory="+systemReserved)
	cmd.SysProcAttr = &syscall.SysProcAttr{Unshareflags: syscall.CLONE_NEWNS | syscall.CLONE_NEWNET}
	cmd.Stdin = strings.NewReader(string(samples.KubeletConf(settings...)))
	log, err := cmd.StderrPipe()
	if !assert.NoError(k.t, err) || !assert.NoError(k.t, cmd.Start()) {
		return ""
	}
	defer func() {
		stop()
		_ = cmd.Wait() // Its log says how it ended.
	}()
	var last string
	for lines := bufio.NewScanner(log); lines.Scan(); {
		last = lines.Text()
		if strings.Contains(last, "Started kubelet") || strings.Contains(last, "Starting to listen") {
			return ""
		}
		if strings.Contains(last, "command failed") || strings.HasPrefix(last, "Error: ") {
			return last
		}
	}
	k.t.Errorf("the kubelet neither started nor refused %v: %s", settings, last)
	return last
}
