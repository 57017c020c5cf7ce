package pools

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks/checktest"
)

func TestFixtures(t *testing.T) { checktest.Run(t, Check) }

func TestKindsThatAnOlderRoleLacksAreNoted(t *testing.T) {
	notes := checktest.Load(t, "testdata/older-role.yaml", Check.Kinds()...).Judge(t, Check).Checks[0].Notes
	for _, kind := range []string{"kubeletconfigs", "containerruntimeconfigs", "machineosconfigs"} {
		require.Contains(t, strings.Join(notes, "\n"), "Could not see "+kind)
	}
}
