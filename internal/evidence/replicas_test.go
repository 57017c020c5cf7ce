package evidence

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyTheTokenVolumesOwnNameIsMasked(t *testing.T) {
	for text, want := range map[string]string{
		"kube-api-access-a1b2c kube-api-access-zzzzz kube-api-access-a1b2c": "kube-api-access-\x00\x00\x00\x00\x00 kube-api-access-zzzzz kube-api-access-\x00\x00\x00\x00\x00",
		`kube-api-access-a","b":1`: `kube-api-access-a","b":1`,
		"kube-api-access-a":        "kube-api-access-a",
	} {
		masked := []byte(text)
		maskTokenVolume(masked)
		assert.Equal(t, want, string(masked))
	}
}
