package probe

import (
	"io/fs"
	"syscall"

	"example.com/flightgate/cluster"
)

func roomAt(place string) (cluster.FileSystem, error) {
	var (
		room syscall.Statfs_t
		file syscall.Stat_t
	)
	if err := syscall.Statfs(place, &room); err != nil {
		return cluster.FileSystem{}, err
	}
	err := syscall.Stat(place, &file)
	block := int64(room.Bsize) //nolint:unconvert // It is narrower on s390x.
	// Root also has the blocks that are reserved for it.
	return cluster.FileSystem{
		Device: file.Dev, Bytes: int64(room.Blocks) * block, FreeBytes: int64(room.Bfree) * block, Inodes: int64(room.Files), FreeInodes: int64(room.Ffree),
	}, err
}

func ownerOf(info fs.FileInfo) int { return int(info.Sys().(*syscall.Stat_t).Uid) }
