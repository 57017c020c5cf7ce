package mco

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAReleaseKeepsItsName(t *testing.T) {
	for version, name := range map[string]string{"4.23.1": "4.23", "5.0.1": "5.0", "5.1": "5.1", "": "4.21"} {
		assert.Equal(t, name, ReleaseOf(version).String())
	}
}

func TestABackportCountsFromItsPatchRelease(t *testing.T) {
	for version, want := range map[string]bool{
		"4.17.99": false, "4.19.25": false, "4.19.26": true, "4.21.0": false, "4.21": true, "4.21.0-okd-scos.9": true, "4.22.0": true, "5.0.0": true,
	} {
		assert.Equal(t, want, ReleaseOf(version).ComparesUnitState(), version)
	}
}
