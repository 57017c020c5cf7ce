package cmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/policy"
)

// policySource finds the policy: in a file, in a ConfigMap that --config names, or in the cluster's own ConfigMap.
type policySource struct {
	flag    string
	allowed []string
	flags   *pflag.FlagSet

	// configMap is where to look before each evaluation, if it has a name.
	configMap cluster.Ref
	// read says that the cluster has answered once, and revision is the resourceVersion of the policy in force, or "".
	read     bool
	revision string
	// unread is why the last look failed.
	unread error
}

func (s *policySource) addFlags(flags *pflag.FlagSet) {
	s.flags = flags
	flags.StringVar(&s.flag, "config", "", "The policy: a `file`, configmap/[NAMESPACE/]NAME, or none (default: a live cluster's ConfigMap "+policy.ConfigMapName+", if it has one)")
	flags.StringArrayVar(&s.allowed, "allow-plugin", nil, "Absolute `path` of a program that a policy in a ConfigMap may start; repeat for more")
}

// open reads a policy file. For any other source it returns the defaults, and asks the cluster nothing.
func (s *policySource) open(a *app, live bool) (*policy.Config, error) {
	if err := validateCatalog(a.catalog); err != nil {
		return nil, err
	}
	name, inCluster := strings.CutPrefix(s.flag, "configmap/")
	switch {
	case s.flag == "" && s.flags != nil && s.flags.Changed("config"):
		return nil, errors.New("--config is empty; name a file, or say none")
	case s.flag == "" && live:
		s.configMap = cluster.Ref{Kind: "ConfigMap", Namespace: a.stateNamespace, Name: policy.ConfigMapName}
	case s.flag == "" || s.flag == "none":
	case inCluster:
		s.configMap = cluster.Ref{Kind: "ConfigMap", Namespace: a.stateNamespace, Name: name}
		if namespace, rest, found := strings.Cut(name, "/"); found {
			s.configMap.Namespace, s.configMap.Name = namespace, rest
		}
		if s.configMap.Namespace == "" || s.configMap.Name == "" || strings.Contains(s.configMap.Name, "/") {
			return nil, fmt.Errorf("--config %s: want configmap/NAME or configmap/NAMESPACE/NAME", s.flag)
		}
	default:
		source, err := readPolicyFile(s.flag)
		if err != nil {
			return nil, fmt.Errorf("--config: %w", err)
		}
		return policy.Parse(source, a.catalog)
	}
	return policy.Default(a.catalog), nil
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

// reread returns the policy in the cluster, or nil if it is the one in force or the cluster does not answer.
func (s *policySource) reread(ctx context.Context, a *app) (*policy.Config, error) {
	if s.configMap.Name == "" {
		return nil, nil
	}
	connection, err := a.restConfig()
	if err != nil && s.flag == "" {
		// Reading the cluster reports it.
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("--config %s: %w", s.flag, err)
	}
	found, err := policy.GetConfigMap(ctx, connection, s.configMap.Namespace, s.configMap.Name)
	s.unread = nil
	switch {
	case apierrors.IsNotFound(err) && s.flag != "":
		return nil, fmt.Errorf("--config: there is no %s", s.configMap)
	case apierrors.IsNotFound(err) && s.revision == "":
		s.read = true
		return nil, nil
	case apierrors.IsNotFound(err):
		s.revision = ""
		return policy.Default(a.catalog), nil
	case err != nil:
		s.unread = fmt.Errorf("cannot read the policy in %s: %w", s.configMap, err)
		return nil, nil
	case found.ResourceVersion == s.revision:
		return nil, nil
	}
	source, err := policy.FromConfigMap(found, s.allowed)
	if err != nil {
		return nil, err
	}
	policy, err := policy.Parse(source, a.catalog)
	if err == nil {
		s.read, s.revision = true, found.ResourceVersion
	}
	return policy, err
}

// forget makes the next look take the policy for a new one.
func (s *policySource) forget() { s.revision = "refused" }

// annotate tells a report's reader which policy from the cluster judged it. One that could not be read may have been stricter.
func (s *policySource) annotate(report *checks.Report) {
	switch {
	case s.unread == nil:
	case s.read:
		report.Notes = append(report.Notes, fmt.Sprintf("%v; judged as when it was last read", s.unread))
	case s.flag == "" && apierrors.IsForbidden(s.unread):
		report.Notes = append(report.Notes, fmt.Sprintf("judged with no policy, since these credentials may not get %s", s.configMap))
	default:
		report.Fail(s.unread)
	}
	if s.revision != "" {
		report.Notes = append(report.Notes, "judged by the policy in "+s.configMap.String())
	}
}
