package host

import (
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence/probe"
	"example.com/flightgate/internal/report"
)

func TestFindingsOf500NodesAreOneEntryAndFitAConfigMap(t *testing.T) {
	const reportPart = 700 << 10
	d := newDisk(t, 2)
	for _, name := range []string{"/etc/chrony.conf", "/etc/packed", "/etc/systemd/system/agent.service", policy} {
		d.write(name, "edited")
	}
	d.remove("/dev/disk")
	one := inspect(d, scenario{}.asked(t))
	message, err := probe.TerminationMessage(one)
	require.NoError(t, err)
	assert.NotEmpty(t, message, "a pod's facts fit its status")

	var all []*cluster.Facts
	for range 500 {
		facts, host := *one, *one.Host
		facts.Name, facts.Host = "worker-"+strings.ToLower(rand.Text()), &host
		host.StaticHostname = facts.Name
		all = append(all, &facts)
	}
	judged := scenario{}.judge(t, all...)
	require.Len(t, judged.Checks[0].Findings, 2500)

	var text, packed bytes.Buffer
	require.NoError(t, report.Text(&text, judged, report.Style{}))
	assert.Equal(t, 1, strings.Count(text.String(), "\nBLOCK  host/FileDrift"), text.String())
	assert.Less(t, strings.Count(text.String(), "\n"), 70)

	packer := gzip.NewWriter(&packed)
	_, err = packer.Write([]byte(toJSON(t, judged)))
	require.NoError(t, err)
	require.NoError(t, packer.Close())
	t.Logf("%d bytes compressed", packed.Len())
	assert.Less(t, packed.Len(), reportPart/2)
}

// BenchmarkProbe runs the program, as over SSH, on a disk with as many files and processes as a busy node.
func BenchmarkProbe(b *testing.B) {
	binary := os.Getenv("FLIGHTGATE_BIN")
	if binary == "" {
		b.Skip("set FLIGHTGATE_BIN to the program")
	}
	d := newDisk(b, 2)
	var files []string
	for i := range 100 {
		name, content := fmt.Sprint("/etc/managed/", i), strings.Repeat(rand.Text(), 300)
		d.write(name, content)
		files = append(files, fmt.Sprintf(`- {path: %s, contents: {source: "data:;base64,%s"}}`, name, base64.StdEncoding.EncodeToString([]byte(content))))
	}
	d.apply(strings.Replace(currentConfig, "#files", strings.Join(files, "\n      "), 1))
	for i := range 2000 {
		d.write(fmt.Sprintf("/etc/package-%d/file-%d.conf", i/10, i), "")
		d.write(fmt.Sprint("/usr/bin/program-", i), "")
		d.write(fmt.Sprintf("/proc/%d/comm", 1000+i), "conmon\n")
	}
	d.write("/bin", "-> usr/bin")
	require.NoError(b, os.Rename(d.path("/proc/900"), d.path("/proc/9000")))
	for _, name := range []string{policy, "/usr" + policy} {
		require.NoError(b, os.Truncate(d.path(name), 8<<20))
	}
	var peak int64
	for b.Loop() {
		command := exec.Command(binary, "probe", "--root", d.root)
		output, err := command.Output()
		require.NoError(b, err)
		require.Contains(b, string(output), "rendered-worker-1")
		peak = max(peak, command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
		b.ReportMetric(float64(len(output))/1e3, "kB-facts")
	}
	b.ReportMetric(float64(peak)*1024/1e6, "MB-peak")
}
