package cmd

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/flightgate/internal/evidence/probe"
	"example.com/flightgate/internal/nodeconfig/pull"
	"example.com/flightgate/internal/probeplan"
)

// requestFlags say what `flightgate probe` is asked beyond what it always reads.
type requestFlags struct {
	file    string
	images  bool
	release string
}

func (r *requestFlags) addFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&r.file, "request", "", "Answer this `file` of --probe-requests, or - for standard input")
	flags.BoolVar(&r.images, "images", false, "Ask the node's registries for the OS image and the boot images of its current config")
	flags.StringVar(&r.release, "release", "", "Ask the node's registries for this release `image` and every image that it lists")
	command.MarkFlagsMutuallyExclusive("request", "images")
	command.MarkFlagsMutuallyExclusive("request", "release")
}

func (r *requestFlags) request(stdin io.Reader) (request probeplan.Request, err error) {
	source, text := "--request "+r.file, []byte(nil)
	switch r.file {
	case "":
		source, text = "$"+probe.RequestVariable, []byte(os.Getenv(probe.RequestVariable))
	case "-":
		text, err = probe.ReadRequest(stdin)
	default:
		var file *os.File
		if file, err = os.Open(r.file); err == nil {
			text, err = probe.ReadRequest(file)
			_ = file.Close()
		}
	}
	if err == nil && r.file != "" && strings.TrimSpace(string(text)) == "" {
		return request, fmt.Errorf("%s: it is empty", source)
	}
	if err == nil {
		request, err = probe.DecodeRequest(string(text))
	}
	if err != nil {
		return request, fmt.Errorf("%s: %w", source, err)
	}
	if r.images || r.release != "" {
		request.Images = &pull.Request{Current: r.images, Release: r.release}
	}
	if r.release != "" {
		if !strings.Contains(r.release, "/") {
			return request, fmt.Errorf("--release %q: want the release's image, as REPOSITORY@sha256:DIGEST", r.release)
		}
		request.Images.Survey = &pull.Survey{}
	}
	return request, nil
}
