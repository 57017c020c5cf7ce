package probe

import (
	"context"
	"io/fs"
	"os"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence/probe/registry"
	"example.com/flightgate/internal/nodeconfig/pull"
)

// askRegistries dials nothing without a request.
func askRegistries(ctx context.Context, root string, request *pull.Request) *cluster.ImageFacts {
	if request == nil {
		return nil
	}
	return registry.Ask(ctx, registryNode(root), *request)
}

func registryNode(root string) registry.Node {
	node := tree(root)
	return registry.Node{
		Read: func(name string) ([]byte, error) {
			text, err := node.read(name)
			if absent(err) {
				return nil, &fs.PathError{Op: "read", Path: name, Err: fs.ErrNotExist}
			}
			return text, err
		},
		List: func(dir string) (names []string, err error) {
			entries, err := at(node, dir, os.ReadDir)
			if absent(err) {
				return nil, nil
			}
			for _, entry := range entries {
				names = append(names, entry.Name())
			}
			return names, err
		},
	}
}
