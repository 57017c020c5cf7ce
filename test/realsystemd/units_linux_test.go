package realsystemd

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/internal/nodeconfig/nodefile"
	"example.com/flightgate/test/lab/tools"
	"example.com/flightgate/test/samples"
)

var seeds = flag.Int("seeds", 1, "number of batches of random units")

func TestSystemdRefusesWhatFlightgateBlocks(t *testing.T) {
	if testing.Short() {
		t.Skip("needs systemd-analyze")
	}
	var accepted, blocked, missed, warned int
	for seed := range *seeds {
		units := samples.Units(rand.New(rand.NewPCG(uint64(seed), 0)))
		dir := t.TempDir()
		output := verify(t, dir, units)
		for _, unit := range units {
			var parts []*nodefile.UnitPart
			for i, text := range append([]string{unit.File}, unit.DropIns...) {
				facts := nodefile.InspectUnit(unit.Name, text)
				parts = append(parts, facts.Unit)
				// systemd reads no drop-in of a file that it gave up on.
				if len(facts.Problems) > 0 && parts[0].Fatal == nil {
					warned++
					assert.True(t, strings.Contains(output, fileOf(dir, unit, i)+":"), "seed %d: systemd has nothing to say of\n%s\n%v", seed, text, facts.Problems)
				}
			}
			problems := nodefile.UnitProblems(unit.Name, parts[0], parts[1:])
			refused := regexp.MustCompile(`Unit ` + regexp.QuoteMeta(unit.Name) + ` (has a bad unit file setting|failed to load properly)`).MatchString(output)
			switch {
			case slices.ContainsFunc(problems, func(problem nodefile.Problem) bool { return problem.Kind == nodefile.UnitRefused }):
				blocked++
				assert.True(t, refused, "seed %d: systemd loads %q\n%v", seed, unit, problems)
			case refused:
				missed++
				t.Logf("seed %d: missed %q", seed, unit)
			default:
				accepted++
			}
		}
	}
	t.Logf("systemd loaded %d units and refused %d, of which flightgate missed %d; %d files were warned of", accepted, blocked+missed, missed, warned)
	assert.Positive(t, accepted)
	assert.Positive(t, warned)
	assert.Greater(t, blocked, 20*missed)
}

// fileOf counts the unit file as 0, and its drop-ins from 1.
func fileOf(dir string, unit samples.Unit, i int) string {
	if i == 0 {
		return filepath.Join(dir, unit.Name)
	}
	return filepath.Join(dir, unit.Name+".d", fmt.Sprintf("%02d.conf", i))
}

// verify loads the units and starts none of them.
func verify(t *testing.T, dir string, units []samples.Unit) string {
	cmd := analyze(t)
	cmd.Args = append(cmd.Args, "verify", "--man=no")
	for _, unit := range units {
		for i, text := range append([]string{unit.File}, unit.DropIns...) {
			require.NoError(t, os.MkdirAll(filepath.Dir(fileOf(dir, unit, i)), 0o755))
			require.NoError(t, os.WriteFile(fileOf(dir, unit, i), []byte(text), 0o644))
		}
		cmd.Args = append(cmd.Args, fileOf(dir, unit, 0))
	}
	// This hides the machine's own units.
	cmd.Env = append(cmd.Env, "SYSTEMD_UNIT_PATH="+dir, "SYSTEMD_LOG_TARGET=console")
	output, err := cmd.CombinedOutput()
	require.Equal(t, 1, cmd.ProcessState.ExitCode(), "%v\n%s", err, output)
	return string(output)
}

func analyze(t *testing.T) *exec.Cmd {
	if program, err := exec.LookPath("systemd-analyze"); err == nil {
		return exec.CommandContext(t.Context(), program)
	}
	root, err := tools.Debian(t.Context(), "systemd", "libsystemd-shared", "libapparmor1", "libip4tc2", "libkmod2")
	require.NoError(t, err, "without apt, put systemd-analyze on PATH")
	libraries, _ := filepath.Glob(root + "/usr/lib/*-linux-*")
	private, _ := filepath.Glob(root + "/usr/lib/*-linux-*/systemd")
	cmd := exec.CommandContext(t.Context(), root+"/usr/bin/systemd-analyze")
	cmd.Env = []string{"LD_LIBRARY_PATH=" + strings.Join(append(libraries, private...), ":")}
	return cmd
}
