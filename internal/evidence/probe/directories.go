package probe

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco/hostrule"
)

// maxListed bounds the names of all listings. A CoreOS node has under half as many.
const maxListed = 20000

// listed gives the depth to which directories are listed for a change that is not known yet: those where
// MachineConfigs put files, and where units find programs.
var listed = []struct {
	dir   string
	depth int
}{
	{"/", 1}, {"/usr", 1}, {"/usr/bin", 1}, {"/usr/sbin", 1}, {"/bin", 1}, {"/sbin", 1}, {"/usr/libexec", 2},
	{"/usr/lib", 1}, {"/usr/lib/systemd", 1}, {"/usr/lib/systemd/system", 1},
	{"/var", 1}, {"/var/lib", 1}, {"/var/lib/kubelet", 1}, {"/home", 1},
	{"/etc", 6}, {"/usr/local", 4}, {"/var/usrlocal", 4}, {"/opt", 3}, {"/var/opt", 3},
}

// survey notes what is at paths, by directory and name.
type survey struct {
	*host
	kinds map[string]map[string]cluster.PathKind
	whole map[string]bool
	count int
}

func (h *host) directories() (setFacts, error) {
	s := &survey{host: h, kinds: map[string]map[string]cluster.PathKind{}, whole: map[string]bool{}}
	if !h.request.OnlyPaths {
		for _, top := range listed {
			if kind, _ := s.walk(top.dir); kind == cluster.PathDirectory {
				s.list(top.dir, top.depth)
			}
		}
		for _, rule := range hostrule.BuiltIn() {
			for _, name := range rule.Paths {
				_, _ = s.walk(name) // The check says so if it needs a path that could not be read.
			}
		}
	}
	var failures error
	for _, name := range h.request.Paths {
		_, err := s.walk(name)
		failures = errors.Join(failures, err)
	}
	directories := map[string]cluster.Directory{}
	for dir, kinds := range s.kinds {
		names := func(kind cluster.PathKind) string {
			return strings.Join(slices.DeleteFunc(slices.Sorted(maps.Keys(kinds)), func(name string) bool { return kinds[name] != kind }), "/")
		}
		directories[dir] = cluster.Directory{
			Directories: names(cluster.PathDirectory), Programs: names(cluster.PathProgram), Files: names(cluster.PathFile), Absent: names(cluster.PathAbsent),
			Whole: s.whole[dir], ReadOnly: h.readOnly(dir),
		}
	}
	return func(facts *cluster.HostFacts) { facts.Directories = directories }, failures
}

// walk notes each step towards a path.
func (s *survey) walk(name string) (kind cluster.PathKind, err error) {
	dir, kind := "/", cluster.PathDirectory
	for step := range strings.SplitSeq(strings.Trim(path.Clean(name), "/"), "/") {
		if step == "" || kind != cluster.PathDirectory {
			break
		}
		if kind, err = s.kindOf(path.Join(dir, step)); err != nil {
			return cluster.PathUnknown, err
		}
		s.note(dir, step, kind)
		dir = path.Join(dir, step)
	}
	return kind, nil
}

func (s *survey) note(dir, name string, kind cluster.PathKind) {
	if s.kinds[dir] == nil {
		s.kinds[dir] = map[string]cluster.PathKind{}
	}
	s.kinds[dir][name] = kind
	s.count++
}

// list leaves out what it cannot read, which the check then does not know. It enters no link and no remote file system.
func (s *survey) list(dir string, depth int) {
	if depth == 0 || s.count > maxListed || s.remote(s.realPath(dir)) {
		return
	}
	entries, err := at(s.tree, dir, os.ReadDir)
	if err != nil || len(entries) > maxListed {
		return
	}
	s.note(dir, "", cluster.PathUnknown) // An empty directory has an entry too.
	whole, real := true, s.realPath(dir)
	for _, entry := range entries {
		name, kind := path.Join(dir, entry.Name()), cluster.PathDirectory
		if entry.Type().IsRegular() {
			var info fs.FileInfo
			if info, err = entry.Info(); err == nil {
				kind = kindOfFile(info)
			}
		} else if !entry.IsDir() {
			kind, err = s.kindOf(name)
		}
		if err != nil {
			whole, err = false, nil
			continue
		}
		s.note(dir, entry.Name(), kind)
		if entry.IsDir() && !s.remote(path.Join(real, entry.Name())) {
			s.list(name, depth-1)
		}
	}
	s.whole[dir] = whole
}

// kindOf takes a link that leads nowhere for a file, since no directory can be made in its place.
func (h *host) kindOf(name string) (cluster.PathKind, error) {
	info, err := at(h.tree, name, os.Stat)
	if err == nil {
		return kindOfFile(info), nil
	}
	if !absent(err) {
		return cluster.PathUnknown, err
	}
	if _, err := h.lstat(name); err == nil {
		return cluster.PathFile, nil
	}
	return cluster.PathAbsent, nil
}

func kindOfFile(info fs.FileInfo) cluster.PathKind {
	switch {
	case info.IsDir():
		return cluster.PathDirectory
	case info.Mode().IsRegular() && info.Mode()&0o111 != 0:
		return cluster.PathProgram
	}
	return cluster.PathFile
}

// readOnly goes by the node's mount table, since a pod's own view is read-only throughout.
func (h *host) readOnly(dir string) bool {
	dir = h.realPath(dir)
	mount := h.mountOf(dir)
	if booted, _ := h.booted(); booted != nil && len(mount.point) <= 1 {
		// The root of a deployment is immutable, and with composefs read-only, but for /etc and /var.
		return dir == "/" || under(dir, "/usr")
	}
	return mount.readOnly
}

func under(name, dir string) bool {
	return name == dir || dir == "/" || strings.HasPrefix(name, dir) && name[len(dir)] == '/'
}
