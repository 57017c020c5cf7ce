// Package read reads the objects of -f from files, folders and standard input.
package read

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/plaintext"
)

// Stdin is the file name of what was read from "-".
const Stdin = "standard input"

// extensions are those of the files that are read from a folder, in any letter case.
var extensions = []string{".yaml", ".yml", ".json", ".bu", ".butane"}

// templateExtensions are those of files that another tool turns into manifests. They are searched for node kinds, and not parsed.
var templateExtensions = []string{".j2", ".jinja", ".jinja2", ".tpl", ".tmpl", ".gotmpl", ".template", ".tftpl", ".envsubst", ".erb", ".in", ".jsonnet", ".libsonnet", ".cue", ".rcc", ".fcc"}

// Options say what to read.
type Options struct {
	// Paths are files, folders, or "-" for Stdin.
	Paths []string
	Stdin io.Reader
	// AllowEmpty accepts paths that hold nothing for MCO.
	AllowEmpty bool
	// ManyClusters says that the caller goes by PerCluster, so the limits on one cluster's change apply to each.
	ManyClusters bool
}

// Files is what the files hold. Apply is in order of kind and name, and two may have the same name: see Together.
type Files struct{ change.Set }

type reader struct {
	Files
	Options
	// room is what is left of MaxSize.
	room int
	// files counts the entries of folders, and values what was parsed of the files that are about nodes and of the others.
	files  int
	values map[bool]int
	// seen holds the real paths that were read, so that overlapping paths and loops of links count once.
	seen map[string]bool
	// parsed holds those of them whose every object was looked at.
	parsed    map[string]bool
	realPaths map[string]string
	workDir   string
	// translated holds what Butane made, which gives way to a committed copy.
	translated []change.Manifest
	// untranslated holds the configs that there was no Butane for.
	untranslated []change.Manifest

	// kustomizations holds nil for a folder that has none. roots lists those that the paths lead to.
	kustomizations map[string]*kustomization
	above          map[string][]*kustomization
	roots          []*kustomization
	reached        map[*kustomization]reached
}

// Read fails on a file that cannot be read as YAML or JSON. What is wrong with an object is in its Problems.
func Read(ctx context.Context, options Options) (Files, error) {
	r := &reader{
		Options: options, room: MaxSize, values: map[bool]int{}, seen: map[string]bool{}, parsed: map[string]bool{}, realPaths: map[string]string{},
		kustomizations: map[string]*kustomization{}, above: map[string][]*kustomization{}, reached: map[*kustomization]reached{},
	}
	// Without one, no relative path can be read either.
	r.workDir, _ = os.Getwd()
	for _, path := range options.Paths {
		if err := r.readPath(ctx, path); err != nil {
			return Files{}, err
		}
	}
	r.addTranslated()
	r.accountForOverlays()
	if len(options.Paths) > 0 && len(r.Apply)+len(r.Unjudged) == 0 && !options.AllowEmpty {
		return Files{}, r.nothingRead()
	}
	slices.SortStableFunc(r.Apply, func(a, b change.Manifest) int { return strings.Compare(nameOf(a), nameOf(b)) })
	changes := [][]change.Manifest{r.Apply}
	if options.ManyClusters {
		changes = r.PerCluster()
	}
	for _, manifests := range changes {
		if err := admitChange(manifests); err != nil {
			return Files{}, err
		}
	}
	for _, manifest := range r.Apply {
		if err := r.admitPacked(manifest); err != nil {
			return Files{}, err
		}
	}
	return r.Files, nil
}

func (r *reader) nothingRead() error {
	const wanted = "want MachineConfigs, KubeletConfigs, ContainerRuntimeConfigs or mirror sets"
	var skipped []string
	for _, skip := range r.Skipped {
		skipped = append(skipped, fmt.Sprintf("%s (%s)", skip.Name, skip.Reason))
	}
	if len(skipped) == 0 {
		return fmt.Errorf("%s: it holds no object; %s", strings.Join(r.Paths, ", "), wanted)
	}
	return fmt.Errorf("%s: it is no change to nodes; %s. Skipped: %s", strings.Join(r.Paths, ", "), wanted, checks.List(skipped))
}

func (r *reader) readPath(ctx context.Context, path string) error {
	switch {
	case path == "":
		return errors.New(`"": name a file, a folder, or - for standard input`)
	case path == "-" && r.seen[path]:
		return nil
	case path == "-":
		r.seen[path] = true
		return r.readStream(ctx, source{name: Stdin, dir: ".", named: true}, r.Stdin)
	}
	info, err := os.Stat(path)
	if err != nil {
		return pathError(path, err)
	}
	if info.IsDir() {
		if k := r.kustomizationIn(path); k != nil {
			r.reach(k, inNamedFolder)
		}
		return r.readFolder(ctx, path)
	}
	if r.takeKustomization(path, byFile) {
		return nil
	}
	return r.readFile(ctx, path, info, true)
}

// takeKustomization reports whether a file is one.
func (r *reader) takeKustomization(path string, how reached) bool {
	if !slices.Contains(kustomizationNames, filepath.Base(path)) {
		return false
	}
	k := r.kustomizationIn(filepath.Dir(path))
	if k != nil {
		r.reach(k, how)
	}
	return k != nil
}

func (r *reader) readFolder(ctx context.Context, folder string) error {
	if !r.firstVisit(folder) {
		return nil
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return pathError(folder, err)
	}
	if r.files += len(entries); r.files > maxFiles {
		return pathError(folder, errTooManyFiles)
	}
	for _, entry := range entries {
		if err := cmp.Or(ctx.Err(), r.readEntry(ctx, filepath.Join(folder, entry.Name()))); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readEntry(ctx context.Context, path string) error {
	name := strings.ToLower(filepath.Base(path))
	wanted := slices.Contains(extensions, filepath.Ext(name))
	info, err := os.Stat(path)
	switch {
	case strings.HasPrefix(name, "."):
		r.skip(path, "hidden")
	case err != nil && wanted:
		return pathError(path, err)
	case err == nil && info.IsDir():
		return r.readFolder(ctx, path)
	case r.takeKustomization(path, inSubfolder):
	case err == nil && info.Mode().IsRegular() && isTemplateFile(path):
		return r.readFile(ctx, path, info, false)
	case !wanted || !info.Mode().IsRegular():
		r.skip(path, "not a YAML, JSON or Butane file")
	default:
		return r.readFile(ctx, path, info, false)
	}
	return nil
}

func (r *reader) readFile(ctx context.Context, path string, info fs.FileInfo, named bool) error {
	if !r.firstVisit(path) {
		return nil
	}
	if info.Size() > int64(r.room) {
		return pathError(path, errTooLarge)
	}
	file, err := os.Open(path) //nolint:gosec // The caller names it.
	if err != nil {
		return pathError(path, err)
	}
	defer func() { _ = file.Close() }()
	return r.readStream(ctx, source{name: path, dir: filepath.Dir(path), named: named}, file)
}

// source is one file.
type source struct {
	name, dir string
	// named is false for a file that was found in a folder.
	named bool
}

func (r *reader) readStream(ctx context.Context, from source, stream io.Reader) error {
	text, err := io.ReadAll(io.LimitReader(plaintext.Decode(bufio.NewReader(stream)), int64(r.room)+1))
	if err != nil {
		return pathError(from.name, err)
	}
	if r.room -= len(text); r.room < 0 {
		return pathError(from.name, errTooLarge)
	}
	// In a folder, such a file would pass for another tool's.
	if narrow := bytes.ReplaceAll(text, []byte{0}, nil); len(narrow) < len(text) && len(declaredIn(bytes.ToValidUTF8(narrow, nil))) > 0 {
		return fmt.Errorf("%s: it holds NUL bytes, as UTF-32 does, or UTF-16 with no byte-order mark: save it as UTF-8", from.name)
	}
	if from.name != Stdin && r.isPart(from.name, text) {
		return nil
	}
	return r.readText(ctx, from, text)
}

func (r *reader) readText(ctx context.Context, from source, text []byte) error {
	declared := declaredIn(text)
	// A template whose placeholders are all in quotes is valid YAML, and must not be applied as it is.
	if isTemplateFile(from.name) && !from.named || hasPlaceholders(text) && (isTemplateFile(from.name) || inChart(from.name)) {
		if r.addTemplate(from.name, declared); len(declared) == 0 {
			r.skip(from.name, "a template of nothing that can touch a node")
		}
		return nil
	}
	aboutNodes := len(declared) > 0 || isButaneFile(from.name)
	documents, err := r.parse(from.name, text, aboutNodes)
	// A repository also holds templates and other tools' files. An empty pipe, though, is a step that failed.
	lenient := !from.named || r.AllowEmpty
	switch {
	case err == nil && len(documents) == 0 && !lenient:
		return fmt.Errorf("%s: it holds no object", from.name)
	case err == nil && len(documents) == 0:
		r.skip(from.name, "empty")
	case err == nil:
		r.parsed[r.realPath(from.name)] = true
	case errors.Is(err, errTooLarge):
		return err
	case len(declared) > 0 && !isLimit(err) && hasPlaceholders(text):
		r.addTemplate(from.name, declared)
	case !lenient || aboutNodes || namesJudgedKind(text) && !hasPlaceholders(text):
		return err
	case isLimit(err):
		r.skip(from.name, "too large to parse, and holds nothing that can touch a node")
	default:
		r.skip(from.name, "not valid YAML, and holds nothing that can touch a node")
	}
	for _, document := range documents {
		if err := r.addDocument(ctx, from, document); err != nil {
			return err
		}
		if len(r.Apply)+len(r.Unjudged)+len(r.translated)+len(r.untranslated) > maxObjects {
			return pathError(from.name, errTooManyObjects)
		}
	}
	return nil
}

func isTemplateFile(path string) bool {
	return slices.Contains(templateExtensions, strings.ToLower(filepath.Ext(path)))
}

// inChart reports whether a file is among a Helm chart's templates.
func inChart(path string) bool {
	for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if filepath.Base(dir) != "templates" {
			continue
		}
		if _, err := os.Stat(filepath.Join(filepath.Dir(dir), "Chart.yaml")); err == nil {
			return true
		}
	}
	return false
}

func isButaneFile(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".bu" || extension == ".butane"
}

// hasPlaceholders recognises the syntax of Helm, Jinja and ERB.
func hasPlaceholders(text []byte) bool {
	return bytes.Contains(text, []byte("{{")) || bytes.Contains(text, []byte("{%")) || bytes.Contains(text, []byte("<%"))
}

// namesJudgedKind finds a manifest whose apiVersion is the broken part.
func namesJudgedKind(text []byte) bool {
	return slices.ContainsFunc(topLevelKind.FindAllSubmatch(text, -1), func(match [][]byte) bool { return apiVersions[string(match[1])] != "" })
}

// peek reads a file that the paths do not name, to tell what a kustomization does.
func (r *reader) peek(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > int64(r.room) {
		return nil, errTooLarge
	}
	file, err := os.Open(path) //nolint:gosec // The caller's kustomization names it.
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	text, err := io.ReadAll(io.LimitReader(plaintext.Decode(bufio.NewReader(file)), int64(r.room)))
	r.room -= len(text)
	return text, err
}

// realPath is absolute, and has no links.
func (r *reader) realPath(path string) string {
	resolved, known := r.realPaths[path]
	if known {
		return resolved
	}
	resolved = path
	if !filepath.IsAbs(path) {
		// Join would take ".." off the name of a link before it is followed.
		resolved = r.workDir + string(filepath.Separator) + path
	}
	if followed, err := filepath.EvalSymlinks(resolved); err == nil {
		resolved = followed
	}
	r.realPaths[path] = resolved
	return resolved
}

func (r *reader) firstVisit(path string) bool {
	path = r.realPath(path)
	first := !r.seen[path]
	r.seen[path] = true
	return first
}

func (r *reader) skip(name, reason string) {
	r.Skipped = append(r.Skipped, change.Skipped{Name: name, Reason: reason})
}

func pathError(path string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}
