package cmd

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/atomicfile"
	"example.com/flightgate/internal/report"
)

// fileFormats each have a flag of their name.
var fileFormats = []string{"json", "junit", "markdown", "html", "sarif"}

// outputFlags say where the report goes. Their zero value prints text.
type outputFlags struct {
	format string
	files  []*outputFile
	flakes bool
	// siblings are the command's flags, some of which name input files.
	siblings *pflag.FlagSet
}

type outputFile struct{ format, path string }

func (o *outputFlags) addFlags(flags *pflag.FlagSet) {
	o.siblings = flags
	flags.StringVarP(&o.format, "output", "o", "text", "Format on standard output: "+strings.Join(report.Formats, ", "))
	for _, format := range fileFormats {
		file := &outputFile{format: format}
		o.files = append(o.files, file)
		flags.StringVar(&file.path, format, "", "Also write the report to this `file`, as "+format)
	}
	flags.BoolVar(&o.flakes, "junit-flakes", false, "In JUnit, record a warning as OpenShift CI's flake: a failing and a passing case")
}

func (o *outputFlags) validate() error {
	if o.format != "" && !slices.Contains(report.Formats, o.format) {
		return fmt.Errorf("--output %q: want one of %s", o.format, strings.Join(report.Formats, ", "))
	}
	taken := o.inputs()
	for _, file := range o.namedFiles() {
		if strings.HasPrefix(file.path, "-") {
			return fmt.Errorf("--%s %s: want a file's name; for standard output use -o %[1]s", file.format, file.path)
		}
		for _, other := range taken {
			if sameFile(file.path, other.path) {
				return fmt.Errorf("--%s %s would overwrite the file of --%s", file.format, file.path, other.flag)
			}
		}
		taken = append(taken, flagFile{file.format, file.path})
	}
	if o.siblings != nil && (o.siblings.Changed("gate") || o.siblings.Changed("wait")) {
		return o.checkWritable()
	}
	return nil
}

// checkWritable is for a command that changes the cluster or waits long: it should not learn at its end that the report is lost.
func (o *outputFlags) checkWritable() error {
	for _, file := range o.namedFiles() {
		if err := atomicfile.Check(file.path); err != nil {
			return incomplete(fmt.Errorf("--%s: %w", file.format, err))
		}
	}
	return nil
}

// write writes the files and then standard output. A file that fails is recorded in all the others.
func (o *outputFlags) write(a *app, r *checks.Report) error {
	written, failure := o.writeFiles(o.namedFiles(), a.target().Report(r))
	if failure != nil {
		r.Fail(failure)
		_, again := o.writeFiles(written, a.target().Report(r))
		failure = errors.Join(failure, again)
	}
	if err := report.Write(a.stdout, o.format, a.target().Report(r), report.StyleOf(a.stdout), o.flakes); err != nil {
		failure = errors.Join(failure, fmt.Errorf("standard output: %w", err))
	}
	return incomplete(failure)
}

func (o *outputFlags) writeFiles(files []*outputFile, r *checks.Report) (written []*outputFile, failure error) {
	for _, file := range files {
		err := atomicfile.Write(file.path, 0o666, func(w io.Writer) error { return report.Write(w, file.format, r, report.Style{}, o.flakes) })
		if err != nil {
			failure = errors.Join(failure, fmt.Errorf("--%s: %w", file.format, err))
		} else {
			written = append(written, file)
		}
	}
	return written, failure
}

func (o *outputFlags) namedFiles() []*outputFile {
	return slices.DeleteFunc(slices.Clone(o.files), func(file *outputFile) bool { return file.path == "" })
}

type flagFile struct{ flag, path string }

// inputs lists the files that the command reads.
func (o *outputFlags) inputs() []flagFile {
	if o.siblings == nil {
		return nil
	}
	var files []flagFile
	for _, name := range []string{"from", "baseline", "config", "kubeconfig", "filename", "base"} {
		if !o.siblings.Changed(name) {
			continue
		}
		value := o.siblings.Lookup(name).Value
		paths := []string{value.String()}
		if list, ok := value.(pflag.SliceValue); ok {
			paths = list.GetSlice()
		}
		for _, path := range paths {
			files = append(files, flagFile{name, path})
		}
	}
	return files
}

// sameFile is false for a device, which takes any number of writes.
func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return filepath.Clean(a) == filepath.Clean(b)
	}
	second, err := os.Stat(b)
	return err == nil && first.Mode().IsRegular() && os.SameFile(first, second)
}
