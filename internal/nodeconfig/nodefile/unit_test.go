package nodefile

import (
	"math/rand/v2"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/flightgate/test/samples"
)

func problemsOfWhole(unit samples.Unit) []Problem {
	var file *UnitPart
	if unit.File != "" {
		file = InspectUnit(unit.Name, unit.File).Unit
	}
	var dropIns []*UnitPart
	for _, text := range unit.DropIns {
		dropIns = append(dropIns, InspectUnit(unit.Name, text).Unit)
	}
	return UnitProblems(unit.Name, file, dropIns)
}

// test/realsystemd gives this batch to systemd.
func TestSamplesReachEveryUnitRule(t *testing.T) {
	var reached string
	for _, unit := range samples.Units(rand.New(rand.NewPCG(0, 0))) {
		for _, problem := range problemsOfWhole(unit) {
			if problem.Kind == UnitRefused {
				reached += path.Ext(unit.Name) + " " + problem.Message + "\n"
			}
		}
	}
	wanted := []string{"section header", "quote open", "bare name", "unknown specifier", "WorkingDirectory", "RootDirectory", "DynamicUser"}
	for _, rule := range unitRules {
		wanted = append(wanted, rule.ext+" "+rule.message)
	}
	for _, message := range wanted {
		assert.True(t, strings.Contains(reached, message), message)
	}
}

func TestInspectUnit(t *testing.T) {
	for _, c := range [][2]string{
		{"\ufeff[Unit]\r\nAfter=a.service dev-sdb.device b@%i.service\r\n[X-Site]\nanything\n[Service]\nX-Owner=a\nPrivateTmp=disconnected\nRestartMode=direct\nMemoryLimit=1G", ""},
		{"[Service]\nExecStart=/bin/sh -c \"a; \\\n# note\n  b\"\nTimeoutSec=1h 30min\nEnvironment=\"A=b c\" D=", ""},
		{"[Service]\nDescription=a\nStartLimitIntervalSec=0", ""},
		{"Type=simple\n[Service]", "ignored:1: .*before its first section"},
		{"[service]\nType=simple", `ignored:1:service .*write \[Service\]`},
		{"[Timer]\nOnBootSec=1", `ignored:1:Timer .*unknown section`},
		{"[Service]\n\n/bin/true", "ignored:3: .*no ="},
		{"[Service]\nExecstart=/bin/true", "ignored:2:Service.Execstart .*write ExecStart"},
		{"[Service]\nWantedBy=multi-user.target", `ignored:2:Service.WantedBy .*move it to \[Install\]`},
		{"[Service]\nType=oneshot # once", "ignored:2:Service.Type .*one of simple"},
		{"[Unit]\nAfter=crio", "ignored:2:Unit.After .*whole unit names"},
		{"[Service]\nExecStartPre=-./a", "ignored:2:Service.ExecStartPre"},
	} {
		assertProblems(t, c[1], InspectUnit("a.service", c[0]).Problems, c[0])
	}
}

func TestUnitPrograms(t *testing.T) {
	part := InspectUnit("a.service", "[Service]\n#ExecStart=/bin/x\nExecStartPre=-\"/bin/a\" ; /bin/b\nExecStart=bash \\\n /etc/c.sh").Unit
	assert.Equal(t, []string{"/bin/a", "/bin/b"}, part.Programs)
	assert.Equal(t, []string{"/etc/c.sh"}, part.Arguments)
}

func TestUnitProblems(t *testing.T) {
	const start = "[Service]\nExecStart=/bin/true\n"
	for _, c := range []struct{ name, file, dropIn, want string }{
		{"a.service", start, "[Service]\nExecStart=\n" + start, ""},
		{"a.service", start, start, "unit.*more than one ExecStart"},
		{"a.service", start, start + "Type=oneshot", ""},
		{"a.service", start, "[Service", "ignored.*no further than line 1"},
		{"a.service", "[Service", start, "unit:1:.*section header"},
		// The operating system brings these unit files.
		{"a.service", "", start + start, ""},
		{"a.timer", "", "[Timer]\nPersistent=true", ""},
		{"crio.service", "", "[Service]\nNice=1", ""},
		{"crio.service", "", start, "unit.*more than one ExecStart"},
		{"crio.service", "", "[Service]\nExecStart=", "unit.*no ExecStart"},

		{`var-my\x2ddata.mount`, "[Mount]\nWhat=/dev/sdb\nWhere=/var/my-data/", "", ""},
		{"var-my-data.mount", "[Mount]\nWhat=/dev/sdb\nWhere=/var/my-data", "", "unit.*not named after"},
	} {
		assertProblems(t, c.want, problemsOfWhole(samples.Unit{Name: c.name, File: c.file, DropIns: []string{c.dropIn}}), c)
	}
}

func FuzzUnit(f *testing.F) {
	f.Add("[Service]\nExecStart=-/bin/a 'b' \\\n ; c\nOnCalendar=*:0\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"a.service", "a.timer", "a.mount"} {
			assert.LessOrEqual(t, len(InspectUnit(name, text).Problems), maxUnitProblems)
			assert.LessOrEqual(t, len(problemsOfWhole(samples.Unit{Name: name, File: text, DropIns: []string{text}})), 2)
		}
	})
}
