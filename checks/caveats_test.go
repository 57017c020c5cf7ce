package checks

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/cluster"
)

func TestCaveatsOfOneFlagShareAPhrase(t *testing.T) {
	shared := &Prerequisite[int]{Compute: func(pass *Pass) (int, error) {
		pass.Caveat(Caveat{Subject: "fans", Flag: "--probe"})
		return 0, nil
	}}
	stating := func(id string, caveats ...Caveat) Check {
		return Check{ID: id, Run: func(pass *Pass) error {
			for _, caveat := range caveats {
				pass.Caveat(caveat)
			}
			_, err := shared.Get(pass)
			return err
		}}
	}
	disks := Caveat{Subject: "disks", Flag: "--probe"}
	runner := Runner{Checks: []Check{stating("a", disks, disks, Caveat{Subject: "backups"}), stating("b", disks)}}
	report, err := runner.Run(t.Context(), cluster.NewBuilder().Build("", time.Time{}), Request{})
	require.NoError(t, err)
	require.Equal(t, "go, disks and fans not checked (--probe), backups not checked", report.Outcome())
	require.Equal(t, StatusPass, report.Checks[0].Status)
	require.Len(t, report.Checks[0].Caveats, 3)
}
