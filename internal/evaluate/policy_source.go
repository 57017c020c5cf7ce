package evaluate

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence"
	"example.com/flightgate/internal/policy"
)

// PolicySource finds the policy: in a file, in a ConfigMap that --config names, or in the cluster's own ConfigMap.
type PolicySource struct {
	// Location is the value of --config: a file, configmap/[NAMESPACE/]NAME, "none", or "" for the default.
	Location string
	// AllowedPlugins are the programs that a policy in a ConfigMap may start.
	AllowedPlugins []string

	// file is the policy file once it has been read, since a pipe can be read only once.
	file policy.Source
	// configMap is where to look before each evaluation, if it has a name.
	configMap cluster.Ref
	// read says that the cluster has answered once, and revision is the resourceVersion of the policy in force, or "".
	read     bool
	revision string
	// readErr is why the last read failed.
	readErr error
}

// open reads a policy file. For any other source it returns the defaults, and asks the cluster nothing.
func (s *PolicySource) open(env Env, live bool) (*policy.Config, error) {
	if err := validateCatalog(env.Catalog); err != nil {
		return nil, err
	}
	name, inCluster := strings.CutPrefix(s.Location, "configmap/")
	switch {
	case s.Location == "" && live:
		s.configMap = cluster.Ref{Kind: "ConfigMap", Namespace: env.StateNamespace, Name: policy.ConfigMapName}
	case s.Location == "" || s.Location == "none":
	case inCluster:
		s.configMap = cluster.Ref{Kind: "ConfigMap", Namespace: env.StateNamespace, Name: name}
		if namespace, rest, found := strings.Cut(name, "/"); found {
			s.configMap.Namespace, s.configMap.Name = namespace, rest
		}
		if s.configMap.Namespace == "" || s.configMap.Name == "" || strings.Contains(s.configMap.Name, "/") {
			return nil, fmt.Errorf("--config %s: want configmap/NAME or configmap/NAMESPACE/NAME", s.Location)
		}
	default:
		if s.file.Name != s.Location {
			source, err := readPolicyFile(s.Location)
			if err != nil {
				return nil, fmt.Errorf("--config: %w", err)
			}
			s.file = source
		}
		return policy.Parse(s.file, env.Catalog)
	}
	return policy.Default(env.Catalog), nil
}

func readPolicyFile(path string) (policy.Source, error) {
	source := policy.Source{Name: path}
	file, err := os.Open(path) //nolint:gosec // The caller names it.
	if err != nil {
		return source, err
	}
	defer func() { _ = file.Close() }()
	if source.Text, err = io.ReadAll(io.LimitReader(file, policy.MaxSize+1)); err != nil {
		return source, err
	}
	// A pipe has no directory of its own.
	dir := "."
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		dir = filepath.Dir(path)
	}
	source.Dir, err = filepath.Abs(dir)
	return source, err
}

// Load reads the policy once, wherever it is.
func (s *PolicySource) Load(ctx context.Context, env Env) (*policy.Config, error) {
	return s.load(ctx, env, false)
}

// Preview reads the policy that a run will go by, before that run is prepared.
func (s *PolicySource) Preview(ctx context.Context, env Env, live bool) (checks.Settings, error) {
	scratch := PolicySource{Location: s.Location, AllowedPlugins: s.AllowedPlugins, file: s.file}
	config, err := scratch.load(ctx, env, live)
	if err != nil {
		return checks.Settings{}, err
	}
	s.file = scratch.file
	return config.Settings, nil
}

func (s *PolicySource) load(ctx context.Context, env Env, live bool) (*policy.Config, error) {
	config, err := s.open(env, live)
	if err != nil {
		return nil, err
	}
	fromCluster, err := s.reread(ctx, env)
	if err != nil {
		return nil, err
	}
	if s.readErr != nil {
		return nil, evidence.ClusterError{Err: s.readErr}
	}
	return cmp.Or(fromCluster, config), nil
}

// reread returns the policy in the cluster, or nil if it is the one in force or the cluster does not answer.
func (s *PolicySource) reread(ctx context.Context, env Env) (*policy.Config, error) {
	if s.configMap.Name == "" {
		return nil, nil
	}
	connection, err := env.RESTConfig()
	if err != nil && s.Location == "" {
		// Loading the snapshot reports this error.
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("--config %s: %w", s.Location, err)
	}
	found, err := policy.GetConfigMap(ctx, connection, s.configMap.Namespace, s.configMap.Name)
	s.readErr = nil
	switch {
	case apierrors.IsNotFound(err) && s.Location != "":
		return nil, fmt.Errorf("--config: there is no %s", s.configMap)
	case apierrors.IsNotFound(err) && s.revision == "":
		s.read = true
		return nil, nil
	case apierrors.IsNotFound(err):
		s.revision = ""
		return policy.Default(env.Catalog), nil
	case err != nil:
		s.readErr = fmt.Errorf("cannot read the policy in %s: %w", s.configMap, err)
		return nil, nil
	case found.ResourceVersion == s.revision:
		return nil, nil
	}
	source, err := policy.FromConfigMap(found, s.AllowedPlugins)
	if err != nil {
		return nil, err
	}
	config, err := policy.Parse(source, env.Catalog)
	if err == nil {
		s.read, s.revision = true, found.ResourceVersion
	}
	return config, err
}

// forget makes the next read parse the policy again, even if it has not changed.
func (s *PolicySource) forget() { s.revision = "refused" }

// annotate notes in a report which ConfigMap's policy applied. A policy that was never read may be stricter, so that fails the report.
func (s *PolicySource) annotate(report *checks.Report) {
	switch {
	case s.readErr == nil:
	case s.read:
		report.Notes = append(report.Notes, fmt.Sprintf("%v; judged as when it was last read", s.readErr))
	case s.Location == "" && apierrors.IsForbidden(s.readErr):
		report.Fail(fmt.Errorf("these credentials may not get %s, and a policy there could be stricter: bind the role flightgate-read, or run with --config none", s.configMap))
	default:
		report.Fail(s.readErr)
	}
	if s.revision != "" {
		report.Notes = append(report.Notes, "judged by the policy in "+s.configMap.String())
	}
}
