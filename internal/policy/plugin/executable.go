package plugin

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// Executable is a check that is a program: it reads a request on standard input and writes a response on standard output.
type Executable struct {
	ID, Question string
	// Path is absolute: the search path is never used.
	Path        string
	Inputs      map[string]Input
	Reasons     []checks.Reason
	Parameters  map[string]string
	Timeout     time.Duration
	OutputLimit int
	// Withheld marks a program that the caller has not allowed to start. Its check is unknown.
	Withheld bool
}

type request struct {
	APIVersion string                       `json:"apiVersion"`
	Kind       string                       `json:"kind"`
	Check      string                       `json:"check"`
	Scope      map[string]any               `json:"scope"`
	Now        time.Time                    `json:"now"`
	Parameters map[string]string            `json:"parameters"`
	Objects    map[string][]json.RawMessage `json:"objects"`
	Omitted    map[string][]string          `json:"omitted"`
}

type response struct {
	APIVersion string            `json:"apiVersion"`
	Findings   []responseFinding `json:"findings"`
	Unknown    string            `json:"unknown"`
	Skip       string            `json:"skip"`
}

type responseFinding struct {
	Reason   string          `json:"reason"`
	Severity checks.Severity `json:"severity"`
	Object   cluster.Ref     `json:"object"`
	Node     string          `json:"node"`
	Message  string          `json:"message"`
	Fix      string          `json:"fix"`
	Identity string          `json:"identity"`
}

// Check makes the program a check.
func (e Executable) Check() checks.Check {
	check := checks.Check{ID: e.ID, Category: category, Question: e.Question, Doc: "A program of the policy: `" + e.Path + "`.", Reasons: e.Reasons, Run: e.run}
	if !e.Withheld {
		check.Uses = kindsOf(e.Inputs)
	}
	return check
}

func (e Executable) run(pass *checks.Pass) error {
	if e.Withheld {
		pass.Unknown(checks.Gap{
			Cause:  "a policy in a ConfigMap cannot start " + e.Path + " unless the caller allows it",
			Remedy: checks.Advise("If you trust that program, add " + checks.Command("--allow-plugin", e.Path)),
		})
		return nil
	}
	if !allWhole(pass, e.Inputs) {
		return nil
	}
	input, err := e.request(pass)
	if err != nil {
		return err
	}
	output, err := e.execute(pass.Context, input)
	if err != nil {
		return fmt.Errorf("%s %w", e.Path, err)
	}
	answer, err := decodeResponse(output)
	if err == nil {
		err = e.record(pass, answer)
	}
	if err != nil {
		return fmt.Errorf("%s gave a wrong answer: %w", e.Path, err)
	}
	return nil
}

func (e Executable) request(pass *checks.Pass) ([]byte, error) {
	r := request{
		APIVersion: checks.APIVersion, Kind: "CheckRequest", Check: e.ID, Scope: scope(pass), Now: pass.Snapshot.Time,
		Parameters: map[string]string{}, Objects: map[string][]json.RawMessage{}, Omitted: map[string][]string{},
	}
	if e.Parameters != nil {
		r.Parameters = e.Parameters
	}
	for name, input := range e.Inputs {
		r.Objects[name], r.Omitted[name] = []json.RawMessage{}, input.omitted(pass.Snapshot)
		for _, object := range input.objects(pass) {
			fields, err := input.fields(object)
			if err != nil {
				return nil, err
			}
			text, err := json.Marshal(fields)
			if err != nil {
				return nil, err
			}
			r.Objects[name] = append(r.Objects[name], text)
		}
	}
	return json.Marshal(r)
}

// decodeResponse is strict, because a misspelt key would read as a pass.
func decodeResponse(output []byte) (answer response, err error) {
	decoder := json.NewDecoder(bytes.NewReader(output))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&answer)
	switch {
	case errors.Is(err, io.EOF):
		return answer, errors.New("it wrote nothing")
	case answer.APIVersion != checks.APIVersion && (err == nil || answer.APIVersion != ""):
		return answer, fmt.Errorf("its apiVersion is %q; want %s", answer.APIVersion, checks.APIVersion)
	case err != nil:
		return answer, err
	case len(bytes.TrimSpace(output[decoder.InputOffset():])) > 0:
		return answer, errors.New("there is more after the JSON document")
	case answer.Findings == nil && answer.Unknown == "" && answer.Skip == "":
		return answer, errors.New(`it has none of findings, unknown and skip; a pass is "findings": []`)
	}
	return answer, nil
}

// record keeps the sound findings even where another is not.
func (e Executable) record(pass *checks.Pass, answer response) (first error) {
	for n, found := range answer.Findings {
		i := slices.IndexFunc(e.Reasons, func(reason checks.Reason) bool { return reason.Name == found.Reason })
		switch {
		case i < 0:
			first = cmp.Or(first, fmt.Errorf("findings[%d] has the reason %q, which the policy does not declare", n, found.Reason))
		case found.Severity != "" && found.Severity.Rank() == 0:
			first = cmp.Or(first, fmt.Errorf("findings[%d] has the severity %q; want block, warn or info", n, found.Severity))
		case found.Object.Kind == "" || found.Object.Name == "" || found.Message == "":
			first = cmp.Or(first, fmt.Errorf("findings[%d] needs object.kind, object.name and a message", n))
		default:
			pass.Report(e.Reasons[i], checks.Finding{
				Severity: found.Severity, Object: found.Object, Node: found.Node, Message: found.Message, Identity: found.Identity,
				Fix: cmp.Or(found.Fix, checks.CommandOn("describe", found.Object)),
			})
		}
	}
	if answer.Unknown != "" {
		pass.Unknown(checks.Gap{Cause: answer.Unknown})
	}
	if answer.Skip != "" {
		pass.Skip(answer.Skip)
	}
	return first
}
