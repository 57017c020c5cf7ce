package read

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/plaintext"
)

// source is one file.
type source struct {
	// name and dir are as the user would write them.
	name, dir, real string
	// named is false for a file that was found in a folder or through a kustomization.
	named bool
	// into receives what the file holds, and within is set while an object that carries others is read.
	into   *contents
	within carrier
}

// contents is what a file holds.
type contents struct {
	parts   []part
	skipped []change.Skipped
	// written lists the objects that gave parts, as the file has them.
	written []change.Manifest
	// unparsed marks a file that is no YAML, such as a template.
	unparsed bool
	// declares says that it has an object of a kind that can touch a node.
	declares bool
}

func (from source) skip(name, reason string) {
	from.into.skipped = append(from.into.skipped, change.Skipped{Name: name, Reason: reason})
}

// load reads a file once, however many overlays take it.
func (r *reader) load(ctx context.Context, from source) (*contents, error) {
	if known := r.loaded[from.real]; known != nil {
		return known, nil
	}
	from.into = &contents{}
	text, err := r.textOf(from)
	if err == nil {
		err = r.readText(ctx, from, text)
	}
	switch {
	case err == nil:
	case ctx.Err() != nil || errors.Is(err, errTooLarge) || errors.Is(err, errTooManyValues) || errors.Is(err, errTooManyObjects):
		return nil, cmp.Or(ctx.Err(), err)
	case r.isBase && (r.Since != "" || !from.named), r.ManyClusters && !from.named && !errors.Is(err, errEncoding):
		// One broken file must not keep the rest of a repository from being judged, nor the change that mends it.
		from.into = &contents{unparsed: true}
		r.addBroken(from, text, err)
	default:
		return nil, err
	}
	r.loaded[from.real] = from.into
	return from.into, nil
}

var errEncoding = errors.New("it holds NUL bytes, as UTF-32 does, or UTF-16 with no byte-order mark: save it as UTF-8")

func (r *reader) textOf(from source) ([]byte, error) {
	var text []byte
	var err error
	if from.real == "-" {
		text, err = r.readLimited(r.Stdin)
	} else {
		text, err = r.peek(from.real)
	}
	if err != nil {
		return nil, pathError(from.name, err)
	}
	// In a folder, such a file would pass for another tool's.
	if bytes.IndexByte(text, 0) >= 0 && len(declaredIn(bytes.ToValidUTF8(bytes.ReplaceAll(text, []byte{0}, nil), nil))) > 0 {
		return text, pathError(from.name, errEncoding)
	}
	return text, nil
}

// peek reads a file without counting it.
func (r *reader) peek(path string) ([]byte, error) {
	file, err := os.Open(path) //nolint:gosec // The caller's paths lead to it.
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err == nil && info.Size() > MaxSize {
		return nil, errTooLarge
	}
	return r.readLimited(file)
}

func (r *reader) readLimited(stream io.Reader) ([]byte, error) {
	buffered := bufio.NewReaderSize(stream, 16)
	stream = buffered
	// Only a byte-order mark asks for the decoder, whose buffers are larger than most files.
	if first, _ := buffered.Peek(1); len(first) > 0 && first[0] >= 0x80 {
		stream = plaintext.Decode(buffered)
	}
	text, err := io.ReadAll(io.LimitReader(stream, MaxSize+1))
	if len(text) > MaxSize {
		return nil, errTooLarge
	}
	return text, err
}

func (r *reader) readText(ctx context.Context, from source, text []byte) error {
	declared := declaredIn(text)
	aboutNodes := len(declared) > 0 || isButaneFile(from.name)
	from.into.declares = aboutNodes
	// A template whose placeholders are all in quotes is valid YAML, and must not be applied as it is.
	if isTemplateFile(from.name) && !from.named || hasPlaceholders(text) && (isTemplateFile(from.name) || chartOf(from.name) != "") {
		r.addTemplate(from, text, declared)
		return nil
	}
	if r.values[false] = 0; aboutNodes {
		if r.room -= len(text); r.room < 0 {
			return pathError(from.name, errTooLarge)
		}
	}
	documents, err := r.parse(from.name, text, aboutNodes)
	from.into.unparsed = err != nil
	// A repository also holds templates and other tools' files. An empty pipe, though, is a step that failed.
	lenient := !from.named || r.AllowEmpty || r.isBase
	switch {
	case err == nil && len(documents) == 0 && !lenient && r.Since == "":
		return fmt.Errorf("%s: it holds no object", from.name)
	case err == nil && len(documents) == 0:
		from.skip(from.name, unrelated)
	case err == nil:
	case errors.Is(err, errTooLarge):
		return err
	case len(declared) > 0 && !isLimit(err) && (hasPlaceholders(text) || variableLine.Match(text)):
		r.addTemplate(from, text, declared)
	case !lenient || aboutNodes || namesJudgedKind(text) && !hasPlaceholders(text):
		return err
	default:
		from.skip(from.name, unrelated)
	}
	for _, document := range documents {
		if err := r.addDocument(ctx, from, document); err != nil {
			return err
		}
		if r.objects > maxObjects {
			return pathError(from.name, errTooManyObjects)
		}
	}
	return nil
}

func isButaneFile(path string) bool {
	return slices.Contains([]string{".bu", ".butane"}, strings.ToLower(filepath.Ext(path)))
}

var topLevelKind = regexp.MustCompile(`(?m)^kind: *["']?(\w+)`)

// namesJudgedKind finds a manifest whose apiVersion is the broken part.
func namesJudgedKind(text []byte) bool {
	return slices.ContainsFunc(topLevelKind.FindAllSubmatch(text, -1), func(match [][]byte) bool { return apiVersions[string(match[1])] != "" })
}

func (r *reader) addBroken(from source, text []byte, err error) {
	r.broken = append(r.broken, err)
	r.addUnread(from, digestOf(text), change.Unjudged{
		Name: "the file", Location: change.Location{File: from.name}, Unread: true,
		Reason: err.Error(), Remedy: "Mend it" + orExclude(from.name),
	})
}
