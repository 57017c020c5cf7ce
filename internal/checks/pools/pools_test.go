package pools

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks/checktest"
)

func TestFixtures(t *testing.T) { checktest.Run(t, Check) }

func TestEachKindThatARoleLacksIsAGap(t *testing.T) {
	var kinds []string
	for _, gap := range checktest.Load(t, "testdata/older-role.yaml", Check.Kinds()...).Judge(t, Check).Checks[0].Gaps {
		kinds = append(kinds, gap.Kind)
	}
	require.ElementsMatch(t, []string{"kubeletconfigs", "containerruntimeconfigs", "machineosconfigs"}, kinds)
}
