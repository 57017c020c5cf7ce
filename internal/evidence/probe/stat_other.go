//go:build !linux

package probe

import (
	"errors"
	"io/fs"

	"example.com/flightgate/cluster"
)

func roomAt(string) (cluster.FileSystem, error) { return cluster.FileSystem{}, errors.ErrUnsupported }

func ownerOf(fs.FileInfo) int { return 0 }
