package read

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"gopkg.in/yaml.v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/nodeconfig"
)

const butaneTimeout = time.Minute

// otherVariants make an Ignition config, which is not applied to a cluster.
var otherVariants = []string{"fcos", "fiot", "flatcar", "r4e", "rhcos"}

// butaneComplaints match the two ways in which Butane words a complaint. The newer quotes the config around it, which may hold secrets.
var butaneComplaints = []*regexp.Regexp{
	// error at $.storage.files.0.path, line 9 col 13: path not absolute
	regexp.MustCompile(`(?m)^(error|warning)(?: at)?(?: (\$[^\s,]*?))?(?:,? line (\d+) col (\d+))?: (.*)$`),
	// error[$.storage.files.0.path]: and then "--> <stdin>:9:13", the quotation, and "| ^^^ path not absolute" within it
	regexp.MustCompile(`(?m)^(error|warning)\[(.*)\]:\s+--> .*:(\d+):(\d+)\n(?:[ \d]*\|.*\n)*? *\| *\^* (\w.*)$`),
}

// addButane has `butane` turn a config into a MachineConfig. Files that it embeds are looked for beside it.
func (r *reader) addButane(ctx context.Context, from source, doc document, fields map[string]any) error {
	variant, _ := fields["variant"].(string)
	if slices.Contains(otherVariants, variant) || variant != "openshift" && !isButaneFile(from.name) {
		from.skip(from.name, unrelated)
		return nil
	}
	// A config that is not translated, or that Butane refuses, still needs an object to be known by.
	object := map[string]any{"apiVersion": apiVersions["MachineConfig"], "kind": "MachineConfig", "metadata": fields["metadata"]}
	config := change.Manifest{Unstructured: &unstructured.Unstructured{Object: object}, File: from.name, Node: doc.node}
	if r.addIfUnfilled(from, config) {
		return nil
	}
	program, err := exec.LookPath("butane")
	if err != nil {
		r.addUntranslated(from, doc, config)
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, butaneTimeout)
	defer cancel()
	var output, complaints bytes.Buffer
	command := exec.CommandContext(ctx, program, "--files-dir", from.dir) //nolint:gosec // It is the user's own program.
	// The blank lines make Butane's line numbers those of the file.
	command.Stdin = bytes.NewReader(append(bytes.Repeat([]byte("\n"), doc.line-1), doc.text...))
	command.Stdout, command.Stderr, command.WaitDelay = &output, &complaints, time.Second
	err = command.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || !exit.Exited()) {
		return fmt.Errorf("%s: butane: %w", from.name, cmp.Or(ctx.Err(), err))
	}
	faults := butaneFaults(complaints.String(), err != nil)
	if err == nil {
		if object, err = r.parseButaneOutput(output.Bytes()); err != nil {
			return fmt.Errorf("%s: %w", from.name, err)
		}
	}
	manifest := change.Manifest{Unstructured: &unstructured.Unstructured{Object: object}, File: from.name, Problems: faults}
	manifest = asApplied(manifest, "MachineConfig")
	manifest.Node = sourceLines(doc, object)
	r.add(from, part{manifest: manifest, id: idOf(manifest), digest: digestOf(object, faults), translated: true})
	return nil
}

// sourceLines lays a Butane config out as its MachineConfig, so that a field of that leads to the line that the user wrote.
// It is nil where Butane has added files or units, and their indexes no longer agree.
func sourceLines(doc document, made map[string]any) *yaml.Node {
	length := func(object any, path ...string) int {
		fields, _ := object.(map[string]any)
		found, _, _ := unstructured.NestedFieldNoCopy(fields, path...)
		list, _ := found.([]any)
		return len(list)
	}
	if doc.node == nil || length(doc.value, "storage", "files") != length(made, "spec", "config", "storage", "files") ||
		length(doc.value, "systemd", "units") != length(made, "spec", "config", "systemd", "units") {
		return nil
	}
	under := func(key string, value *yaml.Node) *yaml.Node {
		mapping, name := *doc.node, yaml.Node{Kind: yaml.ScalarNode, Value: key, Line: doc.node.Line, Column: doc.node.Column}
		mapping.Content = append([]*yaml.Node{&name, value}, doc.node.Content...)
		return &mapping
	}
	return under("spec", under("config", doc.node))
}

func (r *reader) parseButaneOutput(text []byte) (map[string]any, error) {
	if r.room -= len(text); r.room < 0 {
		return nil, errTooLarge
	}
	documents, err := r.parse("butane's output", text, true)
	if err != nil {
		return nil, err
	}
	if len(documents) == 1 {
		if object, ok := documents[0].value.(map[string]any); ok && object["kind"] == "MachineConfig" {
			return object, nil
		}
	}
	return nil, errors.New("butane printed no MachineConfig")
}

func butaneFaults(complaints string, failed bool) (faults []nodeconfig.Problem) {
	var matches [][]string
	for _, pattern := range butaneComplaints {
		matches = append(matches, pattern.FindAllStringSubmatch(complaints, -1)...)
	}
	for _, match := range matches {
		problem := nodeconfig.Problem{Message: "butane: " + match[5], Fatal: failed && match[1] == "error"}
		if path := strings.TrimPrefix(match[2], "$."); path != "" {
			problem.Message += ", at " + path
		}
		problem.Line, _ = strconv.Atoi(match[3])
		problem.Column, _ = strconv.Atoi(match[4])
		faults = append(faults, problem)
	}
	if failed && !slices.ContainsFunc(faults, func(problem nodeconfig.Problem) bool { return problem.Fatal }) {
		lines := strings.Split(strings.TrimSpace(complaints), "\n")
		faults = append(faults, nodeconfig.Problem{Message: "butane: " + cmp.Or(lines[len(lines)-1], "it failed"), Fatal: true})
	}
	return faults
}

func (r *reader) addUntranslated(from source, doc document, config change.Manifest) {
	digest := digestOf(doc.value)
	if bytes.Contains(doc.text, []byte("local")) && (len(r.Base) > 0 || r.Since != "") {
		// It may embed any file of its folder.
		digest += r.digestOfFolder(from.dir)
	}
	r.add(from, part{id: idOf(config), digest: digest, translated: true, gap: &change.Unjudged{
		Name: strings.TrimSpace("the Butane config " + config.GetName()), Location: *config.Location(), Kind: "MachineConfig", Unread: true,
		Reason: "`butane` is not on PATH", Remedy: "Install butane, or give flightgate the MachineConfig that it makes.",
	}})
}

// preferCommitted drops a Butane config whose MachineConfig is committed too, since that is what gets applied.
func (r *reader) preferCommitted() {
	committed := map[string][]int{}
	for i, p := range r.parts {
		if p.applies() && !p.translated {
			committed[p.id] = append(committed[p.id], i)
		}
	}
	for _, made := range r.parts {
		if !made.translated || committed[made.id] == nil {
			continue
		}
		// Other clusters may have one of the same name, further away.
		distance := func(i int) int {
			relative, _ := filepath.Rel(r.realPath(filepath.Dir(made.file)), r.realPath(r.parts[i].file))
			return strings.Count(relative, string(filepath.Separator))
		}
		nearest := &r.parts[slices.MinFunc(committed[made.id], func(a, b int) int { return distance(a) - distance(b) })]
		if made.gap == nil && nearest.manifest.Overlay == nil && !sameConfig(nearest.manifest, made.manifest) {
			line, column := nearest.manifest.Locate()
			nearest.digest += made.digest
			nearest.manifest.Problems = append(slices.Clip(nearest.manifest.Problems), nodeconfig.Problem{
				Line: line, Column: column, Message: "it is not what butane makes of " + made.file + ", so an edit there is not applied",
			})
		}
	}
	r.parts = slices.DeleteFunc(r.parts, func(p part) bool {
		switch {
		case p.translated && committed[p.id] != nil:
			r.skip(p.file, "its MachineConfig is committed")
		case p.unlisted:
			r.skip(p.file, unlisted)
		default:
			return false
		}
		return true
	})
}
