package probe

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

// The sample was written from that release's types, with every field of the host and the images filled in.
func TestReleasedFactsOfTheHostAndImagesAreReadWhole(t *testing.T) {
	const path = "testdata/facts-8ec8d27.json"
	facts, err := ReadFiles(path)
	require.NoError(t, err)
	again, err := json.Marshal(facts[0])
	require.NoError(t, err)
	sample, err := os.ReadFile(path)
	require.NoError(t, err)
	require.JSONEq(t, string(sample), string(again))
}
