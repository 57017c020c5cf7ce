package probe

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnImageIsNamedWithoutItsTransport(t *testing.T) {
	for _, prefix := range []string{
		"ostree-unverified-registry:", "ostree-remote-registry:rhcos:", "ostree-unverified-image:registry:", "ostree-unverified-image:docker://",
		"ostree-image-signed:docker://", "ostree-remote-image:rhcos:registry:", "ostree-unverified-image:containers-storage:",
	} {
		for _, image := range []string{"a.example/os:1", "registry:5000/os", "192.0.2.1/os"} {
			assert.Equal(t, image, imageOf(keyFile{"origin.container-image-reference": {prefix + image}}), prefix)
		}
	}
}
