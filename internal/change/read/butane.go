package read

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"reflect"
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
		r.skip(from.name, "not a Butane config of the variant openshift")
		return nil
	}
	program, err := exec.LookPath("butane")
	if err != nil {
		object := map[string]any{"kind": "MachineConfig", "metadata": fields["metadata"]}
		r.untranslated = append(r.untranslated, change.Manifest{Unstructured: &unstructured.Unstructured{Object: object}, File: from.name, Node: doc.node})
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
	// A config that Butane refuses still needs an object for its findings.
	object := map[string]any{"apiVersion": apiVersions["MachineConfig"], "kind": "MachineConfig", "metadata": fields["metadata"]}
	if err == nil {
		if object, err = r.parseButaneOutput(output.Bytes()); err != nil {
			return fmt.Errorf("%s: %w", from.name, err)
		}
	}
	manifest := change.Manifest{Unstructured: &unstructured.Unstructured{Object: object}, File: from.name, Problems: faults}
	manifest = asApplied(manifest, "MachineConfig")
	manifest.Node = sourceLines(doc, object)
	r.translated = append(r.translated, manifest)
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

// addTranslated prefers a MachineConfig that is committed beside its Butane source, since that is what gets applied.
func (r *reader) addTranslated() {
	written := map[string]int{}
	for i, manifest := range slices.Backward(r.Apply) {
		written[nameOf(manifest)] = i
	}
	for _, config := range r.untranslated {
		if i, found := written[nameOf(config)]; found {
			r.skip(config.File, "its MachineConfig is in "+r.Apply[i].Location().String())
			continue
		}
		r.Unjudged = append(r.Unjudged, change.Unjudged{
			Name: strings.TrimSpace("the Butane config " + config.GetName()), Location: *config.Location(), Kind: "MachineConfig", Unread: true,
			Reason: "`butane` is not on PATH", Remedy: "Install butane, or give flightgate the MachineConfig that it makes.",
		})
	}
	for _, made := range r.translated {
		i, found := written[nameOf(made)]
		if !found {
			r.Apply = append(r.Apply, made)
			continue
		}
		committed := &r.Apply[i]
		r.skip(made.File, "its MachineConfig is in "+committed.Location().String())
		if !reflect.DeepEqual(committed.Object["spec"], made.Object["spec"]) || !reflect.DeepEqual(committed.GetLabels(), made.GetLabels()) {
			line, column := committed.Locate()
			committed.Problems = append(committed.Problems, nodeconfig.Problem{
				Line: line, Column: column, Message: "it is not what butane makes of " + made.File + ", so an edit there is not applied",
			})
		}
	}
}
