package cmd

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	configclient "github.com/openshift/client-go/config/clientset/versioned/typed/config/v1"
	"github.com/spf13/pflag"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"example.com/flightgate/internal/report"
)

// repeatedConnectionFlags are those that a printed command repeats as they were given. A token or a password never is.
var repeatedConnectionFlags = []string{
	"server", "cluster", "user", "certificate-authority", "tls-server-name", "insecure-skip-tls-verify", "client-certificate", "client-key",
	"as", "as-group", "as-uid",
}

// target is empty until the run has found a cluster, and so for a run on a dump.
func (a *app) target() report.Target {
	if found := a.found.Load(); found != nil {
		return *found
	}
	return report.Target{}
}

// targetOf names the kubeconfig and the context also when they were only the current ones: another shell, or a login, changes those.
func (a *app) targetOf(config *rest.Config) *report.Target {
	target := &report.Target{State: wordsOf(a.globalFlags, func(name string) bool { return name == "state-namespace" })}
	kubeconfig, _ := a.connection.ToRawKubeConfigLoader().RawConfig() // It has just been read without an error.
	name, repeated := cmp.Or(*a.connection.Context, kubeconfig.CurrentContext), slices.Clone(repeatedConnectionFlags)
	without := func(flags ...string) {
		repeated = slices.DeleteFunc(repeated, func(flag string) bool { return slices.Contains(flags, flag) })
	}
	// Ansible hands over credentials, or a whole kubeconfig, in a file that has no name.
	if user := kubeconfig.AuthInfos[*a.connection.AuthInfoName]; user != nil && lastingPath(user.LocationOfOrigin) == "" {
		without("user")
	}
	switch context := kubeconfig.Contexts[name]; {
	case context != nil && lastingPath(context.LocationOfOrigin) != "":
		file, server := context.LocationOfOrigin, kubeconfig.Clusters[context.Cluster]
		user := kubeconfig.AuthInfos[context.AuthInfo]
		// One of several merged files would lack the rest.
		whole := server != nil && server.LocationOfOrigin == file && (user == nil || user.LocationOfOrigin == file)
		if whole && file != clientcmd.RecommendedHomeFile {
			target.Connection = []string{"--kubeconfig", lastingPath(file)}
		}
		target.Connection = append(target.Connection, "--context", name)
	case context != nil || *a.connection.APIServer != "":
		target.Connection = []string{"--server", config.Host}
		without("server", "cluster", "user")
	default:
		target.Connection = publicServer(config)
	}
	target.Connection = append(target.Connection, wordsOf(a.globalFlags, func(name string) bool { return slices.Contains(repeated, name) })...)
	return target
}

// publicServer is for a run in a pod, whose own address for the API server means nothing outside. It is nil if the cluster does not say.
func publicServer(config *rest.Config) []string {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	client, err := configclient.NewForConfig(config)
	if err != nil {
		return nil
	}
	list, err := client.Infrastructures().List(ctx, metav1.ListOptions{})
	if err != nil || len(list.Items) == 0 || list.Items[0].Status.APIServerURL == "" {
		return nil
	}
	return []string{"--server", list.Items[0].Status.APIServerURL}
}

// pathFlags name a file or a folder, which a command that is pasted in another folder must still find.
var pathFlags = slices.Concat(fileFormats, []string{"config", "node-facts", "probe-requests", "release-manifests", "certificate-authority", "client-certificate", "client-key"})

// wordsOf writes the chosen flags, of those that were given, as words of a command.
func wordsOf(flags *pflag.FlagSet, chosen func(name string) bool) (words []string) {
	flags.VisitAll(func(flag *pflag.Flag) {
		if !flag.Changed || !chosen(flag.Name) {
			return
		}
		values := []string{flag.Value.String()}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		for _, value := range values {
			if slices.Contains(pathFlags, flag.Name) && (flag.Name != "config" || isPolicyFile(value)) {
				value = lastingPath(value)
			}
			switch {
			case value == "":
			case value == flag.NoOptDefVal:
				words = append(words, "--"+flag.Name)
			case flag.NoOptDefVal != "":
				words = append(words, "--"+flag.Name+"="+value)
			default:
				words = append(words, "--"+flag.Name, value)
			}
		}
	})
	return words
}

// lastingPath makes a path absolute. It is "" for a pipe or a descriptor, which ends with this process.
func lastingPath(path string) string {
	absolute, err := filepath.Abs(path)
	info, missing := os.Stat(path)
	descriptor := strings.HasPrefix(absolute, "/dev/fd/") || strings.HasPrefix(absolute, "/proc/") || absolute == "/dev/stdin"
	if path == "" || err != nil || descriptor || missing == nil && info.Mode()&os.ModeNamedPipe != 0 {
		return ""
	}
	return absolute
}
