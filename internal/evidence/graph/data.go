// Package graph reads the update service's graph data, and evaluates the risks that it declares as the CVO does.
package graph

import (
	"archive/tar"
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"gopkg.in/yaml.v3"
	"k8s.io/apimachinery/pkg/util/version"
)

// The public data has about 2,000 files and 3 MiB.
const (
	maxFileBytes = 1 << 20
	maxBytes     = 256 << 20
	maxFiles     = 50_000

	edgesDir, channelsDir = "blocked-edges", "channels"
)

var errTooLarge = fmt.Errorf("it has over %d files or %d MiB, which no graph data has", maxFiles, maxBytes>>20)

// data is what flightgate reads of the graph data.
type data struct {
	edges []edge
	// releases are those that a channel lists.
	releases []string
}

// edge is one file of blocked-edges. Without matching rules it removes its updates from the graph.
type edge struct {
	To, From, Name, URL, Message string
	FixedIn                      string `yaml:"fixedIn"`
	MatchingRules                []rule `yaml:"matchingRules"`

	from *regexp.Regexp
}

type rule struct {
	Type   string
	PromQL struct{ PromQL string }
}

// target returns the release that the edge leads to, if it is declared for updates from a release.
// The update service appends the architecture to both, and searches for the pattern anywhere in the name.
func (e edge) target(from, architecture string) (string, bool) {
	to, only, _ := strings.Cut(e.To, "+")
	return to, (only == "" || only == architecture) && e.from.MatchString(from+"+"+architecture)
}

// load reads a folder or a tar archive, which may be compressed.
func load(location string) (*data, error) {
	file, err := os.Open(location)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	found := &files{texts: map[string][]byte{}}
	if info.IsDir() {
		err = found.readFolder(os.DirFS(location))
	} else {
		err = found.readArchive(file)
	}
	if err != nil {
		return nil, err
	}
	return found.parse()
}

// files holds the texts by path.
type files struct {
	texts map[string][]byte
	size  int
}

func wanted(name string) bool {
	dir, base, extension := path.Base(path.Dir(name)), path.Base(name), path.Ext(name)
	// macOS puts a "._" file beside each one in an archive.
	return base == "version" || (dir == edgesDir || dir == channelsDir) && (extension == ".yaml" || extension == ".yml") && !strings.HasPrefix(base, ".")
}

func (f *files) add(name string, content io.Reader) error {
	text, err := io.ReadAll(io.LimitReader(content, maxFileBytes+1))
	f.texts[name], f.size = text, f.size+len(text)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", name, err)
	case len(text) > maxFileBytes:
		return fmt.Errorf("%s is larger than %d MiB", name, maxFileBytes>>20)
	case len(f.texts) > maxFiles || f.size > maxBytes:
		return errTooLarge
	}
	return nil
}

func (f *files) readFolder(root fs.FS) error {
	for _, dir := range []string{".", edgesDir, channelsDir} {
		entries, err := fs.ReadDir(root, dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		for _, entry := range entries {
			if name := path.Join(dir, entry.Name()); wanted(name) {
				if err := f.readFile(root, name); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (f *files) readFile(root fs.FS, name string) error {
	// Opening a pipe would wait for ever.
	if info, err := fs.Stat(root, name); err != nil || !info.Mode().IsRegular() {
		return cmp.Or(err, fmt.Errorf("%s is not a regular file", name))
	}
	file, err := root.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	return f.add(name, file)
}

func (f *files) readArchive(file io.Reader) error {
	buffered := bufio.NewReader(file)
	stream := &io.LimitedReader{R: buffered, N: maxBytes}
	if magic, _ := buffered.Peek(2); bytes.Equal(magic, []byte{0x1f, 0x8b}) {
		unpacked, err := gzip.NewReader(buffered)
		if err != nil {
			return err
		}
		stream.R = unpacked
	}
	for archive := tar.NewReader(stream); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			// gzip's checksum comes after the end of the archive.
			if _, err = io.Copy(io.Discard, stream); err == nil && stream.N > 0 {
				return nil
			}
		}
		switch {
		case stream.N <= 0:
			return errTooLarge
		case err != nil:
			return fmt.Errorf("it is neither a folder nor a whole tar archive: %w", err)
		case !wanted(header.Name) || header.Typeflag == tar.TypeDir:
		case header.Typeflag != tar.TypeReg && path.Base(header.Name) != "version":
			return fmt.Errorf("%s is not a regular file", header.Name)
		default:
			if err := f.add(path.Clean(header.Name), archive); err != nil {
				return err
			}
		}
	}
}

// root is the folder of the uppermost blocked-edges: an archive may have one around the data.
func (f *files) root(names []string) (root string, found bool) {
	for _, name := range names {
		if dir := path.Dir(name); path.Base(dir) == edgesDir && (!found || len(path.Dir(dir)) < len(root)) {
			root, found = path.Dir(dir), true
		}
	}
	return root, found
}

// parse refuses a file that it cannot read, since that may be the one with the risk.
func (f *files) parse() (*data, error) {
	names := slices.Sorted(maps.Keys(f.texts))
	root, found := f.root(names)
	if !found {
		return nil, errors.New("it holds no " + edgesDir + "/*.yaml")
	}
	if text, stated := f.texts[path.Join(root, "version")]; stated && !bytes.HasPrefix(text, []byte("1.")) {
		return nil, fmt.Errorf("its schema has the version %.20q, and this flightgate reads 1.x", bytes.TrimSpace(text))
	}
	parsed, patterns := &data{}, map[string]*regexp.Regexp{}
	for _, name := range names {
		var err error
		switch path.Dir(name) {
		case path.Join(root, edgesDir):
			err = parsed.addEdge(f.texts[name], patterns)
		case path.Join(root, channelsDir):
			var channel struct{ Versions []string }
			err = yaml.Unmarshal(f.texts[name], &channel)
			parsed.releases = append(parsed.releases, channel.Versions...)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return parsed, nil
}

func (d *data) addEdge(text []byte, patterns map[string]*regexp.Regexp) (err error) {
	var read edge
	if err := yaml.Unmarshal(text, &read); err != nil {
		return err
	}
	if _, err := version.ParseSemantic(read.To); err != nil || read.From == "" {
		return errors.New(`want a release in "to" and a pattern in "from"`)
	}
	if patterns[read.From] == nil {
		if patterns[read.From], err = regexp.Compile(read.From); err != nil {
			return err
		}
	}
	read.from = patterns[read.From]
	d.edges = append(d.edges, read)
	return nil
}
