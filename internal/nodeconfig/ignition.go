package nodeconfig

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/coreos/ignition/v2/config/v3_5"
	"github.com/coreos/ignition/v2/config/v3_5/types"
	"github.com/coreos/vcontext/report"
	"k8s.io/utils/ptr"
)

// Parse reads an Ignition config of any spec that MCO knows. It reads as much as it can of one that is not valid, so that
// its other problems show too.
func Parse(raw []byte) *Config {
	var head struct{ Ignition struct{ Version any } }
	_ = json.Unmarshal(raw, &head) // The parser below says what is wrong.
	spec, _ := head.Ignition.Version.(string)
	var problems []Problem
	if isSpec2(spec) {
		raw, problems = translateSpec2(raw)
	}
	parsed, complaints, err := v3_5.ParseCompatibleVersion(raw)
	problems = append(problems, problemsOf(complaints)...)
	if err != nil {
		if mismatch := json.Unmarshal(raw, &parsed); mismatch != nil {
			return &Config{Spec: spec, Unreadable: true, Problems: []Problem{typeProblem(mismatch)}}
		}
		if !complaints.IsFatal() {
			problems = append(problems, Problem{Path: []string{"ignition", "version"}, Message: versionProblem(spec), Fatal: true})
		}
	}
	config := fromIgnition(parsed, contentReader{})
	config.Spec, config.Problems = spec, problems
	return config
}

// Schema is the type whose keys an Ignition config may have.
func Schema() any { return types.Config{} }

// textReader says what stands in the content fields of an Ignition config.
type textReader interface {
	file(path string, source *string, compression string) *Text
	unit(name string, contents *string) *Text
	hash(hash *string) *Text
	credential(text string) string
}

// contentReader takes the fields for what they are.
type contentReader struct{}

func (contentReader) file(path string, source *string, compression string) *Text {
	return fileText(path, source, compression)
}
func (contentReader) unit(name string, contents *string) *Text { return UnitText(name, contents) }
func (contentReader) hash(hash *string) *Text                  { return hashText(hash) }
func (contentReader) credential(text string) string            { return sumOf(text) }

func fromIgnition(parsed types.Config, read textReader) *Config {
	storage := parsed.Storage
	config := &Config{Fixed: Fixed{
		Disks: storage.Disks, Filesystems: storage.Filesystems, Raid: storage.Raid, Directories: storage.Directories, Links: storage.Links,
		KernelArguments: parsed.KernelArguments,
	}}
	for _, file := range storage.Files {
		config.Files = append(config.Files, File{
			Node: file.Node, Mode: file.Mode, Compression: file.Contents.Compression, Appends: len(file.Append),
			Text: read.file(file.Path, file.Contents.Source, ptr.Deref(file.Contents.Compression, "")), Hash: read.hash(file.Contents.Verification.Hash),
		})
	}
	for _, written := range parsed.Systemd.Units {
		unit := Unit{Name: written.Name, Enabled: written.Enabled, Mask: written.Mask, Text: read.unit(written.Name, written.Contents)}
		for _, dropIn := range written.Dropins {
			unit.DropIns = append(unit.DropIns, DropIn{dropIn.Name, read.unit(unit.Name, dropIn.Contents)})
		}
		config.Units = append(config.Units, unit)
	}
	for _, account := range parsed.Passwd.Users {
		user := User{Account: account}
		user.Account.PasswordHash, user.Account.SSHAuthorizedKeys = nil, nil
		if account.PasswordHash != nil {
			user.Password = new(read.credential(*account.PasswordHash))
		}
		for _, key := range account.SSHAuthorizedKeys {
			user.Keys = append(user.Keys, read.credential(string(key)))
		}
		config.Users = append(config.Users, user)
	}
	for _, group := range parsed.Passwd.Groups {
		group.PasswordHash = nil
		config.Fixed.Groups = append(config.Fixed.Groups, group)
	}
	return config
}

func versionProblem(spec string) string {
	if spec == "" {
		return "the version is missing"
	}
	return fmt.Sprintf("MCO knows no spec %q", spec)
}

func typeProblem(err error) Problem {
	problem := Problem{Message: "it is not an Ignition config", Fatal: true}
	if mismatch, ok := err.(*json.UnmarshalTypeError); ok && mismatch.Field != "" {
		// Go names the structs that Ignition embeds, too.
		for field := range strings.SplitSeq(mismatch.Field, ".") {
			if field != "" && field[0] >= 'a' {
				problem.Path = append(problem.Path, field)
			}
		}
		kind, _, _ := strings.Cut(mismatch.Value, " ")
		problem.Message = "a " + kind + " is the wrong type"
	}
	return problem
}

func problemsOf(complaints report.Report) (problems []Problem) {
	for _, entry := range complaints.Entries {
		problem := Problem{Message: entry.Message, Fatal: entry.Kind.IsFatal()}
		if !problem.Fatal && !strings.HasPrefix(strings.ToLower(entry.Message), "unused key") {
			continue
		}
		for _, step := range entry.Context.Path {
			problem.Path = append(problem.Path, fmt.Sprint(step))
		}
		// These two messages can quote the content.
		switch field := strings.Join(problem.Path, "."); {
		case !problem.Fatal:
		case strings.HasPrefix(entry.Message, "invalid unit content"):
			problem.Message = "the text is not a systemd unit"
		case strings.HasSuffix(field, ".source") && !strings.Contains(entry.Message, "url"):
			problem.Message = "the data URL cannot be decoded"
		}
		problems = append(problems, problem)
	}
	return problems
}
