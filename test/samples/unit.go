package samples

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Unit is a unit file with its drop-ins, in order.
type Unit struct {
	Name, File string
	DropIns    []string
}

// unitLines has, for each type of unit, the lines that it may get. ID stands for the unit's name without its type.
var unitLines = []struct {
	section string
	// usual lines go into most unit files, and others into few.
	usual, others []string
}{
	{"Service", []string{"ExecStart=/bin/true"}, []string{
		"Type=<simple|oneshot|oneshot|forking|notify|dbus|one-shot>", "Restart=<no|always|on-success|on-failure|yes>",
		"RemainAfterExit=<yes|True|no|ture>", "BusName=org.example.ID", "ExecStart=", "ExecStop=</bin/true|>",
		`Exec<Start|StartPre|Stop>=<|-><true|/bin/true|bin/true|./true|/bin/|"/bin/true"|"/bin/true|%h/true>`,
		`Exec<Start|StartPost>=<|-|+>/bin/echo <%n|%F|%%F|100%|"a b"|"a b|it's|'a "b'|a\"b|\;|";"|; /bin/true|$HOME|# note>`,
		"ExecStart=/bin/echo a \\\n<|# note\n>  b<| \\>", "WorkingDirectory=<||-></tmp|tmp|tmp|~>", "DynamicUser=<no|maybe>", "RootDirectory=<|srv>",
	}},
	{"Service", nil, []string{"Type=<oneshot|simple|dbus>", "RemainAfterExit=<yes|no>", "ExecStop=/bin/true", "Restart=<always|on-failure>"}},
	{"Service", []string{"ExecStart=/bin/true"}, []string{
		"<TimeoutStartSec|RestartSec>=<5|5s|1min 30s|1.5h|infinity|5 secs|5mins|-1>", "<Exec|execStart|ExecStarts|After|X-Note>=/bin/true", "/bin/true",
		`Environment=<A=b|"A=b c"|A=b c|A="b c" D=e|1A=b>`, "EnvironmentFile=<|-></etc/a|a>", "KillMode=<mixed|all>", "PrivateDevices=<on|enabled>",
		"[Unit]\n<After|Wants>=<network.target|network|a.service b.service|a.service,b.service>",
	}},
	{"Mount", []string{"What=/dev/sdz", "Where=/ID"}, []string{"Where=</ID/|//ID|/var/ID|/ID-a|ID>", "<What|Where>=", "Type=xfs", "Option=ro"}},
	{"Automount", []string{"Where=/ID"}, []string{"Where=</ID/|/var/ID>", "TimeoutIdleSec=60"}},
	{"Swap", []string{"What=/ID"}, []string{"What=</ID|/var/ID>", "Priority=1"}},
	{"Timer", nil, []string{
		"OnCalendar=<|daily|Mon *-*-* 02:00|*:0/15|Sat,Sun 10:00 UTC|2030-01-01|0 2 * * *|nightly|25:00|5min>",
		"On<Boot|UnitActive>Sec=<|15min|soon>", "OnClockChange=<yes|no>", "Persistent=true",
	}},
	{"Path", nil, []string{"Path<Exists|Changed>=<|/etc/a|etc/a>", "DirectoryNotEmpty=/etc", "MakeDirectory=no"}},
	{"Socket", nil, []string{"Listen<Stream|Datagram>=<|/run/ID|/run/ID>", "SocketMode=0600"}},
}

// Units returns a batch of units, each with a name of its own.
func Units(random *rand.Rand) (units []Unit) {
	for number := range 1000 {
		units = append(units, randomUnit(random, number))
	}
	return units
}

func randomUnit(random *rand.Rand, number int) Unit {
	// Services come most often, as they have most rules.
	kind := unitLines[max(0, random.IntN(len(unitLines)+5)-5)]
	id := fmt.Sprint("u", number)
	pick := func(line string) string {
		texts := expand(line)
		return strings.ReplaceAll(texts[random.IntN(len(texts))], "ID", id) + "\n"
	}
	text := func(usual []string) string {
		text := "[" + kind.section + "]\n"
		if random.IntN(15) == 0 {
			text = pick("<[" + strings.ToLower(kind.section) + "]|[" + kind.section + "|[" + kind.section + "] # note|# note>")
		}
		for _, line := range usual {
			if random.IntN(8) > 0 {
				text += pick(line)
			}
		}
		for range random.IntN(4) {
			text += pick(kind.others[random.IntN(len(kind.others))])
		}
		return text
	}
	unit := Unit{Name: id + "." + strings.ToLower(kind.section), File: pick("<||||[Unit]\nSuccessAction=none|[Unit]\nSuccessAction=reboot>") + text(kind.usual)}
	for random.IntN(4) == 0 {
		unit.DropIns = append(unit.DropIns, text(nil))
	}
	return unit
}
