package drain

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/internal/rolloutplan"
)

func TestTheEstimateLearnsFromTheLastThreeHistories(t *testing.T) {
	text := "kind: MachineConfigPool\nmetadata: {name: worker}\nspec: {nodeSelector: {matchLabels: {role: worker}}}\n---\nkind: Node\nmetadata: {name: worker-0, labels: {role: worker}}"
	for name, seconds := range map[string]string{"a": "3000", "b": "3000", "c": "600", "d": "900", "e": "1200", "f": "0"} {
		text += "\n---\nkind: PastRollout\nmetadata: {name: " + name + "}\nturnSeconds: {worker: " + seconds + "}"
	}
	path := filepath.Join(t.TempDir(), "cluster.yaml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	pool := checktest.Load(t, path, Check.Kinds()...).Judge(t, Check).Plan.Pools[0]
	require.Equal(t, []any{900, rolloutplan.FromLastRollout}, []any{pool.RebootSeconds, pool.RebootSource})
}
